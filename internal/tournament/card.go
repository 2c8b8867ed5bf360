package tournament

import (
	"time"

	"mancalabot/internal/match"
)

// Card is the tournament's message, and the work that is owed to its channel.
type Card struct {
	Message match.MessageID `json:"message,omitempty"`
	// Edition counts the changes that players can see, and Redraw is set until the last is known to be shown.
	Edition int  `json:"edition"`
	Redraw  bool `json:"redraw,omitempty"`
	// Announce is set until the end has been announced.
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

// Stale marks the card for redrawing, which also replaces a deleted one.
func (t Tournament) Stale() Tournament {
	t.Card.Edition++
	t.Card.Redraw = true
	return t
}

// AwaitReply leaves a reply the time to show the card.
func (t Tournament) AwaitReply(now time.Time) Tournament {
	t.Card.Schedule(now.Add(match.ReplyTime))
	return t
}

// Shown notes that an edition has reached a message. The newest message is the card. An edition
// that is behind may have landed on top of a later one, so then the card is drawn again.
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

// Delivery is what the holder of a claim got done, or gave up on.
type Delivery struct {
	Drawn     int             // the edition that is no longer owed, or 0
	Message   match.MessageID // that shows it
	Announced bool
	Failed    bool // something is left to try again
}

// Delivered strikes off what was done. The tournament may have moved on since the claim.
func (t Tournament) Delivered(done Delivery, now time.Time) Tournament {
	if done.Drawn != 0 {
		t = t.Shown(done.Message, done.Drawn)
	}
	t.Card.Announce = t.Card.Announce && !done.Announced
	t.Card.Done(done.Failed, now)
	return t
}
