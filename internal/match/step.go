package match

import (
	"errors"
	"time"
)

// Step turns a match into the next. It may run more than once.
type Step func(m Match, now time.Time) (Match, error)

// ErrNoChange lets a step succeed with nothing to commit.
var ErrNoChange = errors.New("no change")

// By returns the step in which a user does something that needs no other argument, such as [Match.Resign].
func By(u UserID, do func(Match, UserID, time.Time) (Match, error)) Step {
	return func(m Match, now time.Time) (Match, error) { return do(m, u, now) }
}
