package match

import (
	"cmp"
	"time"

	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Terms are what a challenger chooses.
type Terms struct {
	Opponent UserID // Anyone for an open challenge
	Start    mancala.Position
	Side     mancala.Side // the side that the challenger plays
	AnySide  bool         // Side was drawn by lot, so the other would do as well
	Clock    Clock        // DefaultClock if empty
	Casual   bool         // opt out of the ratings
	Level    int          // the strength of the Computer, if that is the opponent
	Series   Series       // the games so far, for a rematch
	// Language is the opponent's, if it is known from an earlier game or from a tournament.
	Language words.Language
}

// Challenge starts a match that awaits an answer. The computer accepts at once.
func Challenge(act Act, terms Terms, now time.Time) (Match, error) {
	if terms.Opponent == act.User {
		return Match{}, ErrSelf
	}
	if err := act.Place.checkChallenge(terms); err != nil {
		return Match{}, err
	}
	m := Match{
		ID: act.ID, Guild: act.Guild, Channel: act.Channel, Place: act.Place, LastAct: act.ID,
		Series: terms.Series, Stage: Challenged, Challenger: terms.Side, Game: Game{mancala.NewGame(terms.Start)},
		Unrated: terms.Unrated(), Created: now, Clock: cmp.Or(terms.Clock, DefaultClock), Display: Display{Muted: act.Muted},
	}
	m.Seats[terms.Side].User, m.Seats[terms.Side.Other()].User = act.User, terms.Opponent
	m.Seats[terms.Side].Language, m.Seats[terms.Side.Other()].Language = act.Language, terms.Language
	m.Seats[terms.Side].Seen = now
	if act.Place.Away() && !terms.Casual && terms.Opponent != Computer {
		m.Unrated = NoLadder
	}
	if terms.Opponent == Computer {
		m.Stage, m.Level, m.Clock = Playing, terms.Level, computerClock
		m = m.Outbox().AwaitReply(now)
	}
	return m.changed(now), nil
}

// Invited returns who may accept the challenge.
func (m Match) Invited() UserID { return m.User(m.Challenger.Other()) }

// MaxGames is how many unfinished games a person may have in one server, apart from those of tournaments. All their
// games outside the bot's servers share one more such limit.
const MaxGames = 20

// Meets reports whether a new open challenge asks for the same game as someone else's that is waiting.
// Starts that are drawn by lot need only be of the same kind.
func (m Match) Meets(waiting Match, anySide bool) bool {
	a, b := m.Game.Start(), waiting.Game.Start()
	return !waiting.Has(m.User(m.Challenger)) && (anySide || m.Challenger != waiting.Challenger) &&
		m.Clock == waiting.Clock && m.Rated() == waiting.Rated() &&
		a.Rules() == b.Rules() && a.Pits() == b.Pits() && SeedsPerPit(a) == SeedsPerPit(b) && KindOf(a) == KindOf(b)
}

// Accept seats the user and starts the game.
func (m Match) Accept(u UserID, now time.Time) (Match, error) {
	switch {
	case m.Stage != Challenged:
		return m, ErrAnswered
	case u == m.User(m.Challenger):
		return m, ErrOwnChallenge
	case u != m.Invited() && m.Invited() != Anyone:
		return m, ErrNotInvited
	}
	m.Seats[m.Challenger.Other()].User = u
	m.Stage, m.Seats[m.Challenger].Pending = Playing, Accepted
	return m.changed(now), nil
}

// Decline turns the challenge down. If the challenger declines, the challenge is withdrawn.
func (m Match) Decline(u UserID, now time.Time) (Match, error) {
	switch {
	case m.Stage != Challenged || u == m.User(m.Challenger):
		return m.Withdraw(u, now)
	case m.Invited() == Anyone:
		return m, ErrOpenChallenge
	case u != m.Invited():
		return m, ErrNotInvited
	}
	return m.callOff(Declined, now), nil
}

// Withdraw takes the challenge back.
func (m Match) Withdraw(u UserID, now time.Time) (Match, error) {
	switch {
	case m.Stage != Challenged:
		return m, ErrAnswered
	case u != m.User(m.Challenger):
		return m, ErrNotChallenger
	}
	return m.callOff(Withdrawn, now), nil
}

func (m Match) callOff(why Ending, now time.Time) Match {
	m.Stage, m.Ending = CalledOff, why
	return m.changed(now)
}
