package boards

import (
	"errors"
	"time"

	"mancalabot/internal/match"
)

// errNoChannel stands for a call that would need a channel route, in a place that has none.
var errNoChannel = errors.New("no fresh token, and no channel route here")

// lookout is when to look at a match away from servers for a change that another process has made, and could
// not show for want of the token that this one holds.
type lookout struct {
	edition int
	from    time.Time
}

// lookoutFor starts when the clock runs out, or at once if the computer is to move.
func lookoutFor(m match.Match) lookout { return lookout{m.Display.Edition, m.Deadline} }

// canShowMissed reports whether this process holds the token for a board that has missed a change.
// It also keeps the lookout in step with the match.
func (s *Service) canShowMissed(m match.Match) bool {
	_, hasToken := s.tokens.get(m.Display.Message, s.Clock.Now())
	switch behind := m.Display.Missed || m.Display.Redraw; {
	case !hasToken || m.Over() && !behind:
		s.lookouts.drop(m.ID)
	case !behind:
		s.lookouts.change(m.ID, func(l *lookout) {
			if l.edition <= m.Display.Edition {
				*l = lookoutFor(m)
			}
		})
	}
	return hasToken && m.Display.Missed
}
