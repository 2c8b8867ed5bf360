package match

import (
	"time"

	"mancalabot/mancala"
)

// Notice is a new message that tells someone what they would otherwise miss, since edits notify nobody.
type Notice string

// A turn has at most one Reminder and then one Warning. A game has at most one of each of the others.
const (
	NoNotice Notice = ""
	Accepted Notice = "accepted"
	Reminder Notice = "reminder"
	Warning  Notice = "warning"
	Ended    Notice = "ended"
)

// How long after their last action someone is taken to be still watching.
const (
	watchesCard  = 30 * time.Second
	watchesBoard = time.Minute
	watchesLive  = 2 * time.Minute // a game on a clock of minutes
)

// SeenBy notes that a user is there, and so has missed nothing.
func (o Outbox) SeenBy(u UserID, now time.Time) Match {
	if side, seated := o.m.SideOf(u); seated {
		o.m.Seats[side].Seen, o.m.Seats[side].Owed = now, NoNotice
	}
	return o.m
}

// oweEnded marks the players who are not there to see the game end. Whoever ran out of time was not.
func (m Match) oweEnded(now time.Time) Match {
	watches := watchesBoard
	if m.Clock.Duration() < time.Hour {
		watches = watchesLive
	}
	for i := range m.Seats {
		seat := &m.Seats[i]
		seat.Owed = NoNotice
		away := now.Sub(seat.Seen) > watches || m.Ending == TimedOut && m.EndedBy == mancala.Side(i)
		if away && m.notifies(mancala.Side(i)) {
			seat.Owed = Ended
		}
	}
	return m
}

// notifies and the other helpers of DueAt take a pointer: they run many times a move, and a match is large.
func (m *Match) notifies(side mancala.Side) bool {
	seat := &m.Seats[side]
	reachable := !m.Display.Muted
	if m.Place.Away() {
		reachable = seat.DMs == DMsOn
	}
	return reachable && IsPerson(seat.User) && !seat.Quiet && m.Level == 0 && !m.Unposted()
}

// isFor reports whether a notice would go to a side, given whose turn it is.
func (m *Match) isFor(notice Notice, side, turn mancala.Side) bool {
	ofTurn := (notice == Reminder || notice == Warning) && m.Stage == Playing && side == turn
	return (ofTurn || m.Seats[side].Owed == notice) && m.notifies(side)
}

// Notified returns the people whom a notice is for.
func (o Outbox) Notified(notice Notice) (people []UserID) {
	for side, seat := range o.m.Seats {
		if o.m.isFor(notice, mancala.Side(side), o.m.Position().Turn()) {
			people = append(people, seat.User)
		}
	}
	return people
}

// dueAt returns when a notice falls due, or the zero time if it is not owed. Those of a turn are
// counted back from the deadline, so that they move with it.
func (m *Match) dueAt(notice Notice, turn mancala.Side) time.Time {
	if !m.isFor(notice, mancala.A, turn) && !m.isFor(notice, mancala.B, turn) {
		return time.Time{}
	}
	p, noticed := m.Clock.pace(), m.Display.Noticed
	var at time.Time
	switch challenger := m.Seats[m.Challenger]; {
	case notice == Ended && m.Over():
		at = m.Changed
	case m.Stage != Playing:
	case notice == Accepted && m.Ply() == 0 && m.Changed.Sub(challenger.Seen) > watchesCard:
		at = m.Changed
	case notice == Accepted && turn == m.Challenger: // they seemed to be there, and yet do not move
		at = m.Deadline.Add(min(p.move/3, 5*time.Minute) - p.move)
	case notice == Reminder && p.remindAfter > 0 && noticed == NoNotice:
		at = latest(m.Deadline.Add(p.remindAfter-p.move), m.Seats[turn].Seen.Add(watchesBoard))
	case notice == Warning && p.warnBefore > 0 && noticed != Warning:
		at = m.Deadline.Add(-p.warnBefore)
	}
	return at
}

// byUrgency orders the notices. One that is sent stands in for those after it.
var byUrgency = [...]Notice{Ended, Warning, Accepted, Reminder}

// noticeAt returns when the next notice falls due, or the zero time.
func (m *Match) noticeAt() (at time.Time) {
	turn := m.Game.Position().Turn()
	for _, notice := range byUrgency {
		at = earliest(at, m.dueAt(notice, turn))
	}
	return at
}

// NoticeDue returns the notice to send now, if any.
func (o Outbox) NoticeDue(now time.Time) Notice {
	for _, notice := range byUrgency {
		if reached(o.m.dueAt(notice, o.m.Position().Turn()), now) {
			return notice
		}
	}
	return NoNotice
}

// told strikes off what some people were owed, when a notice has reached them and not yet the other player.
func (m Match) told(people []UserID) Match {
	for _, u := range people {
		if side, seated := m.SideOf(u); seated && m.Seats[side].Owed == Ended {
			m.Seats[side].Owed = NoNotice
		}
	}
	return m
}

// noticed records a notice that was sent at the given ply. One that speaks of a turn is deleted when the turn is over.
func (m Match) noticed(notice Notice, ply int, message MessageID) Match {
	d, sameTurn := &m.Display, !m.Over() && m.Ply() == ply
	switch {
	case notice == Accepted || notice == Ended:
		for i := range m.Seats {
			if m.Seats[i].Owed == notice {
				m.Seats[i].Owed = NoNotice
			}
		}
		if sameTurn && m.Position().Turn() == m.Challenger && d.Noticed == NoNotice {
			d.Noticed = Reminder
		}
	case !sameTurn:
		d.discard(message)
	default:
		d.Noticed, m.Seats[m.Position().Turn()].Owed = notice, NoNotice
		if message != 0 && message != d.Notice {
			d.discard(d.Notice)
			d.Notice = message
		}
	}
	return m
}
