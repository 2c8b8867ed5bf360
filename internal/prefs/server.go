package prefs

import (
	"errors"
	"fmt"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// KeptAfterRemoval is how long a server's data is kept after the bot is removed from it, in case that was a mistake.
const KeptAfterRemoval = 30 * 24 * time.Hour

// RolePause is the least time between two pings of a server's role.
const RolePause = 15 * time.Minute

// Server is the stored record of one Discord server: its defaults for new games, its season, and whether the bot is in
// it.
type Server struct {
	Guild    match.GuildID `json:"guild"`
	Revision uint64        `json:"revision"`

	Rules mancala.Rules   `json:"rules"`
	Clock match.Clock     `json:"clock,omitempty"` // empty for DefaultClock
	Start match.StartKind `json:"start,omitempty"` // empty for StandardStart
	// Language, if set, is that of the messages which the whole channel sees.
	Language words.Locale `json:"language,omitempty"`
	// Role, if set, is pinged for open challenges. RolePinged is when that was last done.
	Role       match.RoleID `json:"role,omitempty"`
	RolePinged time.Time    `json:"role_pinged,omitzero"`
	// Season counts the resets of the leaderboard. Ratings from an earlier season no longer count.
	Season int `json:"season,omitempty"`
	// Counted is set once all of the server's older games have been added to the monthly scores. Until then, CountedTo
	// is the last game that has been added.
	Counted   bool     `json:"counted,omitempty"`
	CountedTo match.ID `json:"counted_to,omitempty"`

	// Joined is set while the bot is known to be a member, and Removed is when it stopped being one.
	Joined  bool      `json:"joined,omitempty"`
	Removed time.Time `json:"removed,omitzero"`
}

// Present records whether the bot is a member.
func (s Server) Present(member bool, now time.Time) Server {
	switch {
	case member:
		s.Removed = time.Time{}
	case s.Removed.IsZero():
		s.Removed = now
	}
	s.Joined = member
	return s
}

// Abandoned reports whether the server's data should be erased.
func (s Server) Abandoned(now time.Time) bool {
	return !s.Removed.IsZero() && now.Sub(s.Removed) >= KeptAfterRemoval
}

// Validate reports what is wrong with a record that came from outside the process.
func (s Server) Validate() error {
	switch {
	case s.Guild == 0 || s.Season < 0:
		return errors.New("a server needs a guild, and a season that is not negative")
	case s.Clock != "" && s.Clock.Duration() == 0:
		return fmt.Errorf("clock %.30q is not known", s.Clock)
	case uint64(s.Role) == uint64(s.Guild):
		return errors.New("the role to ping cannot be @everyone")
	case s.Start != "" && !s.Start.Known():
		return fmt.Errorf("start %.30q is not known", s.Start)
	}
	return s.Language.Validate()
}
