package engine

const topBits = 0x8080808080808080

// reaching has the top bit set in each byte of row whose seeds reach the store.
func reaching(row uint64) uint64 { return (row + 0x78797a7b7c7d7e7f) & topBits }

// bankable returns seeds that the owner of row can bank before the opponent moves.
//
// Pits that end in the store are played nearest first, so that none disturbs the next. Each leaves a
// seed in the last pit, which is one more such move unless that pit is too full. Then any other pit
// that reaches the store banks a seed.
func bankable(row uint64) int {
	beyond := (row + 0x7778797a7b7c7d7e) & topBits
	exact := (reaching(row) ^ beyond) >> 7
	if beyond&0x80 == 0 {
		exact += exact &^ 1
	}
	return rowSum(exact) + int(min(beyond, 1))
}
