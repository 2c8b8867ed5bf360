package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"mancalabot/internal/puzzle"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

const (
	solution command = "solution"
	quit     command = "quit"
)

// ShowPuzzle sets a puzzle without its answer. The last line written is the position to solve.
func ShowPuzzle(out io.Writer, p puzzle.Puzzle) error {
	s := &screen{out: out}
	s.puzzle(p)
	s.board(p.Position())
	s.printf("%v\n", p.Position())
	return s.err
}

// PlayPuzzle asks for each step of a puzzle until it is solved, or the person
// asks for the solution, quits or ends the input.
//
// Cancelling does not wait for a read of in, which may outlive the call.
func PlayPuzzle(ctx context.Context, in io.Reader, out io.Writer, p puzzle.Puzzle) error {
	s := &screen{out: out}
	keyboard := newKeyboard(in, s)
	s.rules(p.Position().Rules())
	s.printf("\n")
	s.puzzle(p)
	s.printf("Type solution to see the answer, or quit to stop.\n")

	for step, tries := 0, 1; ; {
		sofar, err := p.At(step)
		if err != nil {
			return err
		}
		s.board(sofar.Position())
		s.printf("%v\nStep %d of %d. ", sofar.Position(), step+1, p.Steps())
		typed, err := keyboard.ask(ctx, sofar.Position(), solution, quit)
		s.printf("\n")
		switch {
		case errors.Is(err, errInputEnded), typed.command == quit:
			return s.err
		case err != nil:
			return err
		case typed.command == solution:
			s.printf("The solution:\n")
			s.line(p.Solution(), sofar.Len(), p.Solution().Len())
			return s.err
		}

		verdict, err := p.Judge(ctx, step, typed.pit)
		if err != nil {
			return err
		}
		switch line := verdict.Line; {
		case verdict.Solved:
			s.printf("Right.\n")
			s.line(line, 0, 1)
			s.printf("\nSolved on try %d.\n", tries)
			return s.err
		case verdict.Right:
			s.printf("Right.\n")
			s.line(line, 0, line.Len())
			step++
		default:
			s.printf("Pit %d does not win.\n", typed.pit)
			s.line(line, 0, throughReply(line))
			s.printf("\nTry again, or type solution or quit.\n")
			tries++
		}
	}
}

func (s *screen) puzzle(p puzzle.Puzzle) {
	s.printf("Puzzle for %s %s, %s rules, difficulty %d of %d\n",
		p.Date.Weekday(), p.Date.Format(time.DateOnly), words.English.Title(p.Position().Rules()), p.Difficulty, puzzle.MaxDifficulty)
	s.paragraph("", fmt.Sprintf("You are %s, to move and win. Find %s: each time, only one pit wins.",
		names[p.Position().Turn()], Count(p.Steps(), "move")))
}

// line tells the moves of a game between two plies in words, any later ones in short, and then any result.
func (s *screen) line(game mancala.Game, from, to int) {
	history := game.History()
	for i, move := range history[from:to] {
		s.move(game.At(from+i+1), move)
	}
	if to < len(history) {
		var turns []string
		for ply := to; ply < len(history); ply++ {
			if side := history[ply].Side; ply == to || side != history[ply-1].Side {
				turns = append(turns, letters[side]+":")
			}
			turns[len(turns)-1] += strconv.Itoa(history[ply].Pit)
		}
		s.paragraph("", "Best play goes on: "+strings.Join(turns, ", ")+".")
	}
	if game.Position().Over() {
		s.outcome(game.Position())
	}
}

// throughReply counts the moves of a game's first two turns.
func throughReply(game mancala.Game) int {
	history := game.History()
	for ply := 1; ply < len(history); ply++ {
		if history[ply].Side == history[0].Side && history[ply-1].Side != history[0].Side {
			return ply
		}
	}
	return len(history)
}
