package match

import (
	"time"

	"mancalabot/mancala"
)

// Arrange starts a tournament's game, with act.User to move first. The game answers no interaction, so its board is
// posted from the outbox. act.ID becomes the game's id, and after is the last interaction that the tournament has
// seen.
func Arrange(tournament, after ID, act Act, terms Terms, now time.Time) (Match, error) {
	terms.Side = mancala.A
	m, err := Challenge(act, terms, now)
	if err != nil {
		return m, err
	}
	m.Tournament, m.After, m.Stage, m.LastAct = tournament, after, Playing, 0
	m.Seats[mancala.A].Seen = time.Time{}
	m = m.changed(now).Stale()
	m.Display.Noticed = Reminder // posting the board pings the players, so the first turn needs no reminder
	return m, nil
}

// Unposted reports whether this is a tournament's game whose board has not been posted yet. Nobody can lose it on
// time, and the bot never stops trying to post it.
func (m *Match) Unposted() bool {
	return m.Tournament != 0 && m.Stage == Playing && m.Display.Message == 0 && m.Game.Len() == 0
}

// JustArranged reports whether this is a tournament's game that began moments ago, in which a user has not moved.
// A command of theirs may then have been meant for their last game.
func (m Match) JustArranged(u UserID, now time.Time) bool {
	return m.Tournament != 0 && m.Stage == Playing && now.Sub(m.Created) < time.Minute && !m.hasMoved(u)
}

// Scored returns the result to show to players. It differs from Result only in a tournament, where a game that ends
// too early to be rated still has a winner or is a draw.
func (m Match) Scored() Result {
	switch {
	case m.Tournament == 0:
	case m.Result == NoResult && m.Ending == TimedOut && m.Game.turns()[mancala.B] >= turnsForResult:
		// Data in format 2 has no NotShown ending. It records such a game as a late timeout with no result.
	case m.Ending == Resigned || m.Ending == TimedOut:
		return wonBy(m.EndedBy.Other())
	case m.Ending == Agreed:
		return Drawn
	}
	return m.Result
}

// Predates reports whether a command was given before this game began, and so was meant for an earlier game.
func (m Match) Predates(act Act) bool { return act.ID < m.ID || act.ID <= m.After }
