package commands

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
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
	if kind == Public && req.Place.Hidden && !m.Has(match.Computer) {
		return privateCopy(req.reader, m), nil
	}
	return Reply{Kind: kind, Message: h.Draw(m), Match: &m}, nil
}

// refuse turns a refusal into a private reply, and passes any other error on. A press on a message
// that is behind also brings that message up to date, since a crash can leave one so.
func (h *Handlers) refuse(ctx context.Context, req request, m match.Match, err error) (Reply, error) {
	if !view.IsRefusal(err) {
		return Reply{}, err
	}
	m = h.referee.Players.WithNames(ctx, m)
	why := req.reader.Refusal(err, m)
	behind := errors.Is(err, match.ErrOutdated) || errors.Is(err, match.ErrAnswered) || errors.Is(err, match.ErrOver)
	missed := m.Display.Missed && req.button != nil && req.button.action().kind == Update
	if !behind && !missed || req.Message == 0 || req.about != m.ID {
		return Reply{Kind: Private, Message: why}, nil
	}
	return h.aside(ctx, req, m, why), nil
}

// aside tells the user something in private, and redraws the match's message that they pressed.
func (h *Handlers) aside(ctx context.Context, req request, m match.Match, msg Message) Reply {
	if m.Superseded(req.Message) {
		return Reply{Kind: Update, Message: req.shared.Moved(m), Aside: &msg}
	}
	if m.Display.Missed {
		m = h.referee.Players.WithNames(ctx, h.referee.Games.Showing(ctx, req.Act, m))
	}
	return Reply{Kind: Update, Message: h.Draw(m), Match: &m, Aside: &msg}
}
