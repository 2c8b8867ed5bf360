package match

import (
	"time"

	"mancalabot/mancala"
)

// Arrange starts a tournament's game, with act.User to move first. No reply will show it, so its outbox posts it.
// act.ID is the game's id, and after is the last interaction that the tournament knows of.
func Arrange(tournament, after ID, act Act, terms Terms, now time.Time) (Match, error) {
	terms.Side = mancala.A
	m, err := Challenge(act, terms, now)
	if err != nil {
		return m, err
	}
	m.Tournament, m.After, m.Stage, m.LastAct = tournament, after, Playing, 0
	m.Seats[mancala.A].Seen = time.Time{}
	m = m.changed(now).Stale()
	m.Display.Noticed = Reminder // the board itself pings
	return m, nil
}

// Unposted reports whether a tournament's game has begun without its players having been shown it.
// Its clock does not run, and its outbox does not give up.
func (m *Match) Unposted() bool {
	return m.Tournament != 0 && m.Stage == Playing && m.Display.Message == 0 && m.Game.Len() == 0
}

// Scored returns the result that players are told of. In a tournament even a game that ends early has one.
func (m Match) Scored() Result {
	switch {
	case m.Tournament == 0:
	case m.Ending == Resigned || m.Ending == TimedOut:
		return wonBy(m.EndedBy.Other())
	case m.Ending == Agreed:
		return Drawn
	}
	return m.Result
}

// Predates reports whether a command was given before the game began, and so was meant for another.
func (m Match) Predates(act Act) bool { return act.ID < m.ID || act.ID <= m.After }
