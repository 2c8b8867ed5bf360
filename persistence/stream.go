package persistence

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
)

var (
	// ErrNotEmpty refuses a load into a store that holds something.
	ErrNotEmpty = errors.New("the database is not empty")
	// ErrDuplicate refuses a record that a load has already been given.
	ErrDuplicate = errors.New("this record appears twice")
)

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
	var set []reflect.Value
	for _, field := range reflect.ValueOf(r).Fields() {
		if !field.IsNil() {
			set = append(set, field)
		}
	}
	if len(set) != 1 {
		return errors.New("a record is of exactly one kind, such as server, player or match")
	}
	if err := set[0].Interface().(interface{ Validate() error }).Validate(); err != nil {
		return err
	}
	if revision := set[0].Elem().FieldByName("Revision").Uint(); revision == 0 || revision >= 1<<62 { // so that every database can count on from it
		return fmt.Errorf("a stored record cannot have revision %d", revision)
	}
	return nil
}
