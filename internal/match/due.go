package match

import "time"

// DueAt returns when the bot next has something to do for the match, or the zero time.
func (m Match) DueAt() time.Time {
	return m.errandsAt()
}

// reached reports whether a time is set and has come.
func reached(t, now time.Time) bool { return !t.IsZero() && !now.Before(t) }

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
