package engine

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"mancalabot/mancala"
)

// The size of board that the books are for.
const (
	bookPits  = 6
	bookSeeds = 4
)

// The command in internal/generate writes these. See [parseBook] for their lines.
var (
	//go:embed book_classic.txt
	classicBook string
	//go:embed book_kalah.txt
	kalahBook string
)

// books are read when first needed.
var books = [len(ruleSets)]func() book{
	mancala.Classic: sync.OnceValue(func() book { return parseBook(mancala.Classic, classicBook) }),
	mancala.Kalah:   sync.OnceValue(func() book { return parseBook(mancala.Kalah, kalahBook) }),
}

// book holds solved openings. The stores do not change the best play, so they are no part of a key.
type book map[board]bookEntry

type bookEntry struct {
	pit  int8
	gain int8 // by how many the mover wins the seeds in play
}

// bookFor returns the book for p's rules and rows, or nil.
func bookFor(p mancala.Position) book {
	if load := books[p.Rules()]; load != nil && p.Pits() == bookPits {
		return load()
	}
	return nil
}

// parseBook reads lines of the moves from the start ("-" for none), a best pit,
// and the value for the side to move. The text is the program's own, so a bad line is a panic.
func parseBook(rules mancala.Rules, text string) book {
	b, start := book{}, bookStart(rules)
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var moves string
		var best Solution
		g := start
		_, err := fmt.Sscan(line, &moves, &best.Pit, &best.Value)
		if err == nil {
			g, err = start.Replay(strings.TrimPrefix(moves, "-"))
		}
		if err != nil {
			panic(fmt.Errorf("the %v book: %q: %w", rules, line, err))
		}
		b.add(g.Position(), best)
	}
	return b
}

func bookStart(rules mancala.Rules) mancala.Game {
	start, err := mancala.Start(rules, bookPits, bookSeeds)
	if err != nil {
		panic(err)
	}
	return mancala.NewGame(start)
}

func (b book) add(p mancala.Position, best Solution) {
	b[pack(p)] = bookEntry{int8(best.Pit), int8(best.Value - storeLead(p, p.Turn()))}
}

func (b book) find(p mancala.Position) (Solution, bool) {
	e, ok := b[pack(p)]
	return Solution{Value: storeLead(p, p.Turn()) + int(e.gain), Pit: int(e.pit)}, ok
}
