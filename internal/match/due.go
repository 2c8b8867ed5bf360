package match

import "time"

// DueAt returns when the bot next has something to do for the match, or the zero time.
func (m Match) DueAt() time.Time {
	return earliest(m.outboxAt(), m.ThinkAt, m.Deadline, m.eraseAt())
}

// reached reports whether a time is set and has come.
func reached(t, now time.Time) bool { return !t.IsZero() && !now.Before(t) }

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// earliest returns the first of the times that are set, or the zero time.
func earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if !t.IsZero() && (first.IsZero() || t.Before(first)) {
			first = t
		}
	}
	return first
}
