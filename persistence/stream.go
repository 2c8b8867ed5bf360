package persistence

import (
	"errors"
	"fmt"
	"iter"

	"mancalabot/internal/match"
)

var (
	// ErrNotEmpty refuses a load into a store that holds something.
	ErrNotEmpty = errors.New("the database is not empty")
	// ErrDuplicate refuses a record that a load has already been given.
	ErrDuplicate = errors.New("this record appears twice")
)

// Record is a record of any kind: exactly one field is set. Its JSON form is a line of an export.
type Record struct {
	Uptime  *match.Uptime  `json:"uptime,omitempty"`
	Server  *match.Server  `json:"server,omitempty"`
	Profile *match.Profile `json:"profile,omitempty"`
	Player  *match.Player  `json:"player,omitempty"`
	Match   *match.Match   `json:"match,omitempty"`
}

// Stream yields records, or an error in the place of one.
type Stream = iter.Seq2[Record, error]

// RecordError is why a load refused a record: it is invalid, ErrDuplicate or a SeatTakenError.
type RecordError struct {
	Index int // in the stream, from 0
	Err   error
}

func (e RecordError) Error() string { return fmt.Sprintf("record %d: %v", e.Index+1, e.Err) }
func (e RecordError) Unwrap() error { return e.Err }

// Validate reports what would keep a record from being loaded into any store.
func (r Record) Validate() error {
	var (
		kinds    int
		revision uint64
		err      error
	)
	if r.Uptime != nil {
		kinds, revision, err = kinds+1, r.Uptime.Revision, r.Uptime.Validate()
	}
	if r.Server != nil {
		kinds, revision, err = kinds+1, r.Server.Revision, r.Server.Validate()
	}
	if r.Profile != nil {
		kinds, revision, err = kinds+1, r.Profile.Revision, r.Profile.Validate()
	}
	if r.Player != nil {
		kinds, revision, err = kinds+1, r.Player.Revision, r.Player.Validate()
	}
	if r.Match != nil {
		kinds, revision, err = kinds+1, r.Match.Revision, r.Match.Validate()
	}
	switch {
	case kinds != 1:
		return errors.New("a record is exactly one of uptime, server, profile, player and match")
	case err == nil && (revision == 0 || revision >= 1<<62): // so that every database can count on from it
		return fmt.Errorf("a stored record cannot have revision %d", revision)
	}
	return err
}
