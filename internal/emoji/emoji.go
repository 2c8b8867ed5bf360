// Package emoji owns the bot's own emoji: their names, their pictures, and the
// board laid out with them. It does not talk to Discord.
package emoji

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"slices"
	"strconv"

	"mancalabot/mancala"
)

// artVersion ends every name. Discord cannot change an emoji's picture, so new
// art reaches players only under new names.
const artVersion = 1

const (
	// Togyzkumalak has the longest rows and the most seeds.
	maxPits, maxCount = 9, 162
	// maxStore is the most that a drawn store can hold: the widest boards are drawn without theirs.
	maxStore = 2 * mancala.MaxPits * mancala.MaxSeeds
	// maxRefill is the largest count drawn with the ring of the pit just
	// played. Above it, the pit's label alone carries the mark.
	maxRefill = 12
)

// A kind's value is the first letter of its emoji's names.
type kind byte

const (
	blank       kind = 'z'
	plankEnd    kind = 'e' // the end of a row that has no store
	store       kind = 's'
	pit         kind = 'p'
	playedPit   kind = 'q'
	capturedPit kind = 'x'
	tuzdyk      kind = 't' // a pit that belongs to the other side
	label       kind = 'l'
	playedLabel kind = 'm'
)

// Emoji is one tile of the board. It is comparable.
type Emoji struct {
	kind kind
	side mancala.Side
	n    int // the seeds held, or a label's pit
}

// All returns every emoji: those of the default opening board, then the rest
// in the order that games come to need them.
func All() []Emoji {
	all := []Emoji{{kind: blank}}
	add := func(k kind, from, to int) {
		for n := from; n <= to; n++ {
			all = append(all, Emoji{k, mancala.A, n}, Emoji{k, mancala.B, n})
		}
	}
	add(plankEnd, 0, 0)
	add(label, 1, maxPits)
	add(playedLabel, 1, maxPits)
	add(pit, 0, maxCount)
	add(playedPit, 0, maxRefill)
	add(capturedPit, 0, 0)
	add(tuzdyk, 0, 0)
	add(store, 0, maxStore)
	slices.SortStableFunc(all, func(a, b Emoji) int { return cmp.Compare(a.wait(), b.wait()) })
	return all
}

// wait ranks how long games can do without e. Stores fill faster than pits,
// and only a lap refills the pit just played.
func (e Emoji) wait() int {
	switch e.kind {
	case label, playedLabel:
		if e.n > mancala.DefaultPits {
			return 60
		}
		if e.kind == playedLabel {
			return 1
		}
	case pit:
		if e.n != mancala.DefaultSeeds {
			return 2 + e.n*e.n/4
		}
	case playedPit:
		return 1 + 20*e.n
	case capturedPit:
		return 8
	case tuzdyk:
		return 60
	case store:
		return 2 * e.n
	case blank, plankEnd:
	}
	return 0
}

// Name returns the name to upload e under. It is short because a board repeats
// up to forty names in one message.
func (e Emoji) Name() string {
	return string(e.kind) + e.side.String() + strconv.Itoa(e.n) + "_" + strconv.Itoa(artVersion)
}

// PNG draws e at 128 by 128 pixels, the same every time.
func (e Emoji) PNG() ([]byte, error) {
	img, err := e.draw()
	if err != nil {
		return nil, fmt.Errorf("draw emoji %s: %w", e.Name(), err)
	}
	var buf bytes.Buffer
	enc := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := enc.Encode(&buf, img); err != nil {
		return nil, fmt.Errorf("encode emoji %s: %w", e.Name(), err)
	}
	return buf.Bytes(), nil
}
