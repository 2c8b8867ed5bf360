package match

import (
	"slices"
	"time"
)

const (
	// replyTime is how long the reply to a step has to be confirmed, before the board is redrawn without it.
	replyTime = 10 * time.Second
	// errandClaim is how long a process holds a match's errands, and so the longest that a kill delays them.
	errandClaim = 20 * time.Second

	// An errand that fails is tried again after firstRetry. The pause doubles every few tries, up to lastRetry.
	// After maxTries, which take an hour and a half, it is dropped: the next click repairs the board anyway.
	firstRetry, lastRetry = 5 * time.Second, 5 * time.Minute
	triesPerDoubling      = 6
	maxTries              = 48
)

// Display is what the match has in its channel, and the errands that keep that true.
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
	// ToDelete lists messages to delete.
	ToDelete []MessageID `json:"litter,omitempty"`
	// Noticed is the last notice of this turn, and Notice its message.
	Noticed Notice    `json:"noticed,omitempty"`
	Notice  MessageID `json:"notice,omitempty"`
	// Muted is set while the bot may not post in the channel, as far as it knows.
	Muted bool `json:"muted,omitempty"`

	// NotBefore holds errands back while one process runs them, and after a failure.
	NotBefore time.Time `json:"not_before,omitzero"`
	Tries     int       `json:"tries,omitempty"`
}

// Superseded reports whether the match has moved on from a message to a newer one.
func (m Match) Superseded(message MessageID) bool { return message < m.Display.Message }

// ShownIn notes that a message shows the match. The newest one is the board, and any other is litter.
func (m Match) ShownIn(message MessageID) Match {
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

// discard makes a message litter.
func (d *Display) discard(message MessageID) {
	if message != 0 && !slices.Contains(d.ToDelete, message) {
		d.ToDelete = append(slices.Clip(d.ToDelete), message)
	}
}

// Stale marks the board for redrawing, after a change that no reply will show on it.
func (m Match) Stale() Match {
	if m.Display.Redraw = true; m.Display.Tries == 0 {
		m.Display.NotBefore = time.Time{}
	}
	return m
}

// Acted notes the interaction behind a step. It is a sign of life, so errands get a fresh start.
func (m Match) Acted(act Act, now time.Time) Match {
	m.LastAct = act.ID
	m = m.SeenBy(act.User, now)
	m.Display.NotBefore, m.Display.Tries, m.Display.Muted = time.Time{}, 0, act.Muted
	if act.Message != 0 {
		return m.ShownIn(act.Message)
	}
	if !m.Display.Redraw { // the reply is a new board, which a notice should link to
		m.Display.NotBefore = m.Display.ShowBy
	}
	return m
}

// AwaitReply has the board redrawn soon, unless [Match.Shown] comes first.
func (m Match) AwaitReply(now time.Time) Match {
	m.Display.ShowBy = now.Add(replyTime)
	return m
}

// Shown notes that an edition has reached the board.
func (m Match) Shown(edition int) Match {
	if d := &m.Display; edition == d.Edition {
		if d.NotBefore.Equal(d.ShowBy) {
			d.NotBefore = time.Time{}
		}
		d.ShowBy, d.Unseen = time.Time{}, false
	}
	return m
}

// errandsAt returns when there are errands to run, or the zero time.
func (m *Match) errandsAt() time.Time {
	at := earliest(m.noticeAt(), m.Display.ShowBy)
	if m.Display.Redraw || len(m.Display.ToDelete) > 0 {
		at = m.Changed
	}
	if at.IsZero() {
		return at
	}
	return latest(at, m.Display.NotBefore)
}

// ClaimErrands reserves the errands that are due for the caller, until the time for another try.
func (m Match) ClaimErrands(now time.Time) (claimed Match, ok bool) {
	if !reached(m.errandsAt(), now) {
		return m, false
	}
	d := &m.Display
	if d.Redraw || reached(d.ShowBy, now) {
		d.Redraw, d.ShowBy = true, time.Time{}
		if d.Unseen { // a clock starts when its turn is shown
			m.Deadline = latest(m.Deadline, m.deadline(now))
		}
	}
	d.NotBefore = now.Add(errandClaim)
	d.Tries++
	return m, true
}

// PutOffErrands leaves errands that are due for a little later, at no cost in tries. The matches of a
// backlog come back at different times.
func (m Match) PutOffErrands(now time.Time) (later Match, ok bool) {
	if !reached(m.errandsAt(), now) {
		return m, false
	}
	const least, spread = 2 * time.Second, 8 * time.Second
	m.Display.NotBefore = now.Add(least + time.Duration(uint64(m.ID)%997*uint64(spread)/997).Truncate(time.Millisecond))
	return m, true
}

// LastTry reports whether the errands just claimed should be dropped if they fail.
func (m Match) LastTry() bool { return m.Display.Tries >= maxTries }

// Errands is what a run of errands got done, or gave up on.
type Errands struct {
	Drawn   int         // the edition that is no longer owed, or 0
	Posted  MessageID   // a board that replaces one that could not be edited
	Removed []MessageID // litter
	Failed  bool        // something is left to try again

	Notice        Notice // one that is no longer owed
	NoticePly     int    // when it was sent
	NoticeMessage MessageID
	Muted         bool // the notice was refused
}

// Ran strikes off errands. The match may have moved on since they were claimed.
func (m Match) Ran(done Errands, now time.Time) Match {
	m = m.Shown(done.Drawn)
	d := &m.Display
	if done.Drawn == d.Edition {
		d.Redraw = false
	}
	d.ToDelete = slices.DeleteFunc(slices.Clone(d.ToDelete), func(id MessageID) bool { return slices.Contains(done.Removed, id) })
	if len(d.ToDelete) == 0 {
		d.ToDelete = nil
	}
	if done.Failed {
		d.NotBefore = now.Add(min(firstRetry<<(min(d.Tries, maxTries)/triesPerDoubling), lastRetry))
	} else {
		d.NotBefore, d.Tries = time.Time{}, 0
	}
	if done.Failed && d.Redraw && m.Stage == Playing && !m.Deadline.IsZero() {
		// Nobody loses on time for a move that they could not see.
		m.Deadline = latest(m.Deadline, d.NotBefore.Add(time.Minute))
	}
	d.Muted = d.Muted || done.Muted
	if done.Notice != NoNotice {
		m = m.noticed(done.Notice, done.NoticePly, done.NoticeMessage)
	}
	if done.Posted != 0 {
		return m.ShownIn(done.Posted)
	}
	return m
}
