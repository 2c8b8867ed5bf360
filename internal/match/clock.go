package match

import (
	"slices"
	"time"
)

// Clock is the time allowed for each move.
type Clock string

// DefaultClock is used unless a player or the server chooses another.
const DefaultClock Clock = "1d"

// computerClock is the clock of every game against the computer. It is there only so that an abandoned game ends.
const computerClock Clock = "3d"

// firstMove is the least time for a player's first move in a tournament's game, which begins without warning.
const firstMove = 5 * time.Minute

const day = 24 * time.Hour

// timing holds the durations that go with a clock.
type timing struct {
	clock       Clock
	move        time.Duration // the time for each move
	answer      time.Duration // how long a challenge stays open
	remindAfter time.Duration // from the start of a turn to its Reminder, or 0 for no Reminder
	warnBefore  time.Duration // from a Warning to the deadline, or 0 for no Warning
}

var timings = []timing{
	{"1m", time.Minute, 15 * time.Minute, 0, 0},
	{"5m", 5 * time.Minute, 15 * time.Minute, 3 * time.Minute, 0},
	{"1h", time.Hour, day, 5 * time.Minute, 10 * time.Minute},
	{"1d", day, day, 5 * time.Minute, 2 * time.Hour},
	{"3d", 3 * day, day, 5 * time.Minute, 6 * time.Hour},
	{"7d", 7 * day, day, 5 * time.Minute, day},
}

// Clocks lists the clocks, shortest first.
func Clocks() (clocks []Clock) {
	for _, p := range timings {
		clocks = append(clocks, p.clock)
	}
	return clocks
}

func (c Clock) timing() timing {
	if i := slices.IndexFunc(timings, func(p timing) bool { return p.clock == c }); i >= 0 {
		return timings[i]
	}
	return timing{}
}

// Duration returns the time for a move, or 0 if there is no such clock.
func (c Clock) Duration() time.Duration { return c.timing().move }

// deadline returns the deadline of a turn or a challenge that starts now. It is zero if no person has to act.
func (m Match) deadline(now time.Time) time.Time {
	switch {
	case m.Stage == Challenged:
		return now.Add(m.Clock.timing().answer)
	case m.Stage == Playing && m.Tournament != 0 && !m.hasMoved(m.Mover()):
		return now.Add(max(m.Clock.Duration(), firstMove))
	case m.Stage == Playing && !m.ComputerToMove():
		return now.Add(m.Clock.Duration())
	}
	return time.Time{}
}

// Expire ends a game whose player to move has run out of time, or a challenge that nobody has answered. A turn that
// the bot is still trying to show gets a new deadline instead.
func (m Match) Expire(now time.Time) (expired Match, ok bool) {
	switch {
	case !reached(m.Deadline, now):
		return m, false
	case m.Unposted() || m.Display.Unseen && m.Display.Redraw && !m.Display.Missed:
		m.Deadline = m.deadline(now)
		return m, true
	case m.Stage == Challenged:
		return m.callOff(Lapsed, now).Stale(), true
	case m.Display.Missed && m.Display.Unseen: // nobody loses to a move that they could not see
		return m.finish(NotShown, NoResult, now).Stale(), true
	}
	return m.lostBy(m.Position().Turn(), TimedOut, now).Stale(), true
}

// The refusals of more time.
const (
	ErrOwnTime  Refusal = "refusal.own_time"
	ErrExtended Refusal = "refusal.extended"
)

// GiveTime doubles the time that the user's opponent has for their present move. That can be done once for each move,
// so a game that one player has walked away from still ends.
func (m Match) GiveTime(u UserID, _ time.Time) (Match, error) {
	switch _, err := m.Player(u); {
	case err != nil:
		return m, err
	case m.Mover() == u || m.Has(Computer):
		return m, ErrOwnTime
	case m.Extended:
		return m, ErrExtended
	}
	m.Extended, m.Deadline = true, m.Deadline.Add(m.Clock.Duration())
	m.Display.Edition++
	m.withdrawNotice() // it gives the old deadline
	return m, nil
}

// Credit moves the deadline later by the time that the bot has been down since the last Credit. It is called whenever
// a match is read, so that a restart need not rewrite every game.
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

// Downtime is a running total of all the time that the bot has been unable to take moves, in milliseconds.
type Downtime int64
