package match

import "time"

const (
	// claimTime is how long one process has to itself for a delivery. If it is killed, another takes over after that.
	claimTime = 20 * time.Second

	// A failed delivery is tried again after firstRetry. The pause doubles every few tries, up to lastRetry.
	firstRetry, lastRetry = 5 * time.Second, 5 * time.Minute
	triesPerDoubling      = 6
	// maxTries is how often a delivery is tried before the bot gives up. That takes an hour and a half.
	maxTries = 48
)

// RetryAfter returns the pause after a delivery has failed so many times.
func RetryAfter(tries int) time.Duration {
	return min(firstRetry<<(min(tries, maxTries)/triesPerDoubling), lastRetry)
}

// Retry decides when a record's outbox may next be delivered. Matches and tournaments both embed it.
// It is stored with the record, so only one process delivers at a time, and a restart keeps the pauses.
type Retry struct {
	// NotBefore is the earliest time for the next try. The zero time means at once.
	NotBefore time.Time `json:"not_before,omitzero"`
	// Tries counts the tries begun since the last one that succeeded.
	Tries int `json:"tries,omitempty"`
}

// Claim begins a try, and keeps other processes from beginning one for the next 20 seconds.
func (r *Retry) Claim(now time.Time) {
	r.NotBefore = now.Add(claimTime)
	r.Tries++
}

// Done ends a try. After a failure the next one waits, and otherwise the count starts again.
func (r *Retry) Done(failed bool, now time.Time) {
	if failed {
		r.NotBefore = now.Add(RetryAfter(r.Tries))
	} else {
		*r = Retry{}
	}
}

// Schedule sets the time of the first try. It does not cut short a claim, or the pause after a failure.
func (r *Retry) Schedule(at time.Time) {
	if r.Tries == 0 {
		r.NotBefore = at
	}
}

// LastTry reports whether the bot should give up if the try just claimed fails.
func (r Retry) LastTry() bool { return r.Tries >= maxTries }
