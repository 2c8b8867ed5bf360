package commands

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"

	"github.com/bwmarrin/discordgo"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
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
	// Move is set for a step in a game under way, which goes first in a crowd.
	Move bool

	handlers *Handlers
	route    route
	req      request
}

// route is a subcommand or a button, ready to be run.
type route struct {
	action
	handle, suggest handler
	under           *command // nil for a reply that needs neither names nor a permission
	inServer        bool
	args            reflect.Type // of a button
}

// The routes by "command subcommand", and by verb.
var commandRoutes, buttonRoutes = routes(all)

// routes panics if a verb is declared twice, so that no test can pass.
func routes(commands []command) (byName, byVerb map[string]route) {
	byName, byVerb = map[string]route{}, map[string]route{}
	press := func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		return req.button.press(ctx, h, req)
	}
	addButton := func(c command, inServer bool, b button) {
		a := b.action()
		if _, taken := byVerb[a.name]; taken {
			panic("two buttons have the verb " + a.name)
		}
		byVerb[a.name] = route{action: a, handle: press, under: &c, inServer: inServer, args: reflect.TypeOf(b)}
	}
	addButton(command{}, false, cancelButton{})
	for _, c := range commands {
		for _, sub := range c.subcommands {
			inServer := sub.inServer || c.forManagers
			byName[c.name+" "+sub.name] = route{action: sub.action, handle: sub.handle, suggest: sub.suggest, under: &c, inServer: inServer}
			for _, b := range sub.buttons {
				addButton(c, inServer, b)
			}
		}
	}
	byName[challengeMenu] = byName["mancala challenge"]
	return byName, byVerb
}

// Route is RouteAt for an interaction of which no more is known than discordgo holds.
func (h *Handlers) Route(i *discordgo.Interaction) Task {
	if i.GuildID == "" {
		return h.RouteAt(i, match.Place{Kind: match.PrivateChat})
	}
	return h.RouteAt(i, match.Place{})
}

// RouteAt finds what to do about an interaction that was made in a place. It does no I/O.
func (h *Handlers) RouteAt(i *discordgo.Interaction, place match.Place) Task {
	req, err := newRequest(i, place)
	req.reader.Own, req.profileRead = h.emoji, err != nil
	name, r := "unknown", route{handle: answer("refusal.unknown")}
	sub := commandRoutes[req.command]
	switch {
	case i.Type == discordgo.InteractionApplicationCommandAutocomplete:
		r.kind = Suggestions
		if err == nil && sub.suggest != nil {
			name, r.handle = "autocomplete", sub.suggest
		}
	case err != nil:
		h.log.Warn("an interaction cannot be read", "err", err)
	case req.button != nil:
		r = buttonRoutes[req.button.action().name]
		name = "button " + r.name
	case sub.handle != nil:
		name, r = req.command, sub
	}
	if r.inServer && place.Away() {
		r = route{handle: answer("refusal.needs_server")}
	}
	return Task{Name: name, Kind: r.kind, Slow: r.slow, Move: r.move, handlers: h, route: r, req: req}
}

// Text returns a message in the user's language.
func (t Task) Text(ctx context.Context, key words.Key) string {
	return t.handlers.withProfile(ctx, t.req).reader.Text(key)
}

// answer returns a handler that only says something, in private.
func answer(key words.Key) handler {
	return func(_ *Handlers, _ context.Context, req request) (Reply, error) {
		return private(req.reader.Text(key)), nil
	}
}

// InThread returns the task for an interaction in a thread, where posting takes another permission.
func (t Task) InThread() Task {
	t.req.Muted = t.req.Place.Away() || t.req.lacks(discordgo.PermissionViewChannel|discordgo.PermissionSendMessagesInThreads)
	return t
}

// InPrivateThread returns the task for an interaction in a thread that the bot may not have been added to.
func (t Task) InPrivateThread() Task {
	t.req.privateThread = true
	return t
}

// Busy returns a task that only tells the user to try again.
func (t Task) Busy() Task {
	t.route.under, t.req.profileRead = nil, true
	t.route.handle = answer("fault.too_busy")
	return t
}

// Run always returns a reply to send. The error, which may be a panic, is for the log.
func (t Task) Run(ctx context.Context) (reply Reply, err error) {
	defer func() {
		if p := recover(); p != nil {
			reply = private(t.req.reader.Text("fault.panic"))
			err = fmt.Errorf("panicked with %v\n%s", p, debug.Stack())
		}
	}()
	if !t.route.move { // a move seldom leads to a private reply, and reads the profile if it does
		t.req = t.handlers.withProfile(ctx, t.req)
	}
	if c := t.route.under; c != nil {
		if !t.route.readsNames { // first, so that the reply shows them
			t.handlers.referee.Players.Rename(ctx, t.req.Guild, t.req.names)
		}
		// Checked again, as a server can open a command to anyone and a button outlives a role.
		if c.forManagers && t.req.held&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) == 0 {
			return private(t.req.reader.Text("refusal.needs_manager")), nil
		}
	}
	reply, err = t.route.handle(t.handlers, ctx, t.req)
	if err == nil {
		return t.tellOfRefusedDMs(ctx, reply), nil
	}
	if refusal, ok := errors.AsType[match.Refusal](err); ok && !errors.Is(err, match.ErrGamesUnchanged) {
		return t.handlers.refuse(ctx, t.req, match.Match{}, refusal)
	}
	return private(t.Text(ctx, t.fault(err))), err
}

// fault returns the message that tells the user what became of their change, after a handler has failed.
func (t Task) fault(err error) words.Key {
	switch unconfirmed := errors.Is(err, persistence.ErrUnconfirmed); {
	case errors.Is(err, match.ErrGamesUnchanged):
		return "fault.settings"
	case unconfirmed && t.route.offBoard:
		return "fault.unconfirmed"
	case unconfirmed:
		return "fault.unconfirmed_game"
	case t.route.move:
		return "fault.move"
	}
	return "fault.records"
}
