package engine

import (
	"fmt"
	"testing"

	"mancalabot/mancala"
)

func TestBoardsAreNumberedInOrderWithoutGaps(t *testing.T) {
	for pits := mancala.MinPits; pits <= mancala.MaxPits; pits++ {
		x, want := newNumbering(pits), uint64(0)
		for seeds := range 6 {
			for ours := range seeds + 1 {
				for _, us := range rowsOf(pits, ours) {
					for _, them := range rowsOf(pits, seeds-ours) {
						if got := x.of(board{us, them}, seeds); got != want {
							t.Fatalf("%d pits, rows %x and %x: number %d, want %d", pits, us, them, got, want)
						}
						want++
					}
				}
			}
			if got := boardsUpTo(pits, seeds); uint64(got) != want {
				t.Fatalf("%d pits, %d seeds: %d boards, want %d", pits, seeds, got, want)
			}
		}
	}
}

func BenchmarkEndgameTable(b *testing.B) {
	for _, threads := range []int{1, 2} {
		b.Run(fmt.Sprintf("threads=%d", threads), func(b *testing.B) {
			for b.Loop() {
				for table := newEndgames(sowerFor(mancala.Kalah, 6)); table.seeds() < 16; {
					if err := table.grow(b.Context(), threads); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
