// Fairstarts remakes or rechecks the list behind [mancala.FairStarts]. Run it
// in the directory of package mancala, as go generate does.
//
// It needs one core and about 3.5 GB of memory. Every run finds the same list,
// and one that is killed goes on from its progress file.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"slices"

	"mancalabot/mancala"
)

var ruleSets = []mancala.Rules{mancala.Classic, mancala.Kalah}

func main() {
	list := flag.String("list", "fair_starts.txt", "the list to write or check")
	count := flag.Int("count", 12, "the starts to find for each rule set")
	recheck := flag.Bool("check", false, "play and prove every listed start again, and write nothing")
	flag.Parse()
	// Otherwise garbage would grow as large as the solvers before it was collected.
	debug.SetMemoryLimit(3500 << 20)

	var err error
	if *recheck {
		err = check(*list)
	} else {
		err = generate(*list, *count)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate lets the rule sets take turns, the one with fewer starts first.
func generate(list string, count int) error {
	file := list + ".progress"
	state, err := readProgress(file)
	if err != nil {
		return err
	}
	provers := provers{}
	for {
		rules := slices.MinFunc(ruleSets, func(a, b mancala.Rules) int { return state.found(a) - state.found(b) })
		if state.found(rules) >= count {
			break
		}
		p, err := candidate(rules, state.Tried[rules])
		if err != nil {
			return err
		}
		state.Tried[rules]++
		found, fair, err := examine(provers, p)
		if err != nil {
			return err
		}
		if fair && !slices.Contains(state.Starts, found) {
			state.Starts = append(state.Starts, found)
			log.Printf("%v: %d of %d, from %d candidates", rules, state.found(rules), count, state.Tried[rules])
			if err := writeList(list, state.Starts); err != nil {
				return err
			}
		}
		if err := state.write(file); err != nil {
			return err
		}
	}
	if err := writeList(list, state.Starts); err != nil {
		return err
	}
	return os.RemoveAll(file)
}

// examine puts the cheap tests first, and stops at the first that p fails.
func examine(provers provers, p mancala.Position) (found start, fair bool, err error) {
	m := match{start: p, level: fairLevel}
	if even, err := m.staysEven(earlyStages); !even || err != nil {
		return start{}, false, err
	}
	stronger := match{start: p, level: fairLevel + 1}
	if even, err := stronger.staysEven(strongerStages); !even || err != nil {
		return start{}, false, err
	}
	if even, err := m.staysEven(lateStages); !even || err != nil {
		return start{}, false, err
	}
	drawn, err := provers.drawn(p)
	log.Printf("%v %v scores %.1f%%; drawn: %t", p.Rules(), p, m.score(), drawn)
	return start{p.Rules(), p.String(), m.score(), m.games}, drawn, err
}

func check(list string) error {
	starts, err := readList(list)
	if err != nil {
		return err
	}
	if len(starts) == 0 {
		return fmt.Errorf("%s lists no starts", list)
	}
	provers := provers{}
	var faults []error
	for _, s := range starts {
		if err := checkStart(provers, s); err != nil {
			faults = append(faults, fmt.Errorf("%v %s: %w", s.Rules, s.Position, err))
			continue
		}
		log.Printf("%v %s holds", s.Rules, s.Position)
	}
	return errors.Join(faults...)
}

func checkStart(provers provers, s start) error {
	p, err := mancala.Parse(s.Rules, s.Position)
	if err != nil {
		return err
	}
	if !s.even() {
		return fmt.Errorf("%v%% in %d games is not fair", s.Score, s.Games)
	}
	m := match{start: p, level: fairLevel}
	if err := m.playUpTo(s.Games); err != nil {
		return err
	}
	if m.score() != s.Score {
		return fmt.Errorf("the first player scores %v%%, not %v%%", m.score(), s.Score)
	}
	drawn, err := provers.drawn(p)
	if err == nil && !drawn {
		return errors.New("it is not a draw")
	}
	return err
}
