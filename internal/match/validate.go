package match

import (
	"errors"
	"fmt"
	"slices"

	"mancalabot/mancala"
)

// endings lists the endings that are possible at each stage.
var endings = map[Stage][]Ending{
	Challenged: {""},
	Playing:    {""},
	Finished:   {PlayedOut, Resigned, TimedOut, Agreed, Stopped, NotShown},
	CalledOff:  {Declined, Withdrawn, Lapsed},
}

// Validate reports what is wrong with a match that came from outside the process.
func (m Match) Validate() error {
	p := m.Position()
	switch {
	case m.ID == 0 || m.Channel == 0 || m.Guild == NoServer && m.Rated():
		return errors.New("a match needs an id, a channel and, if it is rated, a guild")
	case m.Created.Unix() <= 0 || m.Changed.Unix() <= 0:
		return errors.New("a match needs the times it was created and changed")
	case p.Pits() == 0:
		return errors.New("a match needs a game")
	case !slices.Contains(endings[m.Stage], m.Ending):
		return fmt.Errorf("stage %.30q with ending %.30q is not known", m.Stage, m.Ending)
	case !slices.Contains([]Result{NoResult, AWon, BWon, Drawn}, m.Result) || m.Result != NoResult && m.Stage != Finished:
		return fmt.Errorf("result %.30q does not fit stage %q", m.Result, m.Stage)
	case p.Over() != (m.Ending == PlayedOut) || p.Over() && m.Result != resultOf(p):
		return errors.New("the moves do not lead to the ending and result")
	case m.User(mancala.A) == m.User(mancala.B) && m.User(mancala.A) != Forgotten:
		return errors.New("both seats have the same holder")
	case (m.Stage == Playing || m.Stage == Finished) && (m.User(mancala.A) == Anyone || m.User(mancala.B) == Anyone):
		return errors.New("a game has a seat free")
	case m.Level < 0 || m.Level > MaxLevel || (m.Level > 0) != m.Has(Computer):
		return fmt.Errorf("level %d does not fit the seats", m.Level)
	case m.ComputerToMove() == m.ThinkAt.IsZero():
		return errors.New("the computer needs a time to think when it is to move, and only then")
	case m.Has(Forgotten) && !m.Over():
		return errors.New("a forgotten player is in an unfinished match")
	case m.Clock.Duration() == 0:
		return fmt.Errorf("clock %.30q is not known", m.Clock)
	case m.Deadline.IsZero() != m.deadline(m.Changed).IsZero():
		return errors.New("a match needs a deadline when a person is waited for, and only then")
	case min(m.Series.Wins[0], m.Series.Wins[1], m.Series.Draws) < 0 || m.Series.Games < m.Series.Wins[0]+m.Series.Wins[1]+m.Series.Draws:
		return errors.New("the score of the series does not fit its games")
	case m.Display.Tries < 0 || m.Skipped < 0:
		return errors.New("the number of tries, or of moves taken back, is negative")
	}
	return errors.Join(m.Place.validate(), m.Seats[0].DMs.Validate(), m.Seats[1].DMs.Validate(),
		m.Language.Locale().Validate(), m.Seats[0].Language.Locale().Validate(), m.Seats[1].Language.Locale().Validate())
}
