package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"mancalabot/internal/match"
	"mancalabot/internal/notation"
	"mancalabot/mancala"
)

// boardFlags choose a start position. One that is nil was left out.
type boardFlags struct {
	Rules *string `placeholder:"R" help:"Rule set: ${all_rules} (default ${rules})."`
	Pits  *int    `placeholder:"N" help:"Pits on each side, ${pit_range} (default ${pits}). These rules have only their own board: ${own_boards}."`
	Seeds *int    `placeholder:"K" help:"Seeds in each pit, ${seed_range} (default ${seeds})."`
	From  *string `placeholder:"POSITION" help:"Begin from a position such as '3,5,4/0/4,4,4/0 a', or from the start in a pasted record."`
}

// boardVars fills in the tags above, so that the help follows the rules.
func boardVars() kong.Vars {
	var names, ownBoards []string
	for _, rules := range mancala.AllRules() {
		names = append(names, rules.String())
		if pits, seeds, only := rules.Board(); only {
			ownBoards = append(ownBoards, fmt.Sprintf("%v %d×%d", rules, pits, seeds))
		}
	}
	return kong.Vars{
		"rules":      mancala.Classic.String(),
		"all_rules":  strings.Join(names, ", "),
		"own_boards": strings.Join(ownBoards, ", "),
		"pits":       strconv.Itoa(mancala.DefaultPits),
		"pit_range":  fmt.Sprintf("%d to %d", mancala.MinPits, mancala.MaxPits),
		"seeds":      strconv.Itoa(mancala.DefaultSeeds),
		"seed_range": fmt.Sprintf("%d to %d", mancala.MinSeeds, mancala.MaxSeeds),
	}
}

// start returns the position to begin from. A pasted record supplies what the flags leave out.
func (f boardFlags) start(record notation.Record) (mancala.Position, error) {
	recorded := record.Start
	if f.From != nil {
		from := notation.Split(*f.From)
		if !from.Whole {
			from = notation.Record{Start: *f.From}
		}
		if from.Start == "" {
			return mancala.Position{}, errors.New("--from needs a position, or a record that gives its start: leave it out for the standard start")
		}
		record.Rules, record.Start = cmp.Or(record.Rules, from.Rules), from.Start
	}
	rules, err := readRules(given(f.Rules, cmp.Or(record.Rules, mancala.Classic.String())))
	if err != nil {
		return mancala.Position{}, err
	}
	if record.Start == "" {
		pits, seeds, _ := rules.Board()
		return mancala.Start(rules, given(f.Pits, cmp.Or(record.Pits, pits)), given(f.Seeds, cmp.Or(record.Seeds, seeds)))
	}
	p, err := readPosition(rules, record.Start)
	switch {
	case err != nil:
	case p.Over():
		err = fmt.Errorf("the game is over at %q: begin from a position with a or b to move", p)
	case given(f.Pits, p.Pits()) != p.Pits():
		err = fmt.Errorf("--pits %d clashes with the start %q, which sets the board: leave --pits out", *f.Pits, p)
	case f.Seeds != nil && *f.Seeds != match.SeedsPerPit(p):
		err = fmt.Errorf("--seeds %d clashes with the start %q, which sets the board: leave --seeds out", *f.Seeds, p)
	case recorded != "" && recorded != p.String():
		err = fmt.Errorf("the record starts from %.80q, not %q: leave --from out", recorded, p)
	}
	return p, err
}

func readRules(name string) (mancala.Rules, error) {
	return mancala.ParseRules(strings.ToLower(notation.Plain(name)))
}

func given[T any](flag *T, fallback T) T {
	if flag == nil {
		return fallback
	}
	return *flag
}

// rejoinFrom gives --from back its side to move, which the shell splits off a position pasted without quotes.
func rejoinFrom(args []string) []string {
	for i := 1; i < len(args); i++ {
		afterFrom := strings.HasPrefix(args[i-1], "--from=") || i > 1 && args[i-2] == "--from"
		if afterFrom && slices.Contains([]string{"a", "b", "-"}, strings.ToLower(args[i])) {
			return slices.Concat(args[:i-1], []string{args[i-1] + " " + args[i]}, args[i+1:])
		}
	}
	return args
}
