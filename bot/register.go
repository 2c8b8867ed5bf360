package bot

import (
	"context"
	"errors"
	"time"

	"mancalabot/bot/internal/gateway"
	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
)

const (
	// firstRegistration is the longest that registering the commands may hold up the login.
	firstRegistration = 10 * time.Second
	// The pause after a failure doubles from the first of these to the second.
	minRegisterPause, maxRegisterPause = 10 * time.Second, 10 * time.Minute
)

// register puts the commands where they belong. Discord lists a server's beside the global ones,
// so it then removes any of those from a run without DISCORD_GUILD_ID.
func (b *bot) register(ctx context.Context) error {
	if err := b.rest.PutCommands(ctx, b.app, b.GuildID, commands.Definitions()); err != nil || b.GuildID == "" {
		return err
	}
	return b.rest.ClearCommands(ctx, b.app, "")
}

// keepCommands registers the commands if that failed at the start. Only then does it remove those that an
// earlier DISCORD_GUILD_ID left behind. Discord has no list of them, so each server is asked, once in a run.
func (b *bot) keepCommands(ctx context.Context) {
	if !b.registered {
		if b.sleep(ctx, minRegisterPause) != nil || !b.persist(ctx, "register the commands", b.register) {
			return
		}
		b.Log.Info("registered the commands")
	}
	if b.PublicKey != nil { // there is no gateway to name the servers
		b.persist(ctx, "list the bot's servers", func(ctx context.Context) error {
			guilds, err := b.rest.Guilds(ctx)
			b.unswept.add(gateway.Membership{Guilds: guilds})
			return err
		})
	}
	swept := map[string]bool{b.GuildID: true}
	for {
		select {
		case <-ctx.Done():
			return
		case <-b.unswept.wake:
		}
		for _, news := range b.unswept.take() {
			for _, guild := range news.Guilds {
				if !swept[guild] && !b.sweep(ctx, guild) {
					return
				}
				swept[guild] = true
			}
		}
	}
}

func (b *bot) sweep(ctx context.Context, guild string) bool {
	return b.persist(ctx, "check a server for leftover commands", func(ctx context.Context) error {
		err := b.rest.ClearCommands(ctx, b.app, guild)
		if refusal, ok := errors.AsType[*rest.Error](err); ok && refusal.Status/100 == 4 && !errors.Is(err, rest.ErrRateLimited) {
			return nil // the server is gone, or never allowed commands
		}
		return err
	})
}

// persist tries until it succeeds, or reports false when ctx ends.
func (b *bot) persist(ctx context.Context, what string, try func(context.Context) error) bool {
	for pause := minRegisterPause; ; pause = min(2*pause, maxRegisterPause) {
		err := try(ctx)
		if err == nil || ctx.Err() != nil {
			return err == nil
		}
		b.Log.Warn("cannot "+what+"; will try again", "in", pause, "err", err)
		if b.sleep(ctx, pause) != nil {
			return false
		}
	}
}
