package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"

	"mancalabot/mancala"
)

const listHeader = `# Written by go generate. Every start is a proved draw. Tabs separate the rules,
# the position, the first player's score in percent at level 3, and the games played.
`

// start is one line of the list.
type start struct {
	Rules    mancala.Rules
	Position string
	Score    float64
	Games    int
}

func (s start) even() bool { return s.Games >= fairGames && math.Abs(s.Score-50) <= fairSlack }

func readList(file string) ([]start, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var starts []start
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		var s start
		var rules, board, turn string
		if _, err = fmt.Sscan(line, &rules, &board, &turn, &s.Score, &s.Games); err == nil {
			s.Rules, err = mancala.ParseRules(rules)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %q: %w", file, line, err)
		}
		s.Position = board + " " + turn
		starts = append(starts, s)
	}
	return starts, nil
}

func writeList(file string, starts []start) error {
	text := []byte(listHeader)
	for _, s := range slices.SortedStableFunc(slices.Values(starts), func(a, b start) int { return cmp.Compare(a.Rules, b.Rules) }) {
		text = fmt.Appendf(text, "%v\t%s\t%v\t%d\n", s.Rules, s.Position, s.Score, s.Games)
	}
	return replace(file, text)
}

// progress is all that a run needs in order to go on.
type progress struct {
	Tried  map[mancala.Rules]int
	Starts []start
}

func readProgress(file string) (progress, error) {
	p := progress{Tried: map[mancala.Rules]int{}}
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	} else if err != nil {
		return p, err
	}
	if err := json.Unmarshal(text, &p); err != nil {
		return p, fmt.Errorf("%s: %w; delete it to start again", file, err)
	}
	return p, nil
}

func (p progress) write(file string) error {
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return replace(file, text)
}

func (p progress) found(rules mancala.Rules) (n int) {
	for _, s := range p.Starts {
		if s.Rules == rules {
			n++
		}
	}
	return n
}

// replace leaves either the old file or the new one, whenever it is killed.
func replace(file string, text []byte) error {
	if err := os.WriteFile(file+".new", text, 0o644); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}
