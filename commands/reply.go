package commands

import (
	"context"
	"errors"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
)

// Message is a whole message, for sending or for replacing one.
type Message = view.Message

// Kind is where a reply goes.
type Kind uint8

// The kinds of reply.
const (
	Private     Kind = iota // a new message that only the user sees
	Public                  // a new message for the channel
	Update                  // in place of the message whose button was pressed
	Suggestions             // for an option that is being typed
	Replace                 // in place of the reply that came before; only for a step that follows one
	Silent                  // nothing is sent; only for a step that follows a reply
)

// Reply is the answer to an interaction.
type Reply struct {
	Kind    Kind
	Message Message
	// Aside follows Message, for the user alone.
	Aside *Message
	// Match is set if Message is that match's card or board.
	Match *match.Match
	// Tournament is set if Message is its card.
	Tournament *tournament.Tournament
	// Then is a step that is taken only once Message has been delivered. Its reply follows.
	Then func(context.Context) (Reply, error)
	// Patient is set if Then may take minutes.
	Patient bool
	// IfHidden is called if Discord shows a Public message only to the user, as it does for someone who may not post.
	// It returns what to show them instead.
	IfHidden func(context.Context) (Message, error)
	// Check is set if the bot is to try out the channel, and then replace Message with a report.
	Check *trials
	// Choices are the Suggestions.
	Choices []*discordgo.ApplicationCommandOptionChoice
}

func private(text string) Reply { return Reply{Kind: Private, Message: view.Text(text)} }

func updated(text string) Reply { return Reply{Kind: Update, Message: view.Text(text)} }

// show replies with a match's card or board, or with the reason that the step to it failed.
func (h *Handlers) show(ctx context.Context, kind Kind, req request, m match.Match, err error) (Reply, error) {
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	m = h.referee.Players.Introduce(ctx, m, req.names)
	reply := Reply{Kind: kind, Message: h.Draw(m), Match: &m}
	switch {
	case kind != Public || m.Has(match.Computer):
	case req.Place.Hidden:
		return privateCopy(h.withProfile(ctx, req).reader, m), nil
	default:
		reply.IfHidden = func(ctx context.Context) (Message, error) { return h.hidden(ctx, req, m) }
	}
	return reply, nil
}

// hidden deals with a card or a board that only its sender can see. A challenge is withdrawn, since the bot must not
// post for someone who may not. A game goes on with the board that it had.
func (h *Handlers) hidden(ctx context.Context, req request, m match.Match) (Message, error) {
	_, err := h.referee.Games.Update(ctx, m.ID, func(m match.Match, now time.Time) (match.Match, error) {
		if m.Stage == match.Challenged {
			return m.Withdraw(req.User, now)
		}
		return m.Stale(), nil
	})
	req = h.withProfile(ctx, req)
	if m.Stage == match.Challenged {
		return view.Text(req.reader.Text("refusal.cannot_post")), err
	}
	return privateCopy(req.reader, m).Message, err
}

// refuse turns a refusal into a private reply, and passes any other error on. A press on an outdated card or
// board, which a crash can leave, also brings that message up to date.
func (h *Handlers) refuse(ctx context.Context, req request, m match.Match, err error) (Reply, error) {
	if !view.IsRefusal(err) {
		return Reply{}, err
	}
	m = h.referee.Players.WithNames(ctx, m)
	why := h.withProfile(ctx, req).reader.Refusal(err, m)
	outdated := errors.Is(err, match.ErrOutdated) || errors.Is(err, match.ErrAnswered) || errors.Is(err, match.ErrOver)
	missed := m.Display.Missed && req.button != nil && req.button.action().kind == Update
	if !outdated && !missed || req.Message == 0 || req.about != m.ID {
		return Reply{Kind: Private, Message: why}, nil
	}
	return h.aside(ctx, req, m, why), nil
}

// aside tells the user something in private, and redraws the match's message that they pressed.
func (h *Handlers) aside(ctx context.Context, req request, m match.Match, msg Message) Reply {
	if m.Superseded(req.Message) {
		return Reply{Kind: Update, Message: view.Look{Language: m.Language}.Moved(m), Aside: &msg}
	}
	if m.Display.Missed {
		m = h.referee.Players.WithNames(ctx, h.referee.Games.Showing(ctx, req.Act, m))
	}
	return Reply{Kind: Update, Message: h.Draw(m), Match: &m, Aside: &msg}
}

// privateCopy shows a game between people where Discord would hide a new board from the opponent.
// It has no buttons, and the board that both can see stays the game's own.
func privateCopy(l view.Look, m match.Match) Reply {
	return Reply{Kind: Private, Message: view.Painted(l.InWords(m.Plain()), func(l view.Look) Message {
		return view.Text(view.Lines(l.Board(m, ""), view.Small(l.Say("board.private_copy", words.Args{Link: view.Link(m.Link())}))))
	})}
}
