package match

import (
	"cmp"
	"time"

	"mancalabot/mancala"
)

// Notice is a kind of message that pings a player about their game. It is needed because Discord notifies nobody when
// a board is edited.
type Notice string

// A turn has at most one Reminder and then one Warning. A game has at most one of each of the others.
const (
	NoNotice Notice = ""
	Accepted Notice = "accepted" // the player's challenge was accepted
	Reminder Notice = "reminder" // it is the player's turn
	Warning  Notice = "warning"  // the player's time is nearly up
	Ended    Notice = "ended"    // the game ended while the player was not watching
)

// For this long after their last action, a player is assumed to be still watching, and so to need no notice.
const (
	watchesCard  = 30 * time.Second // their own challenge
	watchesBoard = time.Minute      // a game
	watchesLive  = 2 * time.Minute  // the end of a game with less than an hour for each move
)

// SeenBy records that a user is looking at the match now, and drops their pending notice.
func (o Outbox) SeenBy(u UserID, now time.Time) Match {
	if side, seated := o.m.SideOf(u); seated {
		o.m.Seats[side].Seen, o.m.Seats[side].Pending = now, NoNotice
	}
	return o.m
}

// queueEndNotices gives an Ended notice to each player who is not watching as the game ends. A player who ran out of
// time always counts as not watching.
func (m Match) queueEndNotices(now time.Time) Match {
	watches := watchesBoard
	if m.Clock.Duration() < time.Hour {
		watches = watchesLive
	}
	for i := range m.Seats {
		seat := &m.Seats[i]
		seat.Pending = NoNotice
		absent := now.Sub(seat.Seen) > watches || m.Ending == TimedOut && m.EndedBy == mancala.Side(i)
		if absent && m.canNotify(mancala.Side(i)) {
			seat.Pending = Ended
		}
	}
	return m
}

// canNotify reports whether the player on a side wants notices and can be sent them. Games against the computer have
// none.
//
// Like the other helpers of DueAt it takes a pointer, because it runs many times for each move and a Match is large.
func (m *Match) canNotify(side mancala.Side) bool {
	seat := &m.Seats[side]
	reachable := seat.DMs == DMsOn || !m.Display.Muted && !m.Place.Away()
	return reachable && IsPerson(seat.User) && !seat.Quiet && m.Level == 0 && !m.Unposted()
}

// isFor reports whether a notice would go to a side, given whose turn it is.
func (m *Match) isFor(notice Notice, side, turn mancala.Side) bool {
	ofTurn := (notice == Reminder || notice == Warning) && m.Stage == Playing && side == turn
	return (ofTurn || m.Seats[side].Pending == notice) && m.canNotify(side)
}

// Pinged returns the people who are to get a notice in the match's channel.
func (o Outbox) Pinged(notice Notice) []UserID { return o.notified(notice, false) }

// SentDM returns the people who are to get a notice by direct message.
func (o Outbox) SentDM(notice Notice) []UserID { return o.notified(notice, true) }

func (o Outbox) notified(notice Notice, byDM bool) (people []UserID) {
	for side, seat := range o.m.Seats {
		if o.m.isFor(notice, mancala.Side(side), o.m.Position().Turn()) && byDM == (seat.DMs == DMsOn) {
			people = append(people, seat.User)
		}
	}
	return people
}

// noticeDueAt returns when a notice should be sent, or the zero time if it should not. The times within a turn are
// counted back from the deadline, so they move when the deadline does.
func (m *Match) noticeDueAt(notice Notice, turn mancala.Side) time.Time {
	if !m.isFor(notice, mancala.A, turn) && !m.isFor(notice, mancala.B, turn) {
		return time.Time{}
	}
	p, noticed := m.Clock.timing(), m.Display.Noticed
	var at time.Time
	switch challenger := m.Seats[m.Challenger]; {
	case notice == Ended && m.Over():
		at = m.Changed
	case m.Stage != Playing:
	case notice == Accepted && m.Ply() == 0 && m.Changed.Sub(challenger.Seen) > watchesCard:
		at = m.Changed
	case notice == Accepted && turn == m.Challenger: // the challenger seemed to be watching, but has not moved
		at = m.Deadline.Add(min(p.move/3, 5*time.Minute) - p.move)
	case notice == Reminder && p.remindAfter > 0 && noticed == NoNotice:
		at = latest(m.Deadline.Add(p.remindAfter-p.move), m.Seats[turn].Seen.Add(watchesBoard))
	case notice == Warning && p.warnBefore > 0 && noticed != Warning:
		at = m.Deadline.Add(-p.warnBefore)
	}
	return at
}

// byUrgency lists the notices, most urgent first. If several are due, the first is the one to send.
var byUrgency = [...]Notice{Ended, Warning, Accepted, Reminder}

// nextNoticeAt returns when the next notice falls due, or the zero time.
func (m *Match) nextNoticeAt() (at time.Time) {
	turn := m.Game.Position().Turn()
	for _, notice := range byUrgency {
		at = earliest(at, m.noticeDueAt(notice, turn))
	}
	return at
}

// NoticeDue returns the notice to send now, if any.
func (o Outbox) NoticeDue(now time.Time) Notice {
	for _, notice := range byUrgency {
		if reached(o.m.noticeDueAt(notice, o.m.Position().Turn()), now) {
			return notice
		}
	}
	return NoNotice
}

// endNoticeSentTo records who has had the Ended notice, so that a retry for the other player does not repeat it.
func (m Match) endNoticeSentTo(people []UserID) Match {
	for _, u := range people {
		if side, seated := m.SideOf(u); seated && m.Seats[side].Pending == Ended {
			m.Seats[side].Pending = NoNotice
		}
	}
	return m
}

// noticeSent records a notice that was sent, as a message in the channel or as a DM.
// One that tells a player that it is their turn is deleted once that turn is over, or when a newer one replaces it.
func (m Match) noticeSent(done Delivery) Match {
	notice, turn, message, dm := done.Notice, done.NoticeTurn, done.NoticeMessage, done.DM
	for i := range m.Seats {
		if m.Seats[i].Pending == notice {
			m.Seats[i].Pending = NoNotice
		}
	}
	if notice == Ended || notice == Accepted && turn != m.Challenger {
		return m
	}
	d, seat := &m.Display, &m.Seats[turn]
	if m.Over() || m.Stamp() != done.NoticeStamp {
		d.queueDelete(message)
		seat.OldDM = cmp.Or(dm, seat.OldDM)
		return m
	}
	d.Noticed, seat.Pending = notice, NoNotice
	if notice == Accepted { // it has told them that it is their turn
		d.Noticed = Reminder
	}
	if message != 0 && message != d.Notice {
		d.queueDelete(d.Notice)
		d.Notice = message
	}
	if dm != 0 {
		seat.replaceDM(dm)
	}
	return m
}

// withdrawNotice lists the notice about the present turn for deletion, so that a new one can be sent.
func (m *Match) withdrawNotice() {
	m.Display.queueDelete(m.Display.Notice)
	m.Display.Notice, m.Display.Noticed = 0, NoNotice
	m.Seats[mancala.A].replaceDM(0)
	m.Seats[mancala.B].replaceDM(0)
}

// replaceDM makes a message, or 0 for none, the DM about the seat's turn, and lists the one before for deletion.
func (s *Seat) replaceDM(message MessageID) {
	if message != s.DM {
		s.DM, s.OldDM = message, cmp.Or(s.DM, s.OldDM)
	}
}
