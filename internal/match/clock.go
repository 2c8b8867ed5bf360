package match

import (
	"slices"
	"time"
)

// Clock is the time allowed for each move.
type Clock string

// DefaultClock is used unless a player or the server chooses another.
const DefaultClock Clock = "1d"

// computerClock only sees to it that an abandoned game against the computer ends.
const computerClock Clock = "3d"

const day = 24 * time.Hour

// pace is everything that follows from a clock. A notice with no time is never sent.
type pace struct {
	clock       Clock
	move, lapse time.Duration
	remindAfter time.Duration // from the start of the turn
	warnBefore  time.Duration // the deadline
}

var paces = []pace{
	{"1m", time.Minute, 15 * time.Minute, 0, 0},
	{"5m", 5 * time.Minute, 15 * time.Minute, 3 * time.Minute, 0},
	{"1h", time.Hour, day, 5 * time.Minute, 10 * time.Minute},
	{"1d", day, day, 5 * time.Minute, 2 * time.Hour},
	{"3d", 3 * day, day, 5 * time.Minute, 6 * time.Hour},
}

// Clocks lists the clocks, shortest first.
func Clocks() (clocks []Clock) {
	for _, p := range paces {
		clocks = append(clocks, p.clock)
	}
	return clocks
}

func (c Clock) pace() pace {
	if i := slices.IndexFunc(paces, func(p pace) bool { return p.clock == c }); i >= 0 {
		return paces[i]
	}
	return pace{}
}

// Duration returns the time for a move, or 0 if there is no such clock.
func (c Clock) Duration() time.Duration { return c.pace().move }

// deadline returns when the wait that starts now runs out, or the zero time if nobody is waited for.
func (m Match) deadline(now time.Time) time.Time {
	switch {
	case m.Stage == Challenged:
		return now.Add(m.Clock.pace().lapse)
	case m.Stage == Playing && !m.ComputerToMove():
		return now.Add(m.Clock.Duration())
	}
	return time.Time{}
}

// Expire ends a game whose mover has run out of time, or a challenge that has gone unanswered.
// A game that has yet to be posted gets its time again.
func (m Match) Expire(now time.Time) (expired Match, ok bool) {
	switch {
	case !reached(m.Deadline, now):
		return m, false
	case m.Unposted():
		m.Deadline = m.deadline(now)
		return m, true
	case m.Stage == Challenged:
		return m.callOff(Lapsed, now).Stale(), true
	case m.Display.Missed && m.Display.Unseen: // nobody loses to a move that they could not see
		m.EndedBy = m.Position().Turn()
		return m.finish(TimedOut, NoResult, now).Stale(), true
	}
	return m.lostBy(m.Position().Turn(), TimedOut, now).Stale(), true
}

// Credit gives the clock back the time that the bot has been down since it was last credited.
// Doing this as a match is read spares a restart from touching every game.
func (m Match) Credit(total Downtime) Match {
	if total > m.Credited && !m.Over() {
		if !m.Deadline.IsZero() {
			m.Deadline = m.Deadline.Add(time.Duration(total-m.Credited) * time.Millisecond)
		}
		m.Credited = total
	}
	return m
}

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

// Downtime is all the time that the bot has ever been unable to take moves, in milliseconds.
type Downtime int64
