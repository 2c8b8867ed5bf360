package terminal

import (
	"fmt"
	"io"
	"slices"

	"mancalabot/internal/words"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

// Solution shows a solved position, with its value and a best pit in words.
func Solution(out io.Writer, p mancala.Position, solution engine.Solution) error {
	s := &screen{out: out}
	result := "the game is a draw"
	switch {
	case solution.Value > 0:
		result = names[p.Turn()] + " wins by " + Count(solution.Value, "seed")
	case solution.Value < 0:
		result = names[p.Turn()] + " loses by " + Count(-solution.Value, "seed")
	}
	s.board(p)
	s.outcome(p)
	s.printf("Value: %s (with perfect play, %s)\nBest pit: %d\n", signed(solution.Value), result, solution.Pit)
	return s.err
}

// Review shows the report on a game: a line for each move, then the accuracies and the decisive moves.
func Review(out io.Writer, game mancala.Game, report engine.Report) error {
	s := &screen{out: out}
	history := game.History()
	s.printf("Review of %s, %s rules\n\n", Count(game.Len(), "move"), words.English.Title(game.Start().Rules()))
	s.paragraph("", "Score is Player A's final lead in seeds with best play after the move. Loss is what the move cost its player. A ~ marks an estimate; the rest is proved.")

	const row = "%5v  %6v  %3v  %5v  %4v"
	s.printf("\n"+row+"  Better\n", "Move", "Player", "Pit", "Score", "Loss")
	s.printf("%5s  %18s\n", "Start", score(report.Scores[0]))
	for ply, move := range history {
		v := report.Moves[ply]
		s.printf(row, ply+1, letters[move.Side], move.Pit, score(report.Scores[ply+1]), marked(fmt.Sprint(v.Loss), v.Exact))
		if v.Loss > 0 {
			s.printf("  pit %d", v.Best)
		}
		if slices.Contains(report.Decisive, ply) {
			s.printf("  ← decisive")
		}
		s.printf("\n")
	}

	s.printf("\nAccuracy\n")
	for side, name := range names {
		moved, chose := false, false
		for ply, move := range history {
			if move.Side == mancala.Side(side) {
				moved, chose = true, chose || len(game.At(ply).Legal()) > 1
			}
		}
		switch {
		case chose:
			s.printf("- %s: %d%%\n", name, int(report.Accuracy[side])) // rounded down, as in Discord
		case moved:
			s.printf("- %s never had a choice.\n", name)
		default:
			s.printf("- %s made no move.\n", name)
		}
	}

	s.printf("\nDecisive moves\n")
	if len(report.Decisive) == 0 {
		s.printf("- None: no move was found to lose anything.\n")
	}
	for _, ply := range report.Decisive {
		move, v := history[ply], report.Moves[ply]
		basis := "estimated"
		if v.Exact {
			basis = "proved"
		}
		s.paragraph("- ", fmt.Sprintf("Move %d: %s sowed pit %d. Pit %d was better by %s (%s).",
			ply+1, names[move.Side], move.Pit, v.Best, Count(v.Loss, "seed"), basis))
	}
	s.printf("\n")
	s.outcome(game.Position())
	return s.err
}

var letters = [2]string{mancala.A: "A", mancala.B: "B"}

func score(s engine.Score) string { return marked(signed(s.Seeds), s.Exact) }

func marked(figure string, exact bool) string {
	if exact {
		return figure
	}
	return "~" + figure
}

func signed(n int) string {
	if n == 0 {
		return "0"
	}
	return fmt.Sprintf("%+d", n)
}
