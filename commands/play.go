package commands

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// playButton opens a game on a private board, wherever its public one is. With no match, it opens the game that waits
// for the user with least time left.
type playButton struct{ Match match.ID }

func (playButton) action() action { return action{name: "play", kind: Private} }

func (b playButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	waiting, err := h.referee.Games.Waiting(ctx, req.Act)
	switch {
	case err != nil:
		return Reply{}, err
	case b.Match == 0 && len(waiting) == 0:
		return private(req.reader.Text("play.none")), nil
	case b.Match == 0:
		return h.privateBoard(ctx, Private, req, waiting[0], waiting), nil
	}
	m, err := h.referee.Games.Own(ctx, req.Act, b.Match)
	if err != nil {
		return Reply{}, err
	}
	return h.privateBoard(ctx, Private, req, m, waiting), nil
}

// withPlay adds Play to a notice that tells a player that it is their move.
func withPlay(l view.Look, msg Message, m match.Match, notice match.Notice) Message {
	if m.Stage == match.Playing && (notice != match.Accepted || m.Position().Turn() == m.Challenger) {
		msg.Rows = []buttonRow{row(styled(discordgo.SuccessButton, l.Text("button.play"), playButton{m.ID}))}
	}
	return msg
}

// playNextButton turns a private board to the game that follows it.
type playNextButton struct{ After match.ID }

func (playNextButton) action() action { return action{name: "play-next", kind: Update} }

func (b playNextButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	waiting, err := h.referee.Games.Waiting(ctx, req.Act)
	if next, ok := following(waiting, b.After); ok {
		return h.privateBoard(ctx, Update, req, next, waiting), err
	}
	if m, _ := h.referee.Games.Own(ctx, req.Act, b.After); m.Has(match.Computer) && (m.ComputerToMove() || m.Over()) {
		return h.privateBoard(ctx, Update, req, m, waiting), err // its answer is awaited, or has ended the game
	}
	return updated(req.reader.Text("play.none")), err
}

// following returns the waiting game to open after another. Those that can be played privately come first, and then
// the rest, once each.
func following(waiting []match.Match, after match.ID) (match.Match, bool) {
	i := slices.IndexFunc(waiting, playablePrivately)
	if i < 0 {
		i = 1 + slices.IndexFunc(waiting, func(m match.Match) bool { return m.ID == after })
	}
	if i == len(waiting) {
		return match.Match{}, false
	}
	return waiting[i], true
}

// playablePrivately reports whether the opponent would get to see a move that is made away from the public board.
func playablePrivately(m match.Match) bool { return m.Has(match.Computer) || !m.OutOfReach() }

// playSowButton is a pit on a private board.
type playSowButton sowButton

func (playSowButton) action() action { return action{name: "play-sow", kind: Update, move: true} }

const errOutOfReach match.Refusal = "play.out_of_reach"

func (b playSowButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	req = h.withProfile(ctx, req)
	m, err := h.fromAfar(ctx, req, b.Match, func(m match.Match, now time.Time) (match.Match, error) {
		if !playablePrivately(m) {
			return m, errOutOfReach
		}
		return sowButton(b).step(req.User)(m, now)
	})
	outdated := errors.Is(err, match.ErrOutdated) || errors.Is(err, match.ErrOver)
	if err != nil && !outdated && !errors.Is(err, errOutOfReach) {
		return h.refuse(ctx, req, m, err)
	}
	waiting, err := h.referee.Games.Waiting(ctx, req.Act)
	if err != nil { // the move is saved, so the board must still be shown
		h.log.Warn("cannot list the games that wait", "err", err)
	}
	reply := h.privateBoard(ctx, Update, req, m, waiting)
	if outdated {
		reply.Aside = new(view.Text(req.reader.Text("play.outdated")))
	}
	return reply, nil
}

// privateBoard shows one of the user's games, with its pits if they can move, and otherwise with the way to the next.
func (h *Handlers) privateBoard(ctx context.Context, kind Kind, req request, m match.Match, waiting []match.Match) Reply {
	m = h.referee.Players.WithNames(ctx, m)
	side, _ := m.SideOf(req.User)
	_, more := following(waiting, m.ID)
	return Reply{Kind: kind, Message: view.Painted(req.reader.InWords(m.Seats[side].Plain), func(l view.Look) Message {
		var rows []buttonRow
		var legend, note string
		switch {
		case m.Awaits(req.User) && playablePrivately(m):
			rows, legend = pitButtons(m, l, func(b sowButton) button { return playSowButton(b) })
			rows = append(rows, row(grey(l.Text("button.rules"), rulesButton{m.Position().Rules()}), grey(l.Text("button.more"), menuButton{m.ID})))
		case more || m.ComputerToMove():
			rows = []buttonRow{row(styled(discordgo.SuccessButton, l.Text("button.next"), playNextButton{m.ID}))}
		case !m.Awaits(req.User):
			note = l.Text("play.none")
		}
		if m.Awaits(req.User) && !playablePrivately(m) {
			note = l.Say(words.Key(errOutOfReach), words.Args{Link: view.Link(m.Link())})
		} else if m.ComputerToMove() {
			note = l.Text("play.computer")
		}
		return Message{Content: view.Lines(view.Small(gameHeading(l, m, req.User)), l.Board(m, legend), note), Rows: rows}
	})}
}
