package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"mancalabot/mancala"
)

// boardFlags choose a start position.
type boardFlags struct {
	Rules string `default:"${rules}" placeholder:"R" help:"Rule set: ${all_rules} (default ${default})."`
	Pits  int    `default:"${pits}" placeholder:"N" help:"Pits on each side, ${pit_range} (default ${default})."`
	Seeds int    `default:"${seeds}" placeholder:"K" help:"Seeds in each pit, ${seed_range} (default ${default})."`
}

// boardVars fills in the tags above, so that the help follows the rules.
func boardVars() kong.Vars {
	var names []string
	for _, rules := range mancala.AllRules() {
		names = append(names, rules.String())
	}
	return kong.Vars{
		"rules":      mancala.Classic.String(),
		"all_rules":  strings.Join(names, ", "),
		"pits":       strconv.Itoa(mancala.DefaultPits),
		"pit_range":  fmt.Sprintf("%d to %d", mancala.MinPits, mancala.MaxPits),
		"seeds":      strconv.Itoa(mancala.DefaultSeeds),
		"seed_range": fmt.Sprintf("%d to %d", mancala.MinSeeds, mancala.MaxSeeds),
	}
}

func (f boardFlags) start() (mancala.Position, error) {
	rules, err := mancala.ParseRules(strings.ToLower(f.Rules))
	if err != nil {
		return mancala.Position{}, usageError{err}
	}
	start, err := mancala.Start(rules, f.Pits, f.Seeds)
	if err != nil {
		return mancala.Position{}, usageError{err}
	}
	return start, nil
}
