package match

import (
	"slices"
	"time"
)

// ReplyTime is how long the reply to a step has to be confirmed, before the board is redrawn without it.
const ReplyTime = 10 * time.Second

// Outbox is a match as its channel sees it: the redraws, notices and deletions that are owed there.
type Outbox struct{ m Match }

// Outbox returns that view. Its steps return the whole match.
func (m Match) Outbox() Outbox { return Outbox{m} }

// ShownIn notes that a message shows the match. The newest one is the board, and any other is to be deleted.
func (o Outbox) ShownIn(message MessageID) Match {
	m := o.m
	d := &m.Display
	if message != d.Message {
		d.discard(min(message, d.Message))
	}
	if d.Message == 0 && m.ComputerToMove() {
		m.ThinkAt = m.Changed.Add(thinkPause)
	}
	d.Message = max(message, d.Message)
	return m
}

// Acted notes the interaction behind a step. It is a sign of life, so the outbox gets a fresh start.
func (o Outbox) Acted(act Act, now time.Time) Match {
	m := o.SeenBy(act.User, now).Located(act)
	m.LastAct = act.ID
	m.Display.Retry, m.Display.Missed = Retry{}, false
	if act.Message != 0 {
		return m.Outbox().ShownIn(act.Message)
	}
	if !m.Display.Redraw { // the reply is a new board, which a notice should link to
		m.Display.NotBefore = m.Display.ShowBy
	}
	return m
}

// AwaitReply has the board redrawn soon, unless [Outbox.Shown] comes first.
func (o Outbox) AwaitReply(now time.Time) Match {
	o.m.Display.ShowBy = now.Add(ReplyTime)
	return o.m
}

// Shown notes that an edition has reached the board.
func (o Outbox) Shown(edition int) Match {
	m := o.m
	if d := &m.Display; edition == d.Edition {
		if d.NotBefore.Equal(d.ShowBy) {
			d.NotBefore = time.Time{}
		}
		d.ShowBy, d.Unseen, d.Missed = time.Time{}, false, false
	}
	return m
}

// CatchUp notes that a reply is about to show what the board has missed. A turn's clock starts when it is shown.
func (o Outbox) CatchUp(now time.Time) Match {
	m := o.m
	if !m.Display.Missed {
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
	at := earliest(m.noticeAt(), m.Display.ShowBy)
	if m.Display.Redraw || len(m.Display.ToDelete) > 0 {
		at = m.Changed
	}
	if at.IsZero() {
		return at
	}
	return latest(at, m.Display.NotBefore)
}

// Claim reserves what is due for the caller, until the time for another try.
func (o Outbox) Claim(now time.Time) (claimed Match, ok bool) {
	m := o.m
	if !reached(m.outboxAt(), now) {
		return m, false
	}
	d := &m.Display
	if d.Redraw || reached(d.ShowBy, now) {
		d.Redraw, d.ShowBy = true, time.Time{}
		m.restartUnseenTurn(now)
	}
	d.Claim(now)
	return m, true
}

// Postpone puts off a delivery that is due, when the bot is too busy for it. That does not count as a try.
//
// A notice or a deletion waits until the time that joinQueue returns, however late. A player may be waiting for a
// redraw, so that comes back in 2 to 10 seconds: the match's id decides, so that they do not all come back together.
func (o Outbox) Postpone(now time.Time, joinQueue func(now time.Time) time.Time) (postponed Match, ok bool) {
	m := o.m
	if !reached(m.outboxAt(), now) {
		return m, false
	}
	const least, spread = 2 * time.Second, 8 * time.Second
	if d := &m.Display; d.Redraw || !d.ShowBy.IsZero() {
		d.NotBefore = now.Add(least + time.Duration(uint64(m.ID)%997*uint64(spread)/997).Truncate(time.Millisecond))
	} else {
		d.NotBefore = joinQueue(now)
	}
	return m, true
}

// Delivery is what the holder of a claim got done, or gave up on.
type Delivery struct {
	Drawn   int         // the edition that is no longer owed, or 0
	Missed  int         // the edition that must wait for the next interaction, or 0
	Posted  MessageID   // a board that replaces one that could not be edited
	Removed []MessageID // from ToDelete
	Failed  bool        // something is left to try again

	Notice        Notice // one that is no longer owed
	NoticePly     int    // when it was sent
	NoticeMessage MessageID
	Muted         bool     // the notice was refused
	Told          []UserID // those whom a DM has reached, if Notice is still owed to another
}

// Delivered strikes off what was done. The match may have moved on since the claim.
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
	d.Done(done.Failed, now)
	if done.Failed && d.Redraw && m.Stage == Playing && !m.Deadline.IsZero() {
		// Nobody loses on time for a move that they could not see.
		m.Deadline = latest(m.Deadline, d.NotBefore.Add(time.Minute))
	}
	d.Muted = d.Muted || done.Muted
	m = m.told(done.Told)
	if done.Notice != NoNotice {
		m = m.noticed(done.Notice, done.NoticePly, done.NoticeMessage)
	}
	if done.Posted != 0 {
		return m.Outbox().ShownIn(done.Posted)
	}
	return m
}

// Display is what the match has in its channel, and the work owed to keep that true. [Outbox] has the steps.
type Display struct {
	// Message is the card or board that is updated in place.
	Message MessageID `json:"message,omitempty"`
	// Edition counts the changes that players can see.
	Edition int `json:"edition"`

	// Redraw is set while Message is known to be behind.
	Redraw bool `json:"redraw,omitempty"`
	// ShowBy is set until the reply to the last step is known to have arrived. If it passes, the reply
	// hung or its process was killed.
	ShowBy time.Time `json:"show_by,omitzero"`
	// Unseen is set until the present turn is known to have been shown.
	Unseen bool `json:"unseen,omitempty"`
	// Missed is set while Message is behind and out of reach, away from servers. Nothing is due until someone acts.
	Missed bool `json:"missed,omitempty"`
	// ToDelete lists messages to delete.
	ToDelete []MessageID `json:"litter,omitempty"`
	// Noticed is the last notice of this turn, and Notice its message.
	Noticed Notice    `json:"noticed,omitempty"`
	Notice  MessageID `json:"notice,omitempty"`
	// Muted is set while the bot may not post in the channel, as far as it knows.
	Muted bool `json:"muted,omitempty"`

	Retry
}

// Superseded reports whether the match has moved on from a message to a newer one.
func (m Match) Superseded(message MessageID) bool { return message < m.Display.Message }

// discard lists a message for deletion.
func (d *Display) discard(message MessageID) {
	if message != 0 && !slices.Contains(d.ToDelete, message) {
		d.ToDelete = append(slices.Clip(d.ToDelete), message)
	}
}

// Stale marks the board for redrawing, after a change that no reply will show on it.
func (m Match) Stale() Match {
	m.Display.Redraw = true
	m.Display.Schedule(time.Time{})
	return m
}
