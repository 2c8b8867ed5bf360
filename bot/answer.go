package bot

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/internal/gateway"
	"mancalabot/commands"
)

// answerTime bounds all the work on one interaction. The handler gets half, so that there is time
// to say that it failed.
const answerTime = 30 * time.Second

// defaultCapacity is the number of interactions worked on at once. At the bot's usual speed the last
// of them is still answered in time.
const defaultCapacity = 4096

// What became of an interaction.
const (
	outcomeOK          = "ok"
	outcomeFailed      = "failed"
	outcomeUndelivered = "undelivered"
	outcomeBusy        = "busy"
)

// admit starts on an interaction and returns at once, to call done later. Past capacity it says "busy",
// which needs no database. Only when as many of those again are stuck on their way to Discord does it
// drop the interaction, and report false.
func (b *bot) admit(ctx context.Context, i gateway.Interaction, done func()) bool {
	task, places := b.handlers.RouteAt(i.Interaction, i.Place), b.working
	if i.InThread {
		task = task.InThread()
	}
	if !places.TryAcquire(1) {
		if task, places = task.Busy(), b.refusing; !places.TryAcquire(1) {
			b.Answered(task.Name, outcomeUndelivered, 0)
			return false
		}
	}
	b.replies.Go(func() {
		if b.InFlight != nil {
			b.InFlight(1)
			defer b.InFlight(-1)
		}
		defer done()
		defer places.Release(1)
		began := b.Clock.Now()
		outcome := b.answer(ctx, i.Interaction, task)
		if places == b.refusing && outcome == outcomeOK {
			outcome = outcomeBusy
		}
		b.Answered(task.Name, outcome, b.Clock.Since(began))
		b.Log.Debug("answered", "request", task.Name, "outcome", outcome, "took", b.Clock.Since(began))
	})
	return true
}

// answer handles one interaction and sends the reply, and returns the outcome.
func (b *bot) answer(ctx context.Context, i *discordgo.Interaction, task commands.Task) (outcome string) {
	defer func() {
		if p := recover(); p != nil {
			b.Log.Error("a reply panicked", "cause", p, "stack", string(debug.Stack()))
			outcome = outcomeFailed
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()

	req := b.boards.Receive(ctx, b.app, i, task)
	outcome = outcomeOK
	for step := task.Run; step != nil; {
		stepCtx, stop := context.WithTimeout(ctx, answerTime/2)
		reply, err := step(stepCtx)
		if stop(); err != nil {
			b.Log.Error("a request failed", "request", task.Name, "err", err)
			outcome = outcomeFailed
		}
		if err := b.boards.Reply(ctx, req, reply); err != nil {
			b.Log.Warn("a reply was not delivered", "request", task.Name, "err", err)
			return outcomeUndelivered
		}
		step = reply.Then
	}
	return outcome
}
