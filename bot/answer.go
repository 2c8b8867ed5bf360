package bot

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

// answerTime bounds all the work on one interaction. The handler gets half, so that there is time
// to say that it failed.
const answerTime = 30 * time.Second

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

	x := b.newExchange(ctx, i, task)
	taskCtx, stop := context.WithTimeout(ctx, answerTime/2)
	defer stop()
	reply, err := task.Run(taskCtx)
	if outcome = outcomeOK; err != nil {
		b.Log.Error("a request failed", "request", task.Name, "err", err)
		outcome = outcomeFailed
	}
	if err := b.deliver(ctx, x, reply); err != nil {
		b.Log.Warn("a reply was not delivered", "request", task.Name, "err", err)
		outcome = outcomeUndelivered
	}
	return outcome
}

func (b *bot) deliver(ctx context.Context, x *exchange, reply commands.Reply) (err error) {
	switch {
	case x.expected == commands.Suggestions:
		return b.rest.Suggest(ctx, x.ix, reply.Choices)
	case reply.Match == nil:
		_, err = x.send(ctx, reply.Kind, reply.Message)
	case reply.Kind == commands.Update:
		err = b.updateBoard(ctx, x, *reply.Match, reply.Message)
	default:
		err = b.postBoard(ctx, x, *reply.Match, reply.Message)
	}
	if errors.Is(err, rest.ErrRejected) && reply.Aside == nil {
		reply.Aside = &commands.Message{Content: "Discord refused my reply, perhaps because of this server's AutoMod rules. Any move you made is saved."}
	}
	if reply.Aside != nil && !errors.Is(err, rest.ErrTooLate) && !errors.Is(err, rest.ErrAnswered) {
		_, asideErr := x.send(ctx, commands.Private, *reply.Aside)
		err = errors.Join(err, asideErr)
	}
	return err
}

// updateBoard shows a match on the message that was pressed.
func (b *bot) updateBoard(ctx context.Context, x *exchange, m match.Match, msg commands.Message) error {
	err := b.inLane(ctx, m, x.pressed, msg, func(msg commands.Message) error {
		if x.answered() {
			return x.editOriginal(ctx, msg)
		}
		_, err := x.send(ctx, commands.Update, msg)
		if err == nil {
			b.tokens.keep(m, x.pressed, x.token())
		}
		return err
	})
	return b.redrawIfLost(ctx, m, err)
}

// postBoard shows a match in a new message, which takes over from any older one.
func (b *bot) postBoard(ctx context.Context, x *exchange, m match.Match, msg commands.Message) error {
	posted, err := x.send(ctx, commands.Public, msg)
	if err != nil {
		return b.redrawIfLost(ctx, m, err)
	}
	if x.ownsOriginal() {
		b.tokens.keep(m, posted, x.token())
	}
	return b.posted(ctx, m, posted)
}

// redrawIfLost leaves the board to the referee's errands if the reply that showed it failed, unless
// that is because another delivery of the same interaction has shown it. Once time is up, they
// see to it without being asked.
func (b *bot) redrawIfLost(ctx context.Context, m match.Match, err error) error {
	if err == nil || ctx.Err() != nil || errors.Is(err, rest.ErrAnswered) || m.Display.Message == 0 && m.Stage != match.Playing {
		return err
	}
	return errors.Join(err, b.markStale(ctx, m.ID))
}

// wire turns a message into what Discord is sent.
func wire(msg commands.Message) rest.Message {
	out := rest.Message{Content: msg.Content, Embeds: msg.Embeds, Buttons: msg.Rows}
	for _, f := range msg.Files {
		out.Files = append(out.Files, rest.File(f))
	}
	for _, u := range []match.UserID{msg.Ping, msg.PingToo} {
		if u != 0 {
			out.Ping = append(out.Ping, u.String())
		}
	}
	return out
}

// messageID reads the id that a call to Discord returned.
func messageID(sent rest.Sent, err error) (id match.MessageID, _ error) {
	if err == nil {
		err = id.Set(sent.ID)
	}
	return id, err
}
