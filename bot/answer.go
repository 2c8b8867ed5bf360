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

// answerTime limits all the work on one interaction. A handler gets half of it, which leaves time to tell the user
// if the handler times out.
const answerTime = 30 * time.Second

// patientTime replaces answerTime for a step that waits in a queue. Discord lets a reply be edited for 15 minutes.
const patientTime = 14 * time.Minute

const (
	// defaultCapacity is the most interactions that the bot holds at once, running or waiting for a worker.
	defaultCapacity = 16384
	// workers is the most interactions that are handled at once. Any more would just wait for the disk or for
	// Discord, and it is better that they wait in the admission queue, which can turn them away.
	workers = 512
	// maxRefusals is the most "busy" replies that may be in the course of being sent at once.
	maxRefusals = 1024
)

// The outcomes of an interaction, as they are reported to Config.Answered.
const (
	outcomeOK          = "ok"
	outcomeFailed      = "failed"
	outcomeUndelivered = "undelivered"
	outcomeBusy        = "busy"
	outcomeDropped     = "dropped"
)

// admit queues an interaction and returns at once; done is called when the bot has finished with it. If the bot is
// at capacity it replies "busy" instead, which needs no database. admit reports false if there is no room even for
// that reply, so that the interaction gets none.
func (b *bot) admit(ctx context.Context, i gateway.Interaction, done func()) bool {
	task, now := b.handlers.RouteAt(i.Interaction, i.Place), b.Clock.Now()
	if i.InThread {
		task = task.InThread()
	}
	if i.InPrivateThread {
		task = task.InPrivateThread()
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
		if verdict == admission.Work || verdict == admission.Probe {
			outcome = b.answer(ctx, in, verdict == admission.Probe)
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

// shed reports whether to drop an interaction before it is decoded, because it could not be answered in time.
// Every click is treated as a move, since which button was pressed is not yet known.
func (b *bot) shed(g gateway.Glimpse) bool {
	now := b.Clock.Now()
	if !b.queue.Shed(admission.Job{Made: now.Add(-b.ages.Of(g.ID, now)), Move: g.Click || g.Subcommand == "sow"}) {
		return false
	}
	b.crowded()
	b.Answered("unknown", outcomeDropped, 0)
	return true
}

// arrival holds the state of one interaction from admit until finish.
type arrival struct {
	*discordgo.Interaction
	task       commands.Task
	made, read time.Time // when Discord created it (an estimate), and when the bot read it
	done       func()

	// These are set by receive.
	req       *boards.Request
	ctx, work context.Context // for the reply, and for the handler
	cancel    func()
}

// receive sets the interaction's time limit, and starts the timer that defers it (tells Discord that the reply
// will follow) if the reply is slow. With deferNow it is deferred at once.
func (b *bot) receive(ctx context.Context, in *arrival, deferNow bool) {
	in.ctx, in.cancel = context.WithTimeout(ctx, answerTime)
	in.req, in.work = b.boards.Receive(in.ctx, b.app, in.Interaction, in.task, in.made, deferNow)
}

// refuse sends a "busy" reply in the background. If maxRefusals are already being sent, it drops the interaction
// and reports false.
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

// finish records an interaction's outcome and releases what it held. It is called once for each arrival.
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

// answer runs an interaction's handler, sends the reply, and returns the outcome. With maybeExpired it first
// defers the interaction, and runs the handler only if Discord accepts that. This keeps a move from being made
// after the player was told that it failed.
func (b *bot) answer(root context.Context, in *arrival, maybeExpired bool) (outcome string) {
	defer func() {
		if p := recover(); p != nil {
			b.Log.Error("a reply panicked", "cause", p, "stack", string(debug.Stack()))
			outcome = outcomeFailed
		}
	}()
	if in.req == nil {
		b.receive(root, in, maybeExpired)
	}
	ctx, task, req, work := in.ctx, in.task, in.req, in.work
	if maybeExpired && task.Kind != commands.Suggestions {
		asked := b.Clock.Since(in.made)
		if err := req.Deferral(); errors.Is(err, rest.ErrAnswered) { // Discord delivered this interaction twice
			return outcomeUndelivered
		} else if err != nil {
			return outcomeDropped
		}
		if asked > boards.ReplyBy {
			b.ages.Reset() // Discord accepted the deferral, so the age was overestimated
		}
	}
	outcome = outcomeOK
	for step, limit := task.Run, answerTime/2; step != nil; {
		stepCtx, stop := context.WithTimeout(work, limit)
		reply, err := step(stepCtx)
		stop()
		if errors.Is(err, awaited.ErrTooLate) || err != nil && errors.Is(context.Cause(work), awaited.ErrTooLate) {
			return outcomeDropped
		} else if err != nil {
			b.Log.Error("a request failed", "request", task.Name, "err", err)
			outcome = outcomeFailed
		}
		if reply.Kind == commands.Silent {
			break
		}
		if err := b.boards.Reply(ctx, req, reply); err != nil {
			b.Log.Warn("a reply was not delivered", "request", task.Name, "err", err)
			return outcomeUndelivered
		}
		if reply.Patient {
			ctx, limit = root, patientTime
		}
		step, work = reply.Then, ctx
	}
	return outcome
}
