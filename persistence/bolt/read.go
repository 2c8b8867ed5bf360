package bolt

import (
	"bytes"
	"context"

	"go.etcd.io/bbolt"

	"mancalabot/persistence/internal/records"
)

type reads = records.Reads

// backend is the store as a [records.Backend], which is no part of what it offers others.
type backend struct{ *Store }

func (b backend) Get(_ context.Context, kind *records.Kind, key records.Key) (row *records.Row, err error) {
	err = guarded(b.db.View, func(tx *bbolt.Tx) error {
		row, err = get(tx, kind, key)
		return err
	})
	return row, err
}

func (b backend) Scan(_ context.Context, r records.Range, visit func(records.Entry, func() *records.Row) bool) error {
	return guarded(b.db.View, func(tx *bbolt.Tx) error {
		var e records.Entry
		load := func() *records.Row {
			row, _ := get(tx, r.Index.Kind, e.Owner)
			return row
		}
		c, holding := bucket(r.Index.Name).in(tx).Cursor(), []byte(r.Holding)
		for k, v := c.Seek([]byte(r.From)); k != nil && (r.To == "" || string(k) < string(r.To)); k, v = c.Next() {
			if !bytes.Contains(v, holding) {
				continue
			}
			if e = readEntry(r.Index, k, v); !visit(e, load) {
				break
			}
		}
		return nil
	})
}
