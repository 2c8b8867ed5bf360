//go:build generate

package engine

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"mancalabot/mancala"
)

const (
	kazanFitUnit    = 16 * searchUnit // an output of 1 in a [kazanFit]
	kazanFitWhole   = 256             // an input weight of 1, once rounded
	kazanFitMemory  = 1 << 20         // the latest lessons are kept, and learnt in a random order
	kazanFitRepeats = 4               // the times that a lesson is learnt, on average
)

// kazanFit is a [kazanNetwork] before rounding.
type kazanFit struct {
	inputs  [kazanInputs][kazanCounts][kazanHidden]float32
	outputs [kazanPhases][kazanHidden]float32
}

// kazanLesson is what the mover gained from the seeds on a board.
type kazanLesson struct {
	board kazanBoard
	value float32
}

// newKazanFit starts similar counts with similar weights, so that one which is seldom seen still gets a sensible value.
func newKazanFit(random *rand.Rand) *kazanFit {
	f := new(kazanFit)
	for j := range kazanHidden {
		for i := range f.inputs {
			slope, odd := random.NormFloat64(), random.NormFloat64()
			for count := range kazanCounts {
				f.inputs[i][count][j] = float32(0.04*slope*(math.Sqrt(float64(count))-1.5) + 0.03*odd*float64(count%2) + 0.02*random.NormFloat64())
			}
		}
		for phase := range f.outputs {
			f.outputs[phase][j] = 0.12 * float32(1-2*(j%2))
		}
	}
	return f
}

// learn moves the estimate of a board towards its lesson's value.
func (f *kazanFit) learn(l kazanLesson, rate float32) {
	var features kazanFeatures
	outputs := &f.outputs[kazanPhaseOf[features.read(l.board)/4]]
	var hidden [kazanHidden]float32
	for i := 0; i < kazanInputs; i += 2 {
		a, b := &f.inputs[i][features[i]], &f.inputs[i+1][features[i+1]]
		for j := range hidden {
			hidden[j] += a[j] + b[j]
		}
	}
	miss := l.value / kazanFitUnit
	var active [kazanHidden]uint8
	n := 0
	for j := range hidden {
		active[n%kazanHidden] = uint8(j)
		n += int(^math.Float32bits(hidden[j]) >> 31)
	}
	for _, j := range active[:n] {
		miss -= hidden[j] * outputs[j]
	}
	step := rate * max(-0.4, min(0.4, miss)) // a wild miss is more likely the lesson's fault
	for _, j := range active[:n] {
		hidden[j], outputs[j] = step*outputs[j], outputs[j]+step*hidden[j]/4
	}
	for i := 0; i < kazanInputs; i += 2 {
		a, b := &f.inputs[i][features[i]], &f.inputs[i+1][features[i+1]]
		for _, j := range active[:n] {
			j %= kazanHidden
			a[j] += hidden[j]
			b[j] += hidden[j]
		}
	}
}

func (f *kazanFit) rounded() *kazanNetwork {
	round := func(weight float32, most float64) int { return int(max(-most, min(most, math.Round(float64(weight))))) }
	n := new(kazanNetwork)
	for j := range kazanHidden {
		for i := range f.inputs {
			for count := range kazanCounts {
				n.Inputs[i][count][j/4] |= uint64(kazanOffset+round(f.inputs[i][count][j]*kazanFitWhole, kazanOffset)) << (j % 4 * 16)
			}
		}
		for phase := range f.outputs {
			n.Outputs[phase][j] = int16(round(f.outputs[phase][j]*kazanFitUnit*kazanScale/kazanFitWhole, math.MaxInt16))
		}
	}
	return n
}

// selfPlay has s play itself, with some moves made at random, and values each quiet position by the searches
// that followed. The stores are always taken as equal, so play goes on past a majority.
func (s *kazanSearcher) selfPlay(b kazanBoard, depth int, random *rand.Rand) (lessons []kazanLesson) {
	type step struct {
		board    kazanBoard
		value    int
		best     kazanChild
		atRandom bool
	}
	var steps []step
	s.earlier = s.earlier[:0]
	for ply := 0; ply < 250 && !s.over(b, 0); ply++ {
		var buffer [kazanPits]kazanChild
		children := s.expand(&buffer, b, -1, true)
		s.earlier = append(s.earlier, b)
		st := step{board: b, value: -kazanInfinity, atRandom: ply < 4 || random.IntN(24) == 0}
		for n := range children {
			if value := s.scout(&children[n], 0, depth, st.value, kazanInfinity, n, min(n, 1)); value > st.value {
				st.value, st.best = value, children[n]
			}
		}
		steps, b = append(steps, st), st.best.next
		if st.atRandom {
			b = children[random.IntN(len(children))].next
		}
	}
	var target float32
	for ply, st := range slices.Backward(steps) {
		if st.atRandom || ply == len(steps)-1 {
			target = float32(st.value)
		} else {
			target = 0.2*float32(st.value) + 0.8*(float32(int(st.best.gain)*searchUnit)-target)
		}
		if !st.best.captured {
			lessons = append(lessons, kazanLesson{st.board, target})
		}
	}
	return lessons
}

// FitNetwork returns the evaluation for Togyzkumalak or Bestemshe, learnt from that many games of the search against itself.
func FitNetwork(rules mancala.Rules, games int) ([]byte, error) {
	pits, seeds, _ := rules.Board()
	start, err := mancala.Start(rules, pits, seeds)
	if err != nil || ruleSets[rules].kazan == nil {
		return nil, fmt.Errorf("%v has no network", rules)
	}
	s := &kazanSearcher{searcher: &searcher{variant: variantOf(start), ctx: context.Background()}, cache: new(selectiveCache)}
	s.limits = searchLimits{nodes: math.MaxInt, deadline: never}
	random := rand.New(rand.NewPCG(1, 0))
	fit, memory, seen := newKazanFit(random), make([]kazanLesson, kazanFitMemory), 0
	for game := range games {
		if game%100 == 0 {
			s.network = fit.rounded()
			clear(s.cache[:])
		}
		rate := 0.0002 + 0.012*(1-float32(game)/float32(games))
		depth := 2 // quick games teach the most at first
		if game > games*3/4 {
			depth = 4
		}
		for _, lesson := range s.selfPlay(packKazan(start), depth, random) {
			memory[seen%len(memory)] = lesson
			seen++
			for range kazanFitRepeats {
				// Early lessons are poor, so only the latest quarter of all is used.
				fit.learn(memory[(seen-1-random.IntN(min(seen/4+1, len(memory))))%len(memory)], rate)
			}
		}
	}
	return binary.Append(nil, binary.LittleEndian, fit.rounded())
}
