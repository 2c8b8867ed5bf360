package records

import (
	"context"
	"errors"

	"mancalabot/persistence"
)

// Backend is all that reads need of a database.
type Backend interface {
	// Get returns a record, ErrNotFound or ErrDamaged.
	Get(ctx context.Context, kind *Kind, key Key) (*Row, error)
	// Scan visits entries by rising key until visit returns false. load returns nil unless the entry has a sound record.
	Scan(ctx context.Context, r Range, visit func(e Entry, load func() *Row) bool) error
}

// MaxBatch is the most entries that a backend need fetch at once.
const MaxBatch = 2000

// Range is a part of an index.
type Range struct {
	Index    *Index
	From, To Key // To is left out, and is "" for no end
	// Holding passes over the entries whose values do not have these bytes somewhere.
	Holding Key
	// Rows is set if records will be loaded, and Expect is about how many entries will be wanted.
	Rows   bool
	Expect int
}

func (i *Index) under(prefix Key) Range { return Range{Index: i, From: prefix, To: prefix.end()} }

// Reads has every read of a [persistence.Store], for a backend to embed.
type Reads struct{ backend Backend }

// NewReads returns the reads of a backend.
func NewReads(b Backend) Reads { return Reads{b} }

func (k *kind[R]) get(ctx context.Context, b Backend, key Key) (r R, _ error) {
	row, err := b.Get(ctx, k.Kind, key)
	if err != nil {
		return r, err
	}
	return *k.in(&row.Record), nil
}

// getOr returns the stored record with blank's key, or blank if there is no sound one.
func (k *kind[R]) getOr(ctx context.Context, b Backend, blank R) (R, error) {
	r, err := k.get(ctx, b, k.key(&blank))
	if errors.Is(err, persistence.ErrNotFound) || errors.Is(err, persistence.ErrDamaged) {
		return blank, nil
	}
	return r, err
}

// list returns a page of the sound records in a range that keep, if it is set, accepts.
// A damaged record can leave its entries behind, even once it is replaced, so each is held to its record.
func (k *kind[R]) list(ctx context.Context, b Backend, r Range, page persistence.Page, keep func(*R) bool) (found []R, err error) {
	if page.Limit <= 0 {
		return nil, nil
	}
	r.Rows, r.Expect = true, min(page.Offset, MaxBatch)+min(page.Limit, MaxBatch)
	err = b.Scan(ctx, r, func(e Entry, load func() *Row) bool {
		switch row := load(); {
		case !row.Has(e) || keep != nil && !keep(k.in(&row.Record)):
		case page.Offset > 0:
			page.Offset--
		default:
			found = append(found, *k.in(&row.Record))
		}
		return len(found) < page.Limit
	})
	return found, err
}

// distinct returns each number that follows a prefix of numbers in an index. It takes one seek for each.
func (i *Index) distinct(ctx context.Context, b Backend, prefix Key) (numbers []uint64, err error) {
	r := i.under(prefix)
	r.Expect = 1
	for more := true; more && err == nil; {
		more = false
		err = b.Scan(ctx, r, func(e Entry, _ func() *Row) bool {
			head := e.Key[:len(prefix)+8]
			numbers, r.From, more = append(numbers, head.Number(-1)), head.end(), true
			return false
		})
	}
	return numbers, err
}
