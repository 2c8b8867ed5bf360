package tournament

import (
	"time"

	"mancalabot/internal/match"
)

// Card records the message that shows a tournament, and the work that the bot has yet to do in its channel.
type Card struct {
	Message match.MessageID `json:"message,omitempty"`
	// Edition counts the changes that players can see. Redraw is set until the newest edition is known to be shown.
	Edition int  `json:"edition"`
	Redraw  bool `json:"redraw,omitempty"`
	// Announce is set from the end of the tournament until the message that announces it has been posted.
	Announce bool `json:"announce,omitempty"`
	match.Retry
}

// outboxAt returns when there is something to deliver, or the zero time if there is nothing.
func (t Tournament) outboxAt() time.Time {
	if !t.Card.Redraw && !t.Card.Announce {
		return time.Time{}
	}
	if t.Card.NotBefore.IsZero() {
		return t.Changed
	}
	return t.Card.NotBefore
}

// Link returns the address of the card, or of its channel if it has not been posted.
func (t Tournament) Link() string { return match.Link(t.Guild, t.Channel, t.Card.Message) }

// Stale marks the card for redrawing. If the card of a live tournament has been deleted, the redraw posts a new one.
func (t Tournament) Stale() Tournament {
	t.Card.Edition++
	t.Card.Redraw = true
	return t
}

// AwaitReply delays the redraw by [match.ReplyTime], because a reply is about to show the card.
func (t Tournament) AwaitReply(now time.Time) Tournament {
	t.Card.Schedule(now.Add(match.ReplyTime))
	return t
}

// Shown records that a message now shows an edition. The newest such message is the card. An old edition may have
// overwritten a newer one, so in that case the card is redrawn.
func (t Tournament) Shown(message match.MessageID, edition int) Tournament {
	t.Card.Message = max(t.Card.Message, message)
	t.Card.Schedule(time.Time{})
	if edition != t.Card.Edition || message != t.Card.Message {
		return t.Stale()
	}
	t.Card.Redraw = false
	return t
}

// Claim reserves the delivery for the caller, if one is due.
func (t Tournament) Claim(now time.Time) (claimed Tournament, ok bool) {
	if at := t.outboxAt(); at.IsZero() || now.Before(at) {
		return t, false
	}
	t.Card.Claim(now)
	return t, true
}

// Delivery reports how one try at a tournament's outbox went. Work that the bot has given up on counts as done.
type Delivery struct {
	Drawn     int             // the edition that the card was redrawn with, or 0
	Message   match.MessageID // the card, which may be a new one
	Announced bool
	Failed    bool // some of the work must be tried again
}

// Delivered takes the finished work out of the outbox, and schedules another try if some failed. The tournament may
// have changed since the claim, and the work that this added stays.
func (t Tournament) Delivered(done Delivery, now time.Time) Tournament {
	if done.Drawn != 0 {
		t = t.Shown(done.Message, done.Drawn)
	}
	t.Card.Announce = t.Card.Announce && !done.Announced
	t.Card.Done(done.Failed, now)
	return t
}
