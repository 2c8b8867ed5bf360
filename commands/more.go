package commands

import (
	"context"
	"time"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// moreButton opens a private menu of the things that a player rarely does, for which a board has no room.
type moreButton struct{ Match match.ID }

func (moreButton) action() action { return action{name: "more", kind: Update, onBoard: true} }

func (b moreButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.besideBoard(ctx, req, b.Match, func(m match.Match) Message { return moreMenu(req.reader, m, req.User) })
}

// menuButton is More on a private board.
type menuButton struct{ Match match.ID }

func (menuButton) action() action { return action{name: "menu", kind: Private} }

func (b menuButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Own(ctx, req.Act, b.Match)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: Private, Message: moreMenu(req.reader, h.referee.Players.WithNames(ctx, m), req.User)}, nil
}

// besideBoard sends a player a private message, and redraws the board that they pressed. That leaves a fresh token
// with which the board can show what they do next, even where the bot has no permissions.
func (h *Handlers) besideBoard(ctx context.Context, req request, id match.ID, message func(match.Match) Message) (Reply, error) {
	m, err := h.beingPlayed(ctx, req, id)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	m = h.referee.Players.Introduce(ctx, m, req.names)
	return h.aside(ctx, req, m, message(m)), nil
}

// beingPlayed returns a match, with a refusal unless the user is playing it now.
func (h *Handlers) beingPlayed(ctx context.Context, req request, id match.ID) (match.Match, error) {
	m, err := h.referee.Games.Get(ctx, id)
	if err == nil {
		_, err = m.Player(req.User)
	}
	return m, err
}

// gameHeading says in a private message which of a player's games it is about.
func gameHeading(l view.Look, m match.Match, u match.UserID) string {
	return l.Say("games.game", words.Args{Link: view.Link(m.Link()), Name: l.Name(m, m.Opponent(u))})
}

func moreMenu(l view.Look, m match.Match, u match.UserID) Message {
	var rows []buttonRow
	if side, _ := m.SideOf(u); !m.Has(match.Computer) {
		opponent, draw := m.Seats[side.Other()], words.Key("button.offer_draw")
		if opponent.OffersDraw {
			draw = "button.agree_draw"
		}
		rows = append(rows,
			row(grey(l.Text(draw), offerButton{m.ID})),
			row(enabledIf(m.Mover() != u && !m.Extended, grey(l.Text("button.give_time"), giveTimeButton{m.ID}))))
		if opponent.AsksTakeBack {
			rows = append(rows, row(grey(l.Text("button.allow_take_back"), allowButton{m.ID, m.Stamp()})))
		} else if m.CanTakeBack(u) {
			rows = append(rows, row(grey(l.Text("button.ask_take_back"), takeBackButton{m.ID, m.Stamp()})))
		}
	}
	return Message{
		Content: gameHeading(l, m, u),
		Rows:    append(rows, row(grey(l.Text("button.rules"), rulesButton{m.Position().Rules()}), grey(l.Text("button.resign"), resignInButton{m.ID}))),
	}
}

// fromAfar takes a step whose button is on a private message, and marks the public board to be redrawn.
func (h *Handlers) fromAfar(ctx context.Context, req request, id match.ID, step match.Step) (match.Match, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, id, func(m match.Match, now time.Time) (match.Match, error) {
		m, err := step(m, now)
		return m.Stale(), err
	})
	return h.referee.Players.WithNames(ctx, m), err
}

// offerButton offers a draw from the menu.
type offerButton struct{ Match match.ID }

func (offerButton) action() action { return action{name: "offer", kind: Update} }

func (b offerButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	switch m, err := h.fromAfar(ctx, req, b.Match, match.By(req.User, match.Match.OfferDraw)); {
	case err != nil:
		return h.refuse(ctx, req, m, err)
	case m.Over(): // the opponent had offered one too
		return updated(req.reader.Verdict(m)), nil
	}
	return updated(req.reader.Text("more.offered")), nil
}

type giveTimeButton struct{ Match match.ID }

func (giveTimeButton) action() action { return action{name: "give-time", kind: Update} }

func (b giveTimeButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.fromAfar(ctx, req, b.Match, match.By(req.User, match.Match.GiveTime))
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return updated(req.reader.Say("more.time_given", words.Args{Name: req.reader.Name(m, m.Mover()), Time: view.Relative(m.Deadline)})), nil
}
