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
	// NotBefore holds the work back while a reply or a process is at it, and after a failure.
	NotBefore time.Time `json:"not_before,omitzero"`
	Tries     int       `json:"tries,omitempty"`
}

func (c Card) owed() bool { return c.Redraw || c.Announce }

func (t Tournament) cardAt() time.Time {
	if t.Card.NotBefore.IsZero() {
		return t.Changed
	}
	return t.Card.NotBefore
}

// Stale marks the card for redrawing, which also replaces a deleted one.
func (t Tournament) Stale() Tournament {
	t.Card.Edition++
	t.Card.Redraw = true
	return t
}

// AwaitReply leaves a reply the time to show the card.
func (t Tournament) AwaitReply(now time.Time) Tournament {
	if t.Card.Tries == 0 {
		t.Card.NotBefore = now.Add(match.ReplyTime)
	}
	return t
}

// Shown notes that an edition has reached a message. The newest message is the card. An edition
// that is behind may have landed on top of a later one, so then the card is drawn again.
func (t Tournament) Shown(message match.MessageID, edition int) Tournament {
	if t.Card.Message = max(t.Card.Message, message); t.Card.Tries == 0 {
		t.Card.NotBefore = time.Time{}
	}
	if edition != t.Card.Edition || message != t.Card.Message {
		return t.Stale()
	}
	t.Card.Redraw = false
	return t
}

// Claim reserves what is owed for the caller, or fails with [match.ErrNoChange].
func (t Tournament) Claim(now time.Time) (Tournament, error) {
	if !t.Card.owed() || now.Before(t.cardAt()) {
		return t, match.ErrNoChange
	}
	t.Card.NotBefore = now.Add(match.OutboxClaim)
	t.Card.Tries++
	return t, nil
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
	if done.Failed {
		t.Card.NotBefore = now.Add(match.RetryAfter(t.Card.Tries))
	} else {
		t.Card.NotBefore, t.Card.Tries = time.Time{}, 0
	}
	return t
}
