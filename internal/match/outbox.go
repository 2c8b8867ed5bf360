package match

import (
	"slices"
	"time"

	"mancalabot/mancala"
)

// ReplyTime is how long the bot waits to learn that its reply to an interaction has arrived. After that it assumes
// that the reply was lost, and redraws the board or card.
const ReplyTime = 10 * time.Second

// Outbox has the steps for the work that the bot has yet to do in a match's channel: redrawing the board, sending
// notices and deleting old messages. That work is stored in [Display].
type Outbox struct{ m Match }

// Outbox returns the match's outbox. Each of its steps returns the whole match.
func (m Match) Outbox() Outbox { return Outbox{m} }

// ShownIn records that a message shows the match. The newest such message is the board, and older ones are listed for
// deletion.
func (o Outbox) ShownIn(message MessageID) Match {
	m := o.m
	d := &m.Display
	if message != d.Message {
		d.queueDelete(min(message, d.Message))
	}
	if d.Message == 0 && m.ComputerToMove() {
		m.ThinkAt = m.Changed.Add(thinkPause)
	}
	d.Message = max(message, d.Message)
	return m
}

// Acted records the interaction that caused a step. The channel is evidently working, so earlier failed deliveries are
// forgotten.
func (o Outbox) Acted(act Act, now time.Time) Match {
	m := o.SeenBy(act.User, now).Located(act)
	m.LastAct = act.ID
	if m.Display.Missed || m.Display.Redraw {
		m.restartUnseenTurn(now)
	}
	m.Display.Retry, m.Display.Missed = Retry{}, false
	if act.Message != 0 {
		return m.Outbox().ShownIn(act.Message)
	}
	if !m.Display.Redraw { // the reply will be a new board: hold any notice until it can link to that
		m.Display.NotBefore = m.Display.ShowBy
	}
	return m
}

// AwaitReply records that a reply is about to show the match. Unless [Outbox.Shown] confirms that within [ReplyTime],
// the board is redrawn.
func (o Outbox) AwaitReply(now time.Time) Match {
	o.m.Display.ShowBy = now.Add(ReplyTime)
	return o.m
}

// Shown records that the board now shows an edition. It does nothing if that edition is no longer the newest.
func (o Outbox) Shown(edition int) Match {
	m := o.m
	if d := &m.Display; edition == d.Edition {
		if d.NotBefore.Equal(d.ShowBy) { // Acted held the outbox back for this reply
			d.NotBefore = time.Time{}
		}
		d.ShowBy, d.Unseen, d.Missed = time.Time{}, false, false
	}
	return m
}

// CatchUp records that a reply is about to show a change that the bot has not been able to show so far.
// If the turn has not been seen yet, its clock starts now.
func (o Outbox) CatchUp(now time.Time) Match {
	m := o.m
	if !m.Display.Missed && !m.Display.Redraw {
		return m
	}
	m.Display.Missed = false
	m.restartUnseenTurn(now)
	return m.Outbox().AwaitReply(now)
}

// restartUnseenTurn gives the player to move their full time from now, if their turn has not been shown yet.
func (m *Match) restartUnseenTurn(now time.Time) {
	if m.Display.Unseen {
		m.Deadline = latest(m.Deadline, m.deadline(now))
	}
}

// outboxAt returns when there is something to deliver, or the zero time.
func (m *Match) outboxAt() time.Time {
	at := earliest(m.nextNoticeAt(), m.Display.ShowBy)
	if m.Display.Redraw || len(m.Display.ToDelete) > 0 || m.Seats[0].OldDM != 0 || m.Seats[1].OldDM != 0 {
		at = m.Changed
	}
	if at.IsZero() {
		return at
	}
	return latest(at, m.Display.NotBefore)
}

// Claim reserves the delivery for the caller, if one is due.
func (o Outbox) Claim(now time.Time) (claimed Match, ok bool) {
	m := o.m
	if !reached(m.outboxAt(), now) {
		return m, false
	}
	m.awaitRedraw(now)
	m.Display.Claim(now)
	return m, true
}

// awaitRedraw turns a reply that was not confirmed in time into a redraw. If the board needs one, an unseen turn's
// clock starts again.
func (m *Match) awaitRedraw(now time.Time) {
	if d := &m.Display; d.Redraw || reached(d.ShowBy, now) {
		d.Redraw, d.ShowBy = true, time.Time{}
		m.restartUnseenTurn(now)
	}
}

// Postpone puts off a delivery that is due, when the bot is too busy for it. That does not count as a try.
//
// A redraw waits 2 to 10 seconds, since a player may be waiting for it. The delay varies with the match's id, to
// spread the load. A notice or a deletion waits until the time that joinQueue returns.
func (o Outbox) Postpone(now time.Time, joinQueue func(now time.Time) time.Time) (postponed Match, ok bool) {
	m := o.m
	if !reached(m.outboxAt(), now) {
		return m, false
	}
	m.awaitRedraw(now)
	const least, spread = 2 * time.Second, 8 * time.Second
	if d := &m.Display; d.Redraw || !d.ShowBy.IsZero() {
		d.NotBefore = now.Add(least + time.Duration(uint64(m.ID)%997*uint64(spread)/997).Truncate(time.Millisecond))
	} else {
		d.NotBefore = joinQueue(now)
	}
	return m, true
}

// Delivery reports how one try at a match's outbox went. Work that the bot has given up on counts as done.
type Delivery struct {
	Drawn   int         // the edition that the board was redrawn with, or 0
	Missed  int         // the edition that cannot be shown until the next interaction, or 0
	Posted  MessageID   // the new board, if the old one could not be edited
	Removed []MessageID // the messages that were deleted
	Failed  bool        // some of the work must be tried again

	Notice        Notice       // the notice that was sent, if any
	NoticeStamp   int          // the match's stamp then
	NoticeTurn    mancala.Side // whose turn it was
	NoticeMessage MessageID    // the notice's message in the channel
	Muted         bool         // Discord refused to post the notice
	Told          []UserID     // the players who have had the notice, even if the other player's failed
	DM            MessageID    // the notice, if it went by DM
}

// Delivered takes the finished work out of the outbox, and schedules another try if some failed. Moves may have been
// made since the claim, and the work that they added stays.
func (o Outbox) Delivered(done Delivery, now time.Time) Match {
	m := o.Shown(done.Drawn)
	d := &m.Display
	if done.Drawn == d.Edition || done.Missed == d.Edition {
		d.Redraw, d.Missed = false, done.Missed == d.Edition
	}
	d.ToDelete = slices.DeleteFunc(slices.Clone(d.ToDelete), func(id MessageID) bool { return slices.Contains(done.Removed, id) })
	if len(d.ToDelete) == 0 {
		d.ToDelete = nil
	}
	for i, seat := range m.Seats {
		if slices.Contains(done.Removed, seat.OldDM) {
			m.Seats[i].OldDM = 0
		}
	}
	d.Done(done.Failed, now)
	if done.Failed && d.Redraw && m.Stage == Playing && !m.Deadline.IsZero() {
		// Nobody loses on time for a move that they could not see.
		m.Deadline = latest(m.Deadline, d.NotBefore.Add(time.Minute))
	}
	d.Muted = d.Muted || done.Muted
	m = m.endNoticeSentTo(done.Told)
	if done.Notice != NoNotice {
		m = m.noticeSent(done)
	}
	if done.Posted != 0 {
		return m.Outbox().ShownIn(done.Posted)
	}
	return m
}

// Display records which messages show a match, and the work that is needed to bring them up to date. [Outbox] has the
// steps that change it.
type Display struct {
	// Message is the challenge card or the board. The bot edits it as the match goes on.
	Message MessageID `json:"message,omitempty"`
	// Edition is a version number for the board. It goes up with each change that players can see.
	Edition int `json:"edition"`

	// Redraw is set while Message is known to be out of date.
	Redraw bool `json:"redraw,omitempty"`
	// ShowBy is when the reply to the last step should have been confirmed, and is zero once it has been. If that time
	// passes, the reply hung or its process was killed, and the board is redrawn.
	ShowBy time.Time `json:"show_by,omitzero"`
	// Unseen is set until the present turn is known to have been shown.
	Unseen bool `json:"unseen,omitempty"`
	// Missed is set while Message is out of date and the bot has given up on editing or replacing it, whatever the
	// cause. The next interaction shows the change. If the clock runs out first, an Unseen turn ends with no result.
	Missed bool `json:"missed,omitempty"`
	// ToDelete lists messages to delete.
	ToDelete []MessageID `json:"litter,omitempty"`
	// Noticed is the last Reminder or Warning sent in this turn, and Notice is its message.
	Noticed Notice    `json:"noticed,omitempty"`
	Notice  MessageID `json:"notice,omitempty"`
	// Muted is set while the bot may not post in the channel, as far as it knows.
	Muted bool `json:"muted,omitempty"`

	Retry
}

// Superseded reports whether a newer message has replaced this one as the board.
func (m Match) Superseded(message MessageID) bool { return message < m.Display.Message }

// queueDelete lists a message for deletion.
func (d *Display) queueDelete(message MessageID) {
	if message != 0 && !slices.Contains(d.ToDelete, message) {
		d.ToDelete = append(slices.Clip(d.ToDelete), message)
	}
}

// Stale marks the board for redrawing from the outbox. Use it after a change that no reply will show, such as a loss
// on time.
func (m Match) Stale() Match {
	m.Display.Redraw = true
	m.Display.Schedule(time.Time{})
	return m
}
