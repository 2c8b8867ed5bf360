package engine

import "math/bits"

// evalTerms are what the evaluation sees of a board, or the weight of each.
// All but the last are the mover's count less the opponent's.
type evalTerms struct {
	seeds    int // seeds in the row
	occupied int // pits that hold seeds
	home     int // pits whose seeds would all stay in the row
	kept     int // seeds in those pits
	tempo    int // 1, for having the move
}

func evalRow(row uint64) (seeds, occupied, home, kept int) {
	const low, high, indexes = 0x7f7f7f7f7f7f7f7f, 0x8080808080808080, 0x0706050403020100
	// Each sum sets a byte's top bit if its pit holds more than 0, or than its index.
	held := (row + low) & high
	stays := held &^ (row + (low - indexes))
	return rowSum(row), bits.OnesCount64(held), bits.OnesCount64(stays), rowSum(row & (stays >> 7 * 0xff))
}

// estimate guesses by how much the mover will win the seeds in play.
func (w *evalTerms) estimate(b board) int {
	seeds, occupied, home, kept := evalRow(b.us)
	theirSeeds, theirOccupied, theirHome, theirKept := evalRow(b.them)
	guess := w.seeds*(seeds-theirSeeds) + w.occupied*(occupied-theirOccupied) +
		w.home*(home-theirHome) + w.kept*(kept-theirKept) + w.tempo
	most := (seeds + theirSeeds) * searchUnit
	return max(-most, min(most, guess))
}
