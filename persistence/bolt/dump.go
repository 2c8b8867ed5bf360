package bolt

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"go.etcd.io/bbolt"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// maxBadPages ends a walk through a bucket that is little but damage.
const maxBadPages = 1000

// Dump implements [persistence.Store].
func (s *Store) Dump(ctx context.Context) persistence.Stream {
	return s.survey(ctx, false, (*survey).records)
}

// survey is one pass over the whole file.
type survey struct {
	tx    *bbolt.Tx
	done  []migration // those that the file has been through
	emit  func(persistence.Record, error) bool
	ended bool // by the consumer, or by its context

	badPages int
	// onEntries, if set, is given the index entries that each sound record calls for.
	onEntries func(bucket, key, []entry)
	// accounted counts each index's keys that a record calls for. It is nil unless they are being checked.
	accounted map[bucket]int
}

func (s *Store) survey(ctx context.Context, exclusive bool, run func(*survey)) persistence.Stream {
	return func(yield func(persistence.Record, error) bool) {
		tx, err := s.db.Begin(exclusive)
		if err != nil {
			yield(persistence.Record{}, err)
			return
		}
		defer func() { _ = tx.Rollback() }()
		var at version
		if panicked := safely(func() { at, err = readVersion(tx) }); panicked != nil || err != nil {
			yield(persistence.Record{}, cmp.Or(panicked, err))
			return
		}
		run(&survey{tx: tx, done: migrations[:at.migrations], emit: func(r persistence.Record, err error) bool {
			if ctx.Err() != nil {
				yield(persistence.Record{}, ctx.Err())
				return false
			}
			return yield(r, err)
		}})
	}
}

func (v *survey) yield(r persistence.Record, err error) { v.ended = v.ended || !v.emit(r, err) }

// fault is damage other than a record's own.
type fault struct{ error }

func (f fault) Unwrap() []error { return []error{f.error, persistence.ErrDamaged} }

// report yields any damage that err describes.
func (v *survey) report(err error) {
	if err == nil {
		return
	}
	if errors.Is(err, errBadPage) {
		v.badPages++
	}
	v.yield(persistence.Record{}, fault{err})
}

func (v *survey) records() {
	surveyTable(v, uptime, func(u *match.Uptime) persistence.Record { return persistence.Record{Uptime: u} })
	surveyTable(v, servers, func(s *match.Server) persistence.Record { return persistence.Record{Server: s} })
	surveyTable(v, profiles, func(p *match.Profile) persistence.Record { return persistence.Record{Profile: p} })
	surveyTable(v, players, func(p *match.Player) persistence.Record { return persistence.Record{Player: p} })
	surveyTable(v, matches, func(m *match.Match) persistence.Record { return persistence.Record{Match: m} })
}

func surveyTable[R record](v *survey, t table[R], wrap func(*R) persistence.Record) {
	if !slices.Contains(bucketsOf(v.done), t.bucket) {
		return
	}
	v.walk(t.bucket, func(k key, value []byte) {
		if t.bucket == metaBucket && (k == key(formatKey) || k == key(migrationsKey)) {
			return
		}
		r, err := t.decode(k, value)
		if err != nil {
			v.report(err)
			return
		}
		if v.onEntries != nil {
			v.onEntries(t.bucket, k, t.entriesOf(r))
		}
		v.yield(wrap(&r), nil)
	})
}

// walk visits a copy of each key and value in a bucket. A cursor that has failed on a page moves on to
// the next, so a damaged page costs only what is on it.
func (v *survey) walk(b bucket, visit func(key, []byte)) {
	var c *bbolt.Cursor
	for failures := 0; !v.ended; {
		var k, value []byte
		err := safely(func() {
			if c == nil {
				c = b.in(v.tx).Cursor()
				k, value = c.First()
			} else {
				k, value = c.Next()
			}
			if int64(len(k)+len(value)) > v.tx.Size() {
				panic("a value is longer than the file")
			}
			k, value = bytes.Clone(k), bytes.Clone(value)
		})
		switch {
		case err == nil && k == nil:
			return
		case err == nil:
			visit(key(k), value)
		case failures == maxBadPages:
			v.report(fmt.Errorf("the rest of %s is lost: %w", b, err))
			return
		default:
			failures++
			v.report(fmt.Errorf("part of %s is lost: %w", b, err))
		}
	}
}

// safely is guarded for one step of a transaction.
func safely(step func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer recoverBadPage(&err)
	step()
	return nil
}
