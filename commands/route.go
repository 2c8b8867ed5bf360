package commands

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// Task is an interaction matched with its handler.
type Task struct {
	// Name says what was asked, for logs: a subcommand, or a button's verb.
	Name string
	// Kind is what the reply is expected to be, should it have to be deferred.
	Kind Kind
	// Slow is set if the reply usually takes seconds, and so should be deferred early.
	Slow bool

	handlers *Handlers
	handle   handler
	req      request
}

// Route finds what to do about an interaction. It does no I/O.
func (h *Handlers) Route(i *discordgo.Interaction) Task {
	task := Task{Name: "unknown", Kind: Private, handlers: h, handle: answer(unknownText)}
	req, err := newRequest(i)
	sub, isCommand := findSubcommand(req)
	b, isButton := buttons[req.button.Verb]
	task.req = req
	switch {
	case i.Type == discordgo.InteractionApplicationCommandAutocomplete:
		if task.Kind = Suggestions; err == nil && sub.suggest != nil {
			task.Name, task.handle = "autocomplete", sub.suggest
		}
	case errors.Is(err, errOutsideServer):
		task.handle = answer("I only play in servers. Try `/mancala challenge` in a channel of one that I am in.")
	case err != nil:
		h.log.Warn("an interaction cannot be read", "err", err)
	case isButton:
		task.Name, task.Kind, task.handle = "button "+string(req.button.Verb), b.kind, b.handle
		if req.button.Verb != button.Sow { // a move reads its players' names anyway
			task.handle = renaming(b.handle)
		}
		task.Slow = req.button.Verb == button.Review
	case isCommand:
		task.Name, task.Kind, task.handle, task.Slow = req.command+" "+sub.name, sub.kind, renaming(sub.handle), sub.slow
	}
	return task
}

// renaming first brings the stored names up to date, so that the reply shows them.
func renaming(handle handler) handler {
	return func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		h.referee.Players.Rename(ctx, req.Guild, req.names)
		return handle(h, ctx, req)
	}
}

func findSubcommand(req request) (subcommand, bool) {
	for _, c := range all {
		for _, sub := range c.subcommands {
			if c.name == req.command && sub.name == req.subcommand {
				return sub, true
			}
		}
	}
	return subcommand{}, false
}

const unknownText = "I don't know that command or button. Reload Discord, or see `/mancala help`."

func answer(text string) handler {
	return func(*Handlers, context.Context, request) (Reply, error) { return private(text), nil }
}

// InThread returns the task for an interaction in a thread, where posting takes another permission.
func (t Task) InThread() Task {
	t.req.Muted = t.req.lacks(discordgo.PermissionViewChannel | discordgo.PermissionSendMessagesInThreads)
	return t
}

// Busy returns a task that only tells the user to try again.
func (t Task) Busy() Task {
	t.handle = answer("I'm too busy just now, so nothing has changed. Please try again in a few seconds.")
	return t
}

// Run always returns a reply to send. The error, which may be a panic, is for the log.
func (t Task) Run(ctx context.Context) (reply Reply, err error) {
	defer func() {
		if p := recover(); p != nil {
			reply = private("Something went wrong on my side. Check the game with `/mancala board`, then try again.")
			err = fmt.Errorf("panicked with %v\n%s", p, debug.Stack())
		}
	}()
	if reply, err = t.handle(t.handlers, ctx, t.req); err == nil {
		return reply, nil
	}
	if errors.Is(err, match.ErrGamesUnchanged) {
		return private("Your settings are saved, but I couldn't apply them to all of your unfinished games. " +
			"Use `/mancala settings` again in a moment, and I will."), err
	}
	if errors.Is(err, persistence.ErrUnconfirmed) {
		check := "look with `/mancala board`"
		if t.req.subcommand == settingsCommand.name || t.req.command == adminCommand.name || t.req.button.Verb == button.Unlist || t.req.button.Verb == button.Reset {
			check = "check"
		}
		return private("I lost touch with my records, and can't tell whether that was saved. " +
			"In a moment, " + check + ", and try again if need be."), err
	}
	if t.req.button.Verb == button.Sow || t.req.subcommand == sowCommand.name {
		return private("I couldn't save that, so your move was not made. Please try again in a moment."), err
	}
	return private("I couldn't reach my records, so nothing has changed. Please try again in a moment."), err
}
