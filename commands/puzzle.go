package commands

import (
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/puzzle"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

var puzzleRulesOption = rulesAmong(puzzle.Rules(), "option.puzzle_rules")

var puzzleCommand = subcommand{
	action:      action{name: "puzzle", kind: Private},
	description: "command.puzzle",
	options:     []*option{puzzleRulesOption},
	handle: func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		return puzzleButton{req.rules(puzzleRulesOption, mancala.Classic), h.referee.Puzzles.Today()}.press(ctx, h, req)
	},
	buttons: []button{puzzleButton{}, puzzleStepButton{}, puzzleSowButton{}, puzzleLineButton{}, puzzleSolutionButton{}, revealButton{}, easierButton{}, anotherButton{}, shareButton{}},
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
	return askPuzzle(req.reader, s, daily, b.Step, "", mancala.NewGame(sofar.Position())), nil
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
		return askPuzzle(req.reader, s, daily, b.Step+1, req.reader.Text("puzzle.right"), v.Line), nil
	}
	return puzzleLineButton{b.Rules, b.Date, b.Step, b.Pit, 1, 0}.show(req.reader, s, daily, v), nil
}

// puzzleLineButton steps through what follows an answer, or with pit 0 through the solution.
type puzzleLineButton struct {
	Rules               mancala.Rules
	Date                puzzle.Date
	Step, Pit, At, Slot int
}

func (puzzleLineButton) action() action { return action{name: "puzzle-line", kind: Update} }

func (b puzzleLineButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	s, daily, v, err := h.referee.Puzzles.Line(ctx, req.User, b.Rules, b.Date, b.Step, b.Pit)
	if err != nil {
		return Reply{}, err
	}
	return b.show(req.reader, s, daily, v), nil
}

func (b puzzleLineButton) show(l view.Look, s puzzle.Sitting, daily puzzle.Puzzle, v puzzle.Verdict) Reply {
	frame, at := puzzleFrame(l, s, daily), min(b.At, v.Line.Len())
	headline, rows := l.Text("puzzle.solved"), shareRows(l, s)
	switch {
	case b.Pit == 0:
		headline = l.Say("exercise.solution", words.Args{Pit: v.Line.History()[0].Pit})
		rows = []buttonRow{row(grey(l.Text("button.play_solution"), puzzleStepButton{b.Rules, b.Date, 0}))}
	case !v.Right:
		headline = l.Say("puzzle.wrong", words.Args{Pit: b.Pit})
		rows = []buttonRow{afterMiss(l, puzzleStepButton{b.Rules, b.Date, b.Step}, puzzleSolutionButton{b.Rules, b.Date})}
	case s.Solved:
		headline = view.Lines(l.Say("puzzle.solved_in", words.Args{Count: s.Tries()}), streak(l, s))
		if !s.Late {
			frame.Note = l.Say("puzzle.next", words.Args{Time: view.Relative(daily.Date.AddDate(0, 0, 1))})
		}
	}
	steps := stepRows(l, at, v.Line.Len(), func(to, slot int) button { return puzzleLineButton{b.Rules, b.Date, b.Step, b.Pit, to, slot} })
	return Reply{Kind: Update, Message: judged(l.InWords(s.Plain), frame, headline, v, at, slices.Concat(steps, rows, []buttonRow{practiceRow(l, s, daily)}))}
}

type puzzleSolutionButton puzzleButton

func (puzzleSolutionButton) action() action { return action{name: "puzzle-solution", kind: Update} }

// press asks first while the puzzle can still count for a streak.
func (b puzzleSolutionButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	s, _, err := h.referee.Puzzles.Open(ctx, req.User, b.Rules, b.Date)
	if err != nil {
		return Reply{}, err
	}
	if s.Late || s.Solved || s.Revealed {
		return puzzleLineButton{Rules: b.Rules, Date: b.Date}.press(ctx, h, req)
	}
	l := req.reader
	return Reply{Kind: Update, Message: Message{Content: l.Text("puzzle.ask_solution"), Rows: []buttonRow{row(
		styled(discordgo.DangerButton, l.Text("button.yes_show"), revealButton(b)), grey(l.Text("button.try_again"), puzzleStepButton{b.Rules, b.Date, 0}),
	)}}}, nil
}

type revealButton puzzleButton

func (revealButton) action() action {
	return action{name: "puzzle-solution!", kind: Update, offBoard: true}
}

func (b revealButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	s, daily, err := h.referee.Puzzles.Reveal(ctx, req.User, b.Rules, b.Date)
	if err != nil {
		return Reply{}, err
	}
	return puzzleLineButton{Rules: b.Rules, Date: b.Date}.show(req.reader, s, daily, daily.Revealed()), nil
}

type shareButton puzzleButton

func (shareButton) action() action { return action{name: "puzzle-share", kind: Public, offBoard: true} }

func (b shareButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	s, daily, err := h.referee.Puzzles.Share(ctx, req.Act, b.Rules, b.Date)
	if err != nil {
		return Reply{}, err
	}
	l := h.shared(ctx, req, words.English)
	arrived := func(ctx context.Context) (Reply, error) {
		return Reply{Kind: Silent}, h.referee.Puzzles.Shared(ctx, req.Act, b.Rules, b.Date)
	}
	return Reply{Kind: Public, Then: arrived, Message: Message{
		Content: view.Lines(
			"🧩 "+puzzleFrame(l, s, daily).Title,
			l.Say("puzzle.shared", words.Args{Name: l.Person(req.User, req.names[req.User]), Count: s.Tries()}),
			streak(l, s),
		),
		Rows: []buttonRow{row(styled(discordgo.PrimaryButton, l.Text("button.try_puzzle"), puzzleButton(b)))},
	}}, nil
}

func shareRows(l view.Look, s puzzle.Sitting) []buttonRow {
	if !s.Solved {
		return nil
	}
	return []buttonRow{row(styled(discordgo.SuccessButton, l.Text("button.share"), shareButton{s.Rules, s.Date}))}
}

// askPuzzle shows one step of a puzzle, after the moves that have just led to it.
func askPuzzle(l view.Look, s puzzle.Sitting, daily puzzle.Puzzle, step int, before string, led mancala.Game) Reply {
	question := l.Text("puzzle.question")
	if daily.Steps() > 1 {
		question = words.Sentences(question, l.Say("puzzle.step", words.Args{Number: step + 1, Total: daily.Steps()}))
	}
	return exercise(l.InWords(s.Plain), func(l view.Look) Message {
		rows := answerButtons(led.Position(), l, func(pit int) button { return puzzleSowButton{s.Rules, s.Date, step, pit} })
		others := row(grey(l.Text("button.rules"), rulesButton{s.Rules}))
		for _, share := range shareRows(l, s) {
			others = append(others, share...)
		}
		return Message{Content: puzzleFrame(l, s, daily).Ask(before, led, question, l), Rows: append(rows, practiceRow(l, s, daily), others)}
	})
}

func puzzleFrame(l view.Look, s puzzle.Sitting, daily puzzle.Puzzle) view.Exercise {
	e := view.Exercise{Side: mancala.A, Title: l.Say("puzzle.title", words.Args{Rules: l.Title(s.Rules), Time: view.Date(daily.Date)})}
	difficulty := l.Say("puzzle.difficulty", words.Args{Number: daily.Difficulty, Total: puzzle.MaxDifficulty})
	switch {
	case s.Late:
		e.Note = view.Dotted(difficulty, l.Text("puzzle.past"))
	case s.Solved:
		e.Note = l.Say("puzzle.already_solved", words.Args{Count: s.Tries()})
	case s.Revealed:
		e.Note = l.Text("puzzle.revealed")
	default:
		e.Note = view.Dotted(difficulty, misses(l, s), streak(l, s),
			l.Say("puzzle.ends", words.Args{Time: view.Relative(daily.Date.AddDate(0, 0, 1))}))
	}
	return e
}

func misses(l view.Look, s puzzle.Sitting) string {
	if s.Tries() == 1 {
		return ""
	}
	return l.Say("puzzle.wrong_moves", words.Args{Count: s.Tries() - 1})
}

func streak(l view.Look, s puzzle.Sitting) string {
	if s.Streak == 0 {
		return ""
	}
	return l.Say("puzzle.streak", words.Args{Count: s.Streak})
}
