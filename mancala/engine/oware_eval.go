package engine

import (
	_ "embed"
)

//go:generate go run -tags generate ./internal/generate oware

// owareFitted holds the weights as signed bytes, in sixteenths of a seed. Each
// phase of the game has one for every way to fill each three neighbouring pits,
// and then one for every size of each pit that is too big for those.
//
//go:embed oware_weights.bin
var owareFitted string

const (
	owareRing      = 2 * owarePits
	owarePhases    = 5
	owareTriples   = 1 << 12 // three pits of up to 15 seeds
	owareBigStart  = owareRing * owareTriples
	owarePhaseSize = owareBigStart + owareRing*owareTotal
	owareWeighting = searchUnit / 16
)

// owarePhase returns where the weights begin for that many seeds in play.
func owarePhase(seeds int) int {
	return min(max(seeds-11, 0)/7, owarePhases-1) * owarePhaseSize
}

// owareBig has the top bit set in each byte of row that holds over 15 seeds.
func owareBig(row uint64) uint64 { return (row + 0x707070707070) & 0x808080808080 }

// owareNibbles packs a row into four bits a pit, counting no more than 15 seeds.
func owareNibbles(row uint64) uint64 {
	row = (row | owareBig(row)>>7*15) & 0x0f0f0f0f0f0f
	row = (row | row>>4) & 0x00ff00ff00ff
	return row&0xff | row>>8&0xff00 | row>>16&0xff0000
}

// owareCircle is the twelve pits as nibbles, followed by the first ones again.
func owareCircle(b board) uint64 {
	us := owareNibbles(b.us)
	return us | owareNibbles(b.them)<<24 | us<<48
}

// owareEstimate guesses by how much the mover will win the seeds in play.
func owareEstimate(weights string, b board, seeds int) int {
	const mask = owareTriples - 1
	w := weights[owarePhase(seeds):][:owarePhaseSize]
	c := owareCircle(b)
	// Written out, because a loop costs the search a good part of its speed.
	sum := int(int8(w[c&mask])) + int(int8(w[1<<12+c>>4&mask])) + int(int8(w[2<<12+c>>8&mask])) +
		int(int8(w[3<<12+c>>12&mask])) + int(int8(w[4<<12+c>>16&mask])) + int(int8(w[5<<12+c>>20&mask])) +
		int(int8(w[6<<12+c>>24&mask])) + int(int8(w[7<<12+c>>28&mask])) + int(int8(w[8<<12+c>>32&mask])) +
		int(int8(w[9<<12+c>>36&mask])) + int(int8(w[10<<12+c>>40&mask])) + int(int8(w[11<<12+c>>44&mask]))
	for big := owareBig(b.us); big != 0; big &= big - 1 {
		sum += int(int8(w[owareBigIndex(b.us, big, 0)]))
	}
	for big := owareBig(b.them); big != 0; big &= big - 1 {
		sum += int(int8(w[owareBigIndex(b.them, big, owarePits)]))
	}
	return max(-seeds*searchUnit, min(seeds*searchUnit, sum*owareWeighting))
}

// owareBigIndex returns the weight, within a phase, of the first pit marked in big.
func owareBigIndex(row, big uint64, firstPit int) int {
	i := lowest(big)
	return owareBigStart + (firstPit+i)*owareTotal + seedsAt(row, i) - 1
}
