package commands

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var boardCommand = subcommand{
	action:      action{name: "board", kind: Public},
	description: "command.board",
	handle:      (*Handlers).board,
	buttons:     []button{offerDrawButton{}, agreeDrawButton{}},
}

func (h *Handlers) board(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Board(ctx, req.Act)
	return h.show(ctx, Public, req, m, err)
}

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
			board := Message{Content: l.Board(m, legend), Rows: rows}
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
		if m.Tournament != 0 { // a rematch would hold up the next game
			return []buttonRow{row(review, rules)}, ""
		}
		return []buttonRow{row(styled(discordgo.SuccessButton, l.Text("button.rematch"), rematchButton{m.ID}), review, rules)}, ""
	}
	rows, legend = pitButtons(m, l)
	others := []discordgo.Button{rules}
	switch {
	case m.Seats[0].OffersDraw || m.Seats[1].OffersDraw:
		others = append(others, styled(discordgo.SuccessButton, l.Text("button.agree_draw"), agreeDrawButton{m.ID}))
	case !m.Has(match.Computer):
		others = append(others, grey(l.Text("button.offer_draw"), offerDrawButton{m.ID}))
	}
	return append(rows, row(append(others, grey(l.Text("button.resign"), resignButton{m.ID}))...)), legend
}
