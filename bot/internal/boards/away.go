package boards

import (
	"errors"
	"time"

	"mancalabot/internal/match"
)

// errNoChannel means that a message outside the bot's servers cannot be sent or changed. There the bot needs a recent
// interaction's token, and it has none.
var errNoChannel = errors.New("no fresh token, and no channel route here")

// watch says when to start polling a match outside the bot's servers. Only the process that holds the token can edit
// such a board, but another process may make the computer's move or end the game on time. Polling finds that change.
type watch struct {
	edition int // of the match when the watch was set
	from    time.Time
}

// watchFor returns a watch that starts when the match's clock runs out, or at once if the computer is to move.
func watchFor(m match.Match) watch { return watch{m.Display.Edition, m.Deadline} }

// canShowMissed reports whether a board is out of date for lack of a token, and this process holds one. It also
// updates the match's watch, or drops it when it is no longer needed.
func (s *Service) canShowMissed(m match.Match) bool {
	_, hasToken := s.tokens.get(m.Display.Message, s.Clock.Now())
	switch outdated := m.Display.Missed || m.Display.Redraw; {
	case !hasToken || m.Over() && !outdated:
		s.watches.drop(m.ID)
	case !outdated:
		s.watches.change(m.ID, func(w *watch) {
			if w.edition <= m.Display.Edition {
				*w = watchFor(m)
			}
		})
	}
	return hasToken && m.Display.Missed
}
