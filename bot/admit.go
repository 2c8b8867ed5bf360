package bot

import (
	"context"

	"mancalabot/bot/internal/gateway"
)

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
	task, places := b.handlers.Route(i.Interaction), b.working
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
