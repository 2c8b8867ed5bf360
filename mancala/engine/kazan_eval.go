package engine

import (
	_ "embed"
	"encoding/binary"
	"sync"
)

//go:generate go run -tags generate ./internal/generate -rules togyzkumalak -games 100000 network
//go:generate go run -tags generate ./internal/generate -rules bestemshe -games 40000 network

// Each of these is a [kazanNetwork], in little-endian order.
var (
	//go:embed kazan_togyzkumalak.bin
	togyzkumalakNetwork string
	//go:embed kazan_bestemshe.bin
	bestemsheNetwork string
)

// The assembly in kazan_eval_amd64.s depends on the first four of these.
const (
	kazanInputs = 2*kazanPits + 4 // the pits, the two tuzdyks and the two rows' totals
	kazanCounts = 64              // the values that an input can have
	kazanHidden = 64

	// kazanOffset is added to each input weight. That makes it positive, so four can be summed in one word.
	kazanOffset = 1024

	kazanPhases = 8
	kazanScale  = 256 // the network's output for one searchUnit part of a seed
)

// kazanNetwork is a neural network with one hidden layer. It works in whole numbers, so every processor agrees.
type kazanNetwork struct {
	Inputs  [kazanInputs][kazanCounts]kazanLayer
	Outputs [kazanPhases][kazanHidden]int16
}

// kazanLayer has 16 bits for each hidden unit.
type kazanLayer [kazanHidden / 4]uint64

// kazanFeatures has the value of each input, and two spare bytes.
type kazanFeatures [kazanInputs + 2]byte

func kazanNetworkOnce(data string) func() *kazanNetwork {
	return sync.OnceValue(func() *kazanNetwork {
		n := new(kazanNetwork)
		if _, err := binary.Decode([]byte(data), binary.LittleEndian, n); err != nil {
			panic(err) // the data is the program's own
		}
		return n
	})
}

// kazanPhaseOf has, by a quarter of the seeds in play, which of the output weights to use.
var kazanPhaseOf = func() (phases [64]uint8) {
	for _, from := range [kazanPhases - 1]int{3, 5, 7, 10, 14, 19, 26} {
		for i := from; i < len(phases); i++ {
			phases[i]++
		}
	}
	return phases
}()

// read sets f to the inputs for b, and returns the seeds in play. A pit's seeds are counted
// modulo kazanCounts, which play hardly ever reaches.
func (f *kazanFeatures) read(b kazanBoard) (seeds int) {
	const counts = (kazanCounts - 1) * 0x0101010101010101
	ours, theirs := b.rows()
	rest := uint64(b.usEnd) | uint64(b.themEnd)<<16 | uint64(min(ours/2, kazanCounts-1))<<32 | uint64(min(theirs/2, kazanCounts-1))<<40
	binary.LittleEndian.PutUint64(f[:], b.us&counts)
	binary.LittleEndian.PutUint64(f[8:], b.them&counts)
	binary.LittleEndian.PutUint64(f[16:], rest&counts)
	return ours + theirs
}

// estimate guesses by how much the mover will win the seeds in play.
func (n *kazanNetwork) estimate(b kazanBoard) int {
	var f kazanFeatures
	seeds := f.read(b)
	guess := int(n.output(&f, &n.Outputs[kazanPhaseOf[seeds/4&63]])) / kazanScale
	return max(-seeds*searchUnit, min(seeds*searchUnit, guess))
}

// plainOutput is [kazanNetwork.output] for any processor.
func (n *kazanNetwork) plainOutput(f *kazanFeatures, outputs *[kazanHidden]int16) (sum int32) {
	for at := 0; at < len(kazanLayer{}); at += 4 {
		var a, b, c, d uint64
		for i := range n.Inputs {
			w := n.Inputs[i][f[i]%kazanCounts][at:][:4]
			a, b, c, d = a+w[0], b+w[1], c+w[2], d+w[3]
		}
		for j, units := range [4]uint64{a, b, c, d} {
			for _, weight := range outputs[4*(at+j):][:4] {
				sum += max(int32(uint16(units))-kazanInputs*kazanOffset, 0) * int32(weight)
				units >>= 16
			}
		}
	}
	return sum
}
