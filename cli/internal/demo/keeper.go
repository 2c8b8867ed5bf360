package demo

import (
	"context"
	"errors"

	"mancalabot/internal/fakediscord"
)

// keeper keeps one bot running, and replaces it on request.
type keeper struct {
	discord *fakediscord.Server
	bot     func(context.Context) error
	// Receiving from restarts stops the bot, and tells how many logins came before that bot's successor.
	restarts chan int
}

func (k *keeper) run(ctx context.Context) error {
	for logins := 1; ctx.Err() == nil; logins = k.discord.Stats().Identifies + 1 {
		k.discord.ForgetIdentifies()
		if err := k.runOnce(ctx, logins); err != nil && !errors.Is(err, context.Canceled) {
			return err
		}
		if err := k.discord.Await(ctx, func() bool { return k.discord.Stats().Online == 0 }); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (k *keeper) runOnce(ctx context.Context, logins int) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		defer stop()
		if k.discord.Await(ctx, func() bool { return k.discord.Stats().Identifies >= logins }) != nil {
			return
		}
		select {
		case k.restarts <- logins:
		case <-ctx.Done():
		}
	}()
	return k.bot(ctx)
}

// restart returns once a new bot is ready.
func (k *keeper) restart(ctx context.Context) error {
	select {
	case before := <-k.restarts:
		return k.awaitLogin(ctx, before)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (k *keeper) awaitLogin(ctx context.Context, before int) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := k.discord.Await(ctx, func() bool { return k.discord.Stats().Identifies > before }); err != nil {
		return err
	}
	return k.discord.AwaitReady(ctx)
}
