package replica

import (
	"errors"
	"time"
)

// leaseTime is how long a replica that dies keeps the others from uploading emoji.
const leaseTime = time.Minute

// Lease is the one record of which replica may upload emoji.
type Lease struct {
	Revision uint64    `json:"revision"`
	Holder   string    `json:"holder,omitempty"`
	Until    time.Time `json:"until,omitzero"`
}

// Claim takes a lease that has run out, and renews the replica's own once it is half over.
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

// Format1Lease is the lease as format 1 kept it, inside the uptime. Nothing acts on it: it is there so
// that such a record imports and exports unchanged, and the next pulse drops it.
type Format1Lease struct {
	Uploader     string    `json:"uploader,omitempty"`
	UploadsUntil time.Time `json:"uploads_until,omitzero"`
}
