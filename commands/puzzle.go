package commands

import (
	"context"
	"fmt"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/puzzle"
	"mancalabot/internal/words"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

var puzzleRulesOption = rulesAmong(puzzle.Rules(), "Which rules' puzzle (default: Classic)")

var puzzleCommand = subcommand{
	action:      action{name: "puzzle", kind: Private},
	description: "Solve today's puzzle, and keep up a streak",
	options:     []*option{puzzleRulesOption},
	handle: func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		return puzzleButton{req.rules(puzzleRulesOption, mancala.Classic), h.referee.Puzzles.Today()}.press(ctx, h, req)
	},
	buttons: []button{puzzleButton{}, puzzleStepButton{}, puzzleSowButton{}, puzzleSolutionButton{}, shareButton{}},
}

type puzzleButton struct {
	Rules mancala.Rules
	Date  puzzle.Date
}

func (puzzleButton) action() action { return action{name: "puzzle", kind: Private} }

func (b puzzleButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	reply, err := puzzleStepButton{b.Rules, b.Date, 0}.press(ctx, h, req)
	reply.Kind = Private
	return reply, err
}

type puzzleStepButton struct {
	Rules mancala.Rules
	Date  puzzle.Date
	Step  int
}

func (puzzleStepButton) action() action { return action{name: "puzzle-step", kind: Update} }

func (b puzzleStepButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	s, daily, err := h.referee.Puzzles.Open(ctx, req.User, b.Rules, b.Date)
	if err != nil {
		return Reply{}, err
	}
	sofar, err := daily.At(b.Step)
	if err != nil {
		return Reply{}, match.ErrNoPuzzle
	}
	return h.askPuzzle(s, daily, b.Step, "", mancala.NewGame(sofar.Position())), nil
}

type puzzleSowButton struct {
	Rules     mancala.Rules
	Date      puzzle.Date
	Step, Pit int
}

func (puzzleSowButton) action() action {
	return action{name: "puzzle-sow", kind: Update, offBoard: true}
}

func (b puzzleSowButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	s, daily, v, err := h.referee.Puzzles.Answer(ctx, req.User, b.Rules, b.Date, b.Step, b.Pit)
	if err != nil {
		return Reply{}, err
	}
	if v.Right && !v.Solved {
		return h.askPuzzle(s, daily, b.Step+1, "**That's the move.**", v.Line), nil
	}
	headline, rows := "**Solved!**", shareRows(s)
	if !v.Right {
		headline = fmt.Sprintf("**Pit %d doesn't win.**", b.Pit)
		rows = []buttonRow{afterMiss(puzzleStepButton{b.Rules, b.Date, b.Step}, puzzleSolutionButton{b.Rules, b.Date})}
	} else if s.Solved {
		headline = view.Lines("**Solved in "+tries(s)+"!**", streak(s))
	}
	frame := puzzleFrame(s, daily)
	if v.Right && s.Solved && !s.Late {
		frame.Note = "A new puzzle " + view.Relative(daily.Date.AddDate(0, 0, 1))
	}
	return h.exercise(s.Plain, func(l view.Look) Message { return Message{Content: frame.Judged(headline, v, l), Rows: rows} }), nil
}

type puzzleSolutionButton struct {
	Rules mancala.Rules
	Date  puzzle.Date
}

func (puzzleSolutionButton) action() action {
	return action{name: "puzzle-solution", kind: Update, offBoard: true}
}

func (b puzzleSolutionButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	s, daily, err := h.referee.Puzzles.Reveal(ctx, req.User, b.Rules, b.Date)
	if err != nil {
		return Reply{}, err
	}
	last, err := daily.At(daily.Steps() - 1)
	end := daily.Solution().Position()
	v := puzzle.Verdict{Line: daily.Solution(), Score: engine.Score{Seeds: end.Store(mancala.A) - end.Store(mancala.B), Exact: true}}
	return h.exercise(s.Plain, func(l view.Look) Message {
		return Message{
			Content: puzzleFrame(s, daily).Solution(v, last.Len()+1, l),
			Rows:    []buttonRow{row(grey("Play it through", puzzleStepButton{b.Rules, b.Date, 0}))},
		}
	}), err
}

type shareButton struct {
	Rules mancala.Rules
	Date  puzzle.Date
}

func (shareButton) action() action { return action{name: "puzzle-share", kind: Public, offBoard: true} }

func (b shareButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	s, daily, err := h.referee.Puzzles.Share(ctx, req.Act, b.Rules, b.Date)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: Public, Message: Message{
		Content: view.Lines(
			"🧩 "+puzzleFrame(s, daily).Title,
			view.Person(req.User, req.names[req.User])+" solved it in **"+tries(s)+"**",
			streak(s),
		),
		Rows: []buttonRow{row(styled(discordgo.PrimaryButton, "Try this puzzle", puzzleButton(b)))},
	}}, nil
}

func shareRows(s puzzle.Sitting) []buttonRow {
	if !s.Solved {
		return nil
	}
	return []buttonRow{row(styled(discordgo.SuccessButton, "Share", shareButton{s.Rules, s.Date}))}
}

// askPuzzle shows one step of a puzzle, after the moves that have just led to it.
func (h *Handlers) askPuzzle(s puzzle.Sitting, daily puzzle.Puzzle, step int, before string, led mancala.Game) Reply {
	question := "**Find the only move that wins.**"
	if daily.Steps() > 1 {
		question += fmt.Sprintf(" Step %d of %d.", step+1, daily.Steps())
	}
	return h.exercise(s.Plain, func(l view.Look) Message {
		rows := answerButtons(led.Position(), l, func(pit int) button { return puzzleSowButton{s.Rules, s.Date, step, pit} })
		others := row(grey("Rules", rulesButton{s.Rules}))
		for _, share := range shareRows(s) {
			others = append(others, share...)
		}
		return Message{Content: puzzleFrame(s, daily).Ask(before, led, question, l), Rows: append(rows, others)}
	})
}

func puzzleFrame(s puzzle.Sitting, daily puzzle.Puzzle) view.Exercise {
	e := view.Exercise{Side: mancala.A, Title: "**" + words.Title(s.Rules) + " puzzle,** " + daily.Date.Format("2 Jan 2006")}
	switch {
	case s.Late:
		e.Note = "A past day's puzzle, so it adds nothing to a streak. Today's is at `/mancala puzzle`"
	case s.Solved:
		e.Note = "You solved this in " + tries(s) + ", and that result stands"
	case s.Revealed:
		e.Note = "You have seen the solution, so this one adds nothing to a streak"
	default:
		e.Note = view.Dotted(fmt.Sprintf("Difficulty %d of %d", daily.Difficulty, puzzle.MaxDifficulty), misses(s), streak(s))
	}
	return e
}

func misses(s puzzle.Sitting) string {
	if s.Tries() == 1 {
		return ""
	}
	return words.Count(s.Tries()-1, "wrong move")
}

func tries(s puzzle.Sitting) string {
	if s.Tries() == 1 {
		return "1 try"
	}
	return strconv.Itoa(s.Tries()) + " tries"
}

func streak(s puzzle.Sitting) string {
	if s.Streak == 0 {
		return ""
	}
	return "Streak: " + words.Count(s.Streak, "day")
}

// exercise redraws the private message of a puzzle or a retried mistake.
func (h *Handlers) exercise(plain bool, build func(view.Look) Message) Reply {
	return Reply{Kind: Update, Message: view.Painted(view.Look{Plain: plain, Own: h.emoji}, build)}
}

// answerButtons lays out the pits of an exercise, with no hint of what they would do.
func answerButtons(p mancala.Position, l view.Look, id func(pit int) button) []buttonRow {
	rows, _ := pitRows(p, l, false, pitsPerRow(l, false), id)
	return rows
}

func afterMiss(again, solution button) buttonRow {
	return row(styled(discordgo.PrimaryButton, "Try again", again), grey("Show solution", solution))
}
