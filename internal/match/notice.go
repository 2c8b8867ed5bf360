package match

import "time"

// Notice is a new message that tells the mover of their turn, since edits notify nobody.
type Notice string

// A turn has at most one of each, in this order.
const (
	NoNotice Notice = ""
	Reminder Notice = "reminder"
	Warning  Notice = "warning"
)

// noticeTimes returns when the notices still owed for this turn fall due. They are counted back from
// the deadline, so that they move with it.
func (m Match) noticeTimes() (reminder, warning time.Time) {
	if m.Stage != Playing || m.Has(Computer) || m.Display.Muted || m.Seats[m.Position().Turn()].Quiet {
		return reminder, warning
	}
	p := m.Clock.pace()
	if p.remindAfter > 0 && m.Display.Noticed == NoNotice {
		reminder = m.Deadline.Add(p.remindAfter - p.move)
	}
	if p.warnBefore > 0 && m.Display.Noticed != Warning {
		warning = m.Deadline.Add(-p.warnBefore)
	}
	return reminder, warning
}

// NoticeDue returns the notice to send now, if any.
func (m Match) NoticeDue(now time.Time) Notice {
	switch reminder, warning := m.noticeTimes(); {
	case reached(warning, now):
		return Warning
	case reached(reminder, now):
		return Reminder
	}
	return NoNotice
}

// noticed records a notice that was sent at the given ply. One that a move has overtaken is litter at once.
func (m Match) noticed(notice Notice, ply int, message MessageID) Match {
	d := &m.Display
	if m.Over() || m.Ply() != ply {
		d.discard(message)
		return m
	}
	d.Noticed = notice
	if message != 0 && message != d.Notice {
		d.discard(d.Notice)
		d.Notice = message
	}
	return m
}
