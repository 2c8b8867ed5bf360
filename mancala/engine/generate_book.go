//go:build generate

package engine

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"time"

	"mancalabot/mancala"
)

const bookHeader = `# Written by internal/generate. Each line has the moves from the start, a best pit, and
# the exact final store difference for the side to move.
`

// ExtendBooks adds to each opening book for about d, and hands its new text to save. It keeps what the
// books already hold, since a solved position stays solved. It needs one core and 4 GB of memory.
func ExtendBooks(d time.Duration, save func(mancala.Rules, string) error) error {
	for rules, text := range map[mancala.Rules]string{mancala.Classic: classicBook, mancala.Kalah: kalahBook} {
		log.Printf("extending the %v book", rules)
		deadline := time.Now().Add(d)
		solver, err := NewSolver(rules, SolverOptions{Table: 22, Threads: 1, Memory: 3500 << 20})
		if err != nil {
			return err
		}
		m := &bookMaker{solver: solver, book: parseBook(rules, text)}
		m.lines = slices.Collect(strings.Lines(strings.TrimPrefix(text, bookHeader)))
		start := bookStart(rules)
		m.secure(start)
		m.widen(start, deadline)
		m.secure(start) // a best move that widen added may lead to a harder proof
		slices.Sort(m.lines)
		if err := save(rules, bookHeader+strings.Join(m.lines, "")); err != nil {
			return err
		}
	}
	return nil
}

type bookMaker struct {
	solver *Solver
	book   book
	lines  []string
}

// solve returns a best pit, and adds the position to the book if it is new.
func (m *bookMaker) solve(g mancala.Game) int {
	best, ok := m.book.find(g.Position())
	if !ok {
		var err error
		if best, err = m.solver.Solve(context.Background(), g.Position()); err != nil {
			panic(err) // the solver is never cancelled, and is given only unfinished positions under its own rules
		}
		m.book.add(g.Position(), best)
		m.lines = append(m.lines, fmt.Sprintf("%s %d %+d\n", cmp.Or(g.Moves(), "-"), best.Pit, best.Value))
	}
	return best.Pit
}

// secure adds positions until, whatever the second player does, the first leaves the book with an easy win.
func (m *bookMaker) secure(start mancala.Game) {
	eachBookExit(m.book, start, func(g mancala.Game) {
		if !easyWin(context.Background(), g) {
			m.solve(g)
		}
	})
	log.Printf("the win is secure with %d positions", len(m.book))
}

// widen adds the likeliest positions first. It takes any other move to be as
// unlikely as three best moves in a row.
func (m *bookMaker) widen(start mancala.Game, deadline time.Time) {
	const otherMove = 3
	byOdds, seen := map[int][]mancala.Game{0: {start}}, map[board]bool{}
	for odds := 0; len(byOdds) > 0; odds++ {
		for _, g := range byOdds[odds] {
			if time.Now().After(deadline) {
				return
			}
			p := g.Position()
			if p.Over() || seen[pack(p)] {
				continue
			}
			seen[pack(p)] = true
			best := m.solve(g)
			for _, pit := range p.Legal() {
				next := odds + otherMove
				if pit == best {
					next = odds + 1
				}
				byOdds[next] = append(byOdds[next], mustPlay(g, pit))
			}
		}
		delete(byOdds, odds)
		log.Printf("%d positions up to odds %d", len(m.book), odds)
	}
}
