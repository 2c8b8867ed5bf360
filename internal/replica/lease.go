package replica

import (
	"errors"
	"time"
)

// leaseTime is how long a lease lasts unless it is renewed. If its holder dies, another replica can take it after
// that.
const leaseTime = time.Minute

// Lease records which replica may upload the bot's emoji. There is only one.
type Lease struct {
	Revision uint64    `json:"revision"`
	Holder   string    `json:"holder,omitempty"`
	Until    time.Time `json:"until,omitzero"`
}

// Claim gives the lease to a replica if it has run out. If the replica already holds it and it is half over, it is
// renewed.
func (l Lease) Claim(replica string, now time.Time) Lease {
	if left := l.Until.Sub(now); left <= 0 || l.Holder == replica && left < leaseTime/2 {
		l.Holder, l.Until = replica, now.Add(leaseTime)
	}
	return l
}

// Validate reports what is wrong with a record that came from outside the process.
func (l Lease) Validate() error {
	if (l.Holder == "") != l.Until.IsZero() {
		return errors.New("a lease needs both a holder and an end, or neither")
	}
	return nil
}

// Format1Lease is the lease as storage format 1 kept it, inside the Uptime record. The bot does not use it. It exists
// so that such a record imports and exports unchanged, and the next [Uptime.Pulse] clears it.
type Format1Lease struct {
	Uploader     string    `json:"uploader,omitempty"`
	UploadsUntil time.Time `json:"uploads_until,omitzero"`
}
