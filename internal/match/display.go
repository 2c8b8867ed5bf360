package match

import (
	"slices"
	"time"
)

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
	// ToDelete lists messages to delete.
	ToDelete []MessageID `json:"litter,omitempty"`
	// Noticed is the last notice of this turn, and Notice its message.
	Noticed Notice    `json:"noticed,omitempty"`
	Notice  MessageID `json:"notice,omitempty"`
	// Muted is set while the bot may not post in the channel, as far as it knows.
	Muted bool `json:"muted,omitempty"`

	// NotBefore holds the outbox back while one process delivers it, and after a failure.
	NotBefore time.Time `json:"not_before,omitzero"`
	Tries     int       `json:"tries,omitempty"`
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
	if m.Display.Redraw = true; m.Display.Tries == 0 {
		m.Display.NotBefore = time.Time{}
	}
	return m
}

// LastTry reports whether the delivery just claimed should be dropped if it fails.
func (d *Display) LastTry() bool { return d.Tries >= maxTries }
