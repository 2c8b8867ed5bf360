package commands

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var boardCommand = subcommand{
	action:      action{name: "board", kind: Public},
	description: "command.board",
	handle:      inOneGame(func(_ request, m match.Match) button { return boardButton{m.ID} }, (*Handlers).board),
	buttons: []button{
		boardButton{}, offerDrawButton{}, agreeDrawButton{}, moreButton{}, menuButton{}, offerButton{}, giveTimeButton{},
		undoButton{}, takeBackButton{}, allowButton{},
	},
}

func (h *Handlers) board(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Board(ctx, req.Act)
	if errors.Is(err, match.ErrNoGame) || m.Over() && !m.Display.Missed {
		t, _ := h.referee.Tournaments.Live(ctx, req.Act) // with none, nobody is between games
		if news := req.reader.Between(h.referee.Tournaments.WithPlayers(ctx, t), req.User); news != "" {
			return private(news), nil
		}
	}
	return h.show(ctx, Public, req, m, err)
}

// boardButton is the board command in the game that the user has chosen.
type boardButton struct{ Match match.ID }

func (boardButton) action() action { return action{name: "board", kind: Public} }

func (b boardButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Own(ctx, req.Act, b.Match)
	if err == nil {
		m = h.referee.Games.Showing(ctx, req.Act, m)
	}
	return h.show(ctx, Public, req, m, err)
}

// offerDrawButton is only on boards that earlier versions posted. The More menu has offerButton in its place.
type offerDrawButton struct{ Match match.ID }

func (offerDrawButton) action() action { return action{name: "draw", kind: Update} }

func (b offerDrawButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, b.Match, match.By(req.User, match.Match.OfferDraw))
	return h.show(ctx, Update, req, m, err)
}

type agreeDrawButton struct{ Match match.ID }

func (agreeDrawButton) action() action { return action{name: "draw!", kind: Update} }

func (b agreeDrawButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, b.Match, match.By(req.User, match.Match.AgreeDraw))
	return h.show(ctx, Update, req, m, err)
}

// matchMessage returns the one message that stands for a match: its card, then its board.
func matchMessage(l view.Look, m match.Match) Message {
	switch m.Stage {
	case match.Challenged:
		return card(l, m)
	case match.CalledOff:
		return calledOff(l, m)
	default:
		return view.Painted(l.InWords(m.Plain()), func(l view.Look) Message {
			rows, legend := boardButtons(m, l)
			board := Message{Content: view.Lines(l.Board(m, legend), l.PressAny(m)), Rows: rows}
			if m.Unposted() {
				return l.Summons(m, board)
			}
			return board
		})
	}
}

// boardButtons returns a board's buttons, and the key to any hints on them.
func boardButtons(m match.Match, l view.Look) (rows []buttonRow, legend string) {
	rules := grey(l.Text("button.rules"), rulesButton{m.Position().Rules()})
	if m.Over() {
		review := enabledIf(m.Ply() > 0, grey(l.Text("button.review"), reviewButton{m.ID}))
		if m.Tournament != 0 { // the next game is the tournament's
			return []buttonRow{row(review, rules)}, ""
		}
		return []buttonRow{row(styled(discordgo.SuccessButton, l.Text("button.rematch"), rematchButton{m.ID}), review, rules)}, ""
	}
	rows, legend = pitButtons(m, l, func(b sowButton) button { return b })
	more, resign := grey(l.Text("button.more"), moreButton{m.ID}), grey(l.Text("button.resign"), resignButton{m.ID})
	switch {
	case m.Has(match.Computer):
		hint := enabledIf(!m.ComputerToMove(), grey(l.Text("button.hint"), hintButton{m.ID}))
		undo := enabledIf(m.CanTakeBack(m.Opponent(match.Computer)), grey(l.Text("button.undo"), undoButton{m.ID, m.Stamp()}))
		return append(rows, row(hint, undo, more)), legend
	case m.Seats[0].AsksTakeBack || m.Seats[1].AsksTakeBack:
		return append(rows, row(styled(discordgo.SuccessButton, l.Text("button.allow_take_back"), allowButton{m.ID, m.Stamp()}), more)), legend
	case m.Seats[0].OffersDraw || m.Seats[1].OffersDraw:
		return append(rows, row(styled(discordgo.SuccessButton, l.Text("button.agree_draw"), agreeDrawButton{m.ID}), more)), legend
	}
	return append(rows, row(rules, more, resign)), legend
}
