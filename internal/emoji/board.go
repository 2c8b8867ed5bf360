package emoji

import (
	"slices"
	"strings"
	"sync"

	"mancalabot/mancala"
)

// Set holds the IDs of the emoji that Discord has, by name. The zero Set is
// ready and safe for concurrent use. A nil *Set is empty, and cannot be added to.
type Set struct {
	mu  sync.RWMutex
	ids map[string]string
}

// Add records that Discord has the named emoji under id.
func (s *Set) Add(name, id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ids == nil {
		s.ids = make(map[string]string)
	}
	s.ids[name] = id
}

// Has reports whether the named emoji has been added.
func (s *Set) Has(name string) bool {
	if s == nil {
		return false
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	_, ok := s.ids[name]
	return ok
}

// Clear forgets every emoji.
func (s *Set) Clear() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ids = nil
}

// Board returns p as four lines of emoji markup, marking what the last move
// did unless last is nil. It reports false if s lacks any of the tiles.
// A board of more than seven pits comes without its stores, which leaves its
// pits larger on a phone. The caller gives their counts in text.
func (s *Set) Board(p mancala.Position, last *mancala.Move) (text string, ok bool) {
	if s == nil || p.Pits() == 0 {
		return "", false
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	lines := layout(p, last)
	var b strings.Builder
	b.Grow(len(lines) * len(lines[0]) * len("<:pa10_1:1234567890123456789>"))
	for i, line := range lines {
		if i > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(heading(len(line)))
		for _, e := range line {
			name := e.Name()
			id, ok := s.ids[name]
			if !ok {
				return "", false
			}
			for _, part := range [...]string{"<:", name, ":", id, ">"} {
				b.WriteString(part)
			}
		}
	}
	return b.String(), true
}

// maxTiles is the most emoji that a line holds.
const maxTiles = 9

// heading returns the largest Markdown heading under which that many emoji fit
// the 284 pixels of a narrow phone: they are 33 wide under #, and 27.5 under ##.
func heading(tiles int) string {
	if tiles < maxTiles {
		return "# "
	}
	return "## "
}

func layout(p mancala.Position, last *mancala.Move) [4][]Emoji {
	rowA, labelsA := half(p, mancala.A, last)
	rowB, labelsB := half(p, mancala.B, last)
	slices.Reverse(rowB)
	slices.Reverse(labelsB)
	return [4][]Emoji{labelsB, rowB, rowA, labelsA}
}

// half returns one side's tiles in sowing order.
func half(p mancala.Position, side mancala.Side, last *mancala.Move) (row, labels []Emoji) {
	row, labels = make([]Emoji, 0, p.Pits()), make([]Emoji, 0, p.Pits())
	for n := 1; n <= p.Pits(); n++ {
		hole, number := Emoji{pit, side, p.Seeds(side, n)}, Emoji{label, side, n}
		if last != nil && last.Side == side && last.Pit == n {
			number.kind = playedLabel
			if hole.n <= maxRefill {
				hole.kind = playedPit
			}
		}
		if last != nil && captured(*last, mancala.Place{Side: side, Pit: n}) {
			hole.kind = capturedPit
		}
		if n == p.Tuzdyk(side) {
			hole.kind = tuzdyk
		}
		row, labels = append(row, hole), append(labels, number)
	}
	if len(row)+2 > maxTiles {
		return row, labels
	}
	gap := []Emoji{{kind: blank}}
	return slices.Concat([]Emoji{{plankEnd, side, 0}}, row, []Emoji{{store, side, p.Store(side)}}), slices.Concat(gap, labels, gap)
}

func captured(m mancala.Move, at mancala.Place) bool {
	if at.Side == m.Side {
		return m.TookLast && at == m.Last
	}
	return slices.Contains(m.CapturedFrom(), at.Pit)
}
