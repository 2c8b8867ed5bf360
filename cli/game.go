package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"mancalabot/cli/internal/terminal"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

type playCmd struct {
	Board    boardFlags `embed:""`
	Computer *int       `placeholder:"LEVEL" help:"Play the computer, from 1 (easy) to 5 (strongest). You move first."`
}

func (c playCmd) Run(ctx context.Context, env Env) error {
	start, err := c.Board.start("")
	if err != nil {
		return usageError{err}
	}
	if c.Computer == nil {
		return terminal.Play(ctx, env.Stdin, env.Stdout, start)
	}
	level := *c.Computer
	if level < engine.MinLevel || level > engine.MaxLevel {
		return usageError{fmt.Errorf("the computer's level is from %d to %d, not %d", engine.MinLevel, engine.MaxLevel, level)}
	}
	random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	return terminal.PlayComputer(ctx, env.Stdin, env.Stdout, start, level, random)
}

// gameArgs give a game by its start and its moves.
type gameArgs struct {
	Board boardFlags `embed:""`
	Moves []string   `arg:"" optional:"" help:"The pits sown, one digit each, such as 361, 3 6 1 or '1. 36 1'; or a pasted record."`
}

func (a gameArgs) game() (mancala.Game, error) {
	moves := strings.Join(a.Moves, " ")
	switch {
	case len(a.Moves) > 0:
	case a.Board.From == nil:
		return mancala.Game{}, errors.New("give the moves, such as 361, or a pasted record")
	case isRecord(*a.Board.From):
		moves = *a.Board.From
	}
	start, err := a.Board.start(moves)
	if err != nil {
		return mancala.Game{}, err
	}
	return readGame(start, moves)
}

type replayCmd struct {
	Args gameArgs `embed:""`
}

func (c replayCmd) Run(env Env) error {
	game, err := c.Args.game()
	if err != nil {
		return usageError{err}
	}
	return terminal.Replay(env.Stdout, game.Start(), game.Moves())
}

type reviewCmd struct {
	Args gameArgs `embed:""`
}

func (c reviewCmd) Run(ctx context.Context, env Env) error {
	game, err := c.Args.game()
	if err != nil {
		return usageError{err}
	}
	if game.Len() == 0 {
		return usageError{errors.New("there are no moves to review: give some, such as 361")}
	}
	stop := newStopwatch(env).start("Reviewing " + terminal.Count(game.Len(), "move"))
	report, err := engine.Review(ctx, game)
	stop()
	if err != nil {
		return err
	}
	return terminal.Review(env.Stdout, game, report)
}

// wrappers are what copying leaves around notation: quotes, code marks and marks that cannot be seen.
var wrappers = strings.NewReplacer("`", "", "*", "", `"`, "", "'", "", "“", "", "”", "", "‘", "", "’", "", "\ufeff", "", "\u200b", "")

// plain drops the wrappers, and leaves one space between words.
func plain(text string) string {
	return strings.Join(strings.Fields(wrappers.Replace(text)), " ")
}

var spacedSeparator = regexp.MustCompile(` ?([,/]) ?`)

// readPosition is [mancala.Parse] for a position that was typed or pasted.
func readPosition(rules mancala.Rules, text string) (mancala.Position, error) {
	return mancala.Parse(rules, spacedSeparator.ReplaceAllString(strings.ToLower(plain(text)), "$1"))
}

var (
	// record matches the bot's record of a game, and the last lines of play. Names come before the moves.
	record     = regexp.MustCompile(`^(?:.*\bMoves:? ?)?(?:None yet|(.*?)) ?(?:Position:? ?)?(\b[\d,]+/\d+/[\d,]+/\d+ [ab-])?$`)
	moveNumber = regexp.MustCompile(`^(\d+)[.)](\d*)$`)
)

// readGame plays moves as people write them: 361, 3 6 1, 3,6,1, 1. 36 1, or a whole record.
func readGame(start mancala.Position, text string) (mancala.Game, error) {
	parts := record.FindStringSubmatch(plain(text))
	moves, err := digits(parts[1])
	if err != nil {
		return mancala.Game{}, err
	}
	game, err := mancala.NewGame(start).Replay(moves)
	if end := parts[2]; end != "" && (err != nil || end != game.Position().String()) {
		return mancala.Game{}, fmt.Errorf("the moves do not lead to the position %.80q: give the game's --rules, and its --pits and --seeds or --from", end)
	}
	return game, err
}

// digits drops separators and move numbers. The numbers must count up from 1,
// each before a move, so that a pit with a dot after it is not lost.
func digits(text string) (string, error) {
	var moves strings.Builder
	next, numbered := 1, -1 // the number to come, and how many moves came before the last one
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;-", r) }) {
		if m := moveNumber.FindStringSubmatch(word); m != nil {
			if m[1] != strconv.Itoa(next) || numbered == moves.Len() || (next == 1 && moves.Len() > 0) {
				return "", fmt.Errorf("%.20q is not the next move number: number the moves from 1, as in \"1. 36 1 2. 4\", or leave the dots out", word)
			}
			next, numbered, word = next+1, moves.Len(), m[2]
		}
		moves.WriteString(word)
	}
	if numbered == moves.Len() {
		return "", fmt.Errorf("no move follows the move number %d: if it is a pit, leave the dot out", next-1)
	}
	return moves.String(), nil
}
