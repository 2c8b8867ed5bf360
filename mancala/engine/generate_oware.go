//go:build generate

package engine

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"mancalabot/mancala"
)

// owareFit holds each weight as a sum of parts, most of them shared with similar
// weights, so that a pattern which is seldom seen still gets a sensible one.
type owareFit []float32

const owareWeights = owarePhases * owarePhaseSize

func owareFitParts(weight int) [4]int {
	inPhase := weight % owarePhaseSize
	if inPhase >= owareBigStart {
		pit := weight - (inPhase-owareBigStart)%owareTotal
		return [4]int{weight, owareWeights + inPhase, 2*owareWeights + pit, 3*owareWeights + pit%owarePhaseSize}
	}
	return [4]int{weight, owareWeights + inPhase, 2*owareWeights + weight - inPhase&0xf00, 3*owareWeights + weight - inPhase&0xff0}
}

func (f owareFit) weight(i int) (sum float32) {
	for _, part := range owareFitParts(i) {
		sum += f[part]
	}
	return sum
}

// learn moves the estimate of b towards target.
func (f owareFit) learn(b board, target, rate float32) {
	phase, used := owarePhase(b.seeds()), make([]int, 0, 2*owareRing)
	for k, circle := 0, owareCircle(b); k < owareRing; k, circle = k+1, circle>>4 {
		used = append(used, phase+k*owareTriples+int(circle%owareTriples))
	}
	for side, row := range [2]uint64{b.us, b.them} {
		for big := owareBig(row); big != 0; big &= big - 1 {
			used = append(used, phase+owareBigIndex(row, big, side*owarePits))
		}
	}
	miss := target / owareWeighting
	for _, i := range used {
		miss -= f.weight(i)
	}
	for _, i := range used {
		parts := owareFitParts(i)
		for n, share := range [4]float32{1, 1, 0.3, 0.1} {
			f[parts[n]] += rate * share * miss
		}
	}
}

func (f owareFit) rounded() []byte {
	weights := make([]byte, owareWeights)
	for i := range weights {
		weights[i] = byte(int8(max(-127, min(127, math.Round(float64(f.weight(i)))))))
	}
	return weights
}

// play has s play itself down to the endgame table, with some moves made at
// random, and learns each quiet position's value from the searches that followed.
func (f owareFit) play(s *owareSearcher, b board, rate float32, random *rand.Rand) {
	type step struct {
		b           board
		value, gain int
		atRandom    bool
	}
	var steps []step
	for ply := 0; ply < 200 && b.seeds() > s.known && b.canMove(); ply++ {
		var buffer [owarePits]owareChild
		children := s.expand(&buffer, b, -1, true)
		best, chosen := -owareInfinity, children[0]
		for n := range children {
			if value := s.scout(&children[n], 0, 4, best, owareInfinity, n, 0); value > best {
				best, chosen = value, children[n]
			}
		}
		steps = append(steps, step{b, best, int(chosen.gain), ply < 6 || random.IntN(16) == 0})
		if steps[ply].atRandom {
			chosen = children[random.IntN(len(children))]
		}
		b = chosen.next
	}
	var target float32
	for ply, st := range slices.Backward(steps) {
		if st.atRandom || ply == len(steps)-1 {
			target = float32(st.value)
		} else {
			target = 0.3*float32(st.value) + 0.7*(float32(st.gain*searchUnit)-target)
		}
		if st.gain == 0 {
			f.learn(st.b, target, rate)
		}
	}
}

// FitOware returns weights for Oware's evaluation, learnt from that many games of the search against itself.
func FitOware(games int) ([]byte, error) {
	start, err := mancala.Start(mancala.Oware, owarePits, 4)
	if err != nil {
		return nil, err
	}
	endgames := newOwareEndgames(owareEndgameSeeds)
	endgames.build(owareEndgameSeeds)
	s := &owareSearcher{searcher: newSearcher(context.Background(), start, searchTableSmall), cache: new(selectiveCache), endgames: endgames}
	s.limits = searchLimits{nodes: math.MaxInt, deadline: time.Now().AddDate(1, 0, 0)}
	s.prepare(pack(start), 0)
	fit, random := make(owareFit, 4*owareWeights), rand.New(rand.NewPCG(1, 0))
	for game := range games {
		if game%500 == 0 {
			s.fitted = string(fit.rounded())
			clear(s.cache[:])
		}
		fit.play(s, pack(start), 0.0003+0.006*(1-float32(game)/float32(games)), random)
	}
	return fit.rounded(), nil
}
