package bot

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/internal/admission"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/gateway"
	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/awaited"
)

// answerTime bounds all the work on one interaction. The handler gets half, so that there is time
// to say that it failed.
const answerTime = 30 * time.Second

const (
	// defaultCapacity is the number of interactions held at once, at work or waiting for a place.
	defaultCapacity = 16384
	// places is the number at work. More would only wait for the disk or for Discord, where none can be turned away.
	places = 512
	// maxRefusals is the number of "busy" replies on their way at once.
	maxRefusals = 1024
)

// What became of an interaction.
const (
	outcomeOK          = "ok"
	outcomeFailed      = "failed"
	outcomeUndelivered = "undelivered"
	outcomeBusy        = "busy"
	outcomeDropped     = "dropped"
)

// admit takes on an interaction and returns at once, to call done later. Past capacity it says "busy",
// which needs no database. If that cannot be said either, it reports false.
func (b *bot) admit(ctx context.Context, i gateway.Interaction, done func()) bool {
	task, now := b.handlers.RouteAt(i.Interaction, i.Place), b.Clock.Now()
	if i.InThread {
		task = task.InThread()
	}
	in := &arrival{Interaction: i.Interaction, task: task, read: now, made: now.Add(-b.ages.Of(i.ID, now)), done: done}
	b.replies.Add(1)
	if b.InFlight != nil {
		b.InFlight(1)
	}
	if !b.working.TryAcquire(1) {
		return b.refuse(ctx, in)
	}
	b.queue.Add(admission.Job{Made: in.made, Move: task.Move, Wait: func() { b.receive(ctx, in, false) }, Do: func(verdict admission.Verdict) {
		var outcome string
		if verdict == admission.Work || verdict == admission.Doubt {
			outcome = b.answer(ctx, in, verdict == admission.Doubt)
		} else {
			outcome = outcomeDropped
		}
		b.working.Release(1)
		if verdict == admission.Busy {
			b.refuse(ctx, in)
		} else {
			b.finish(in, outcome)
		}
	}})
	return true
}

// shed drops an interaction unread if it could not be answered in time. Any click may be a move.
func (b *bot) shed(g gateway.Glimpse) bool {
	now := b.Clock.Now()
	if !b.queue.Shed(admission.Job{Made: now.Add(-b.ages.Of(g.ID, now)), Move: g.Click || g.Subcommand == "sow"}) {
		return false
	}
	b.crowded()
	b.Answered("unknown", outcomeDropped, 0)
	return true
}

// arrival is an interaction that has been taken on, until it is finished.
type arrival struct {
	*discordgo.Interaction
	task       commands.Task
	made, read time.Time
	done       func()

	// These are set by receive.
	req       *boards.Request
	ctx, work context.Context // for the reply, and for the handler
	cancel    func()
}

// receive starts the wait for the reply, which is deferred if it is not ready in time.
func (b *bot) receive(ctx context.Context, in *arrival, deferNow bool) {
	in.ctx, in.cancel = context.WithTimeout(ctx, answerTime)
	in.req, in.work = b.boards.Receive(in.ctx, b.app, in.Interaction, in.task, in.made, deferNow)
}

// refuse starts to say "busy", and reports whether there was room to.
func (b *bot) refuse(ctx context.Context, in *arrival) bool {
	if !b.refusing.TryAcquire(1) {
		b.finish(in, outcomeDropped)
		return false
	}
	b.crowded()
	go func() {
		in.task = in.task.Busy()
		outcome := b.answer(ctx, in, false)
		b.refusing.Release(1)
		if outcome == outcomeOK {
			outcome = outcomeBusy
		}
		b.finish(in, outcome)
	}()
	return true
}

func (b *bot) finish(in *arrival, outcome string) {
	defer b.replies.Done()
	if in.req != nil {
		in.cancel()
	}
	if outcome == outcomeDropped {
		b.crowded()
	}
	took := b.Clock.Since(in.read)
	b.Answered(in.task.Name, outcome, took)
	b.Log.Debug("answered", "request", in.task.Name, "outcome", outcome, "took", took)
	in.done()
	if b.InFlight != nil {
		b.InFlight(-1)
	}
}

// answer handles one interaction and sends the reply, and returns the outcome. One whose age is in doubt
// is handled only if Discord takes its deferral.
func (b *bot) answer(ctx context.Context, in *arrival, inDoubt bool) (outcome string) {
	defer func() {
		if p := recover(); p != nil {
			b.Log.Error("a reply panicked", "cause", p, "stack", string(debug.Stack()))
			outcome = outcomeFailed
		}
	}()
	if in.req == nil {
		b.receive(ctx, in, inDoubt)
	}
	ctx, task, req, work := in.ctx, in.task, in.req, in.work
	if inDoubt && task.Kind != commands.Suggestions {
		asked := b.Clock.Since(in.made)
		if err := req.Deferral(); errors.Is(err, rest.ErrAnswered) { // a repeat
			return outcomeUndelivered
		} else if err != nil {
			return outcomeDropped
		}
		if asked > boards.ReplyBy {
			b.ages.Reset()
		}
	}
	outcome = outcomeOK
	for step := task.Run; step != nil; {
		stepCtx, stop := context.WithTimeout(work, answerTime/2)
		reply, err := step(stepCtx)
		stop()
		if errors.Is(err, awaited.ErrTooLate) || err != nil && errors.Is(context.Cause(work), awaited.ErrTooLate) {
			return outcomeDropped
		} else if err != nil {
			b.Log.Error("a request failed", "request", task.Name, "err", err)
			outcome = outcomeFailed
		}
		if err := b.boards.Reply(ctx, req, reply); err != nil {
			b.Log.Warn("a reply was not delivered", "request", task.Name, "err", err)
			return outcomeUndelivered
		}
		step, work = reply.Then, ctx
	}
	return outcome
}
