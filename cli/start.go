package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"mancalabot/internal/match"
	"mancalabot/mancala"
)

// boardFlags choose a start position. One that is nil was left out.
type boardFlags struct {
	Rules *string `placeholder:"R" help:"Rule set: ${all_rules} (default ${rules})."`
	Pits  *int    `placeholder:"N" help:"Pits on each side, ${pit_range} (default ${pits})."`
	Seeds *int    `placeholder:"K" help:"Seeds in each pit, ${seed_range} (default ${seeds})."`
	From  *string `placeholder:"POSITION" help:"Begin from a position such as '3,5,4/0/4,4,4/0 a', or from the start in a pasted record."`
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

var (
	// recordTitle matches the first line of a record, as "Kalah · 6 pits per row · 4 seeds per pit" or
	// "Kalah · Fair start". Records that people have saved may say "6 pits of 4 seeds".
	recordTitle = regexp.MustCompile(`^(\w+) · (?:(\d) pits (?:per row ·|of) (\d) seed|Fair start)`)
	recordStart = regexp.MustCompile(`\bStart:? ?([\d,]+/\d+/[\d,]+/\d+ [ab]) ?Moves`)
)

// heading is what a pasted record says of its board. What it does not say is zero.
type heading struct {
	rules, start string
	pits, seeds  int
}

func readHeading(text string) (h heading) {
	text = plain(text)
	if title := recordTitle.FindStringSubmatch(text); title != nil {
		h.rules = title[1]
		h.pits, _ = strconv.Atoi(title[2])
		h.seeds, _ = strconv.Atoi(title[3])
	}
	if start := recordStart.FindStringSubmatch(text); start != nil {
		h.start = start[1]
	}
	return h
}

func isRecord(text string) bool { return strings.Contains(text, "Moves") }

// start returns the position to begin from. If moves is a pasted record, it supplies what the flags leave out.
func (f boardFlags) start(moves string) (mancala.Position, error) {
	h := readHeading(moves)
	recorded := h.start
	if f.From != nil {
		from := heading{start: *f.From}
		if isRecord(*f.From) {
			from = readHeading(*f.From)
		}
		if from.start == "" {
			return mancala.Position{}, errors.New("--from needs a position, or a record that gives its start: leave it out for the standard start")
		}
		h.rules, h.start = cmp.Or(h.rules, from.rules), from.start
	}
	rules, err := readRules(given(f.Rules, cmp.Or(h.rules, mancala.Classic.String())))
	if err != nil {
		return mancala.Position{}, err
	}
	if h.start == "" {
		return mancala.Start(rules, given(f.Pits, cmp.Or(h.pits, mancala.DefaultPits)), given(f.Seeds, cmp.Or(h.seeds, mancala.DefaultSeeds)))
	}
	p, err := readPosition(rules, h.start)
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
	return mancala.ParseRules(strings.ToLower(plain(name)))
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
