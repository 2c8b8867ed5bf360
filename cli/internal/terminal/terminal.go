// Package terminal owns the game as plain text: playing one or a puzzle at a
// keyboard, and showing or reviewing one from its moves.
package terminal

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

const (
	undo command = "undo"
	hint command = "hint"
)

// table is a game in progress.
type table struct {
	screen   *screen
	keyboard keyboard
	game     mancala.Game

	level  int        // the computer's, or 0 if two people play
	random *rand.Rand // the computer's
}

// Play runs a game between two people, who take turns to type a pit number on a
// line. The last line written is the final position. If the input ends or ctx
// is cancelled first, the error gives the moves so far.
//
// Cancelling does not wait for a read of in, which may outlive the call.
func Play(ctx context.Context, in io.Reader, out io.Writer, start mancala.Position) error {
	s := &screen{out: out}
	t := table{screen: s, keyboard: newKeyboard(in, s), game: mancala.NewGame(start)}
	return t.play(ctx, "Type undo to take back the last move.")
}

// PlayComputer is [Play] for one person, who moves first, against the computer
// at a level from [engine.MinLevel] to [engine.MaxLevel].
func PlayComputer(ctx context.Context, in io.Reader, out io.Writer, start mancala.Position, level int, random *rand.Rand) error {
	s := &screen{out: out}
	t := table{screen: s, keyboard: newKeyboard(in, s), game: mancala.NewGame(start), level: level, random: random}
	s.printf("You are %s. The computer is %s, at level %d.\n\n", names[start.Turn()], names[start.Turn().Other()], level)
	return t.play(ctx, "Type undo to take back your last move, or hint to be told a good one.")
}

func (t *table) play(ctx context.Context, help string) error {
	s := t.screen
	s.rules(t.game.Start().Rules())
	s.paragraph("", help)
	s.board(t.game.Position())
	for !t.game.Position().Over() && s.err == nil {
		act := t.personActs
		if t.isComputer(t.game.Position().Turn()) {
			act = t.computerMoves
		}
		if err := act(ctx); err != nil {
			s.printf("\n")
			return unfinished(t.game, err)
		}
	}
	s.outcome(t.game.Position())
	if match.KindOf(t.game.Start()) != match.StandardStart {
		s.printf("Start: %v\n", t.game.Start())
	}
	s.printf("Moves: %s\n%v\n", t.game.Moves(), t.game.Position())
	return s.err
}

func (t *table) isComputer(side mancala.Side) bool {
	return t.level > 0 && side != t.game.Start().Turn()
}

func (t *table) personActs(ctx context.Context) error {
	commands := []command{undo}
	if t.level > 0 {
		commands = append(commands, hint)
	}
	typed, err := t.keyboard.ask(ctx, t.game.Position(), commands...)
	switch {
	case err != nil:
		return err
	case typed.command == undo:
		return t.undo()
	case typed.command == hint:
		return t.hint(ctx)
	default:
		return t.sow(typed.pit)
	}
}

func (t *table) computerMoves(ctx context.Context) error {
	pits, err := engine.Turn(ctx, t.game, t.level, t.random)
	if err != nil {
		return err
	}
	return t.sow(pits...)
}

func (t *table) sow(pits ...int) error {
	for _, pit := range pits {
		game, move, err := t.game.Play(pit)
		if err != nil {
			return err
		}
		t.game = game
		t.screen.printf("\n")
		t.screen.move(game.Position(), move)
		t.screen.board(game.Position())
	}
	return nil
}

// undo takes back the last move that a person made, and the computer's since.
func (t *table) undo() error {
	history := t.game.History()
	for ply, move := range slices.Backward(history) {
		if t.isComputer(move.Side) {
			continue
		}
		game, err := mancala.NewGame(t.game.Start()).Replay(t.game.Moves()[:ply])
		if err != nil {
			return err
		}
		t.game = game
		reply := ""
		if ply < len(history)-1 {
			reply = ", and the computer's reply"
		}
		t.screen.printf("\nTook back %s's pit %d%s.\n", names[move.Side], move.Pit, reply)
		t.screen.board(game.Position())
		return nil
	}
	t.screen.printf("There is no move to take back.\n")
	return nil
}

func (t *table) hint(ctx context.Context) error {
	advice, err := engine.Advise(ctx, t.game)
	if err != nil {
		return err
	}
	t.screen.paragraph("", fmt.Sprintf("Hint: sow pit %d. %s %s",
		advice.Pit, words.English.Reason(t.game.Position(), advice.Pit), words.English.Outlook(advice.Score.Seeds, advice.Score.Exact)))
	return nil
}

func unfinished(game mancala.Game, cause error) error {
	if game.Len() == 0 {
		return fmt.Errorf("no move was played: %w", cause)
	}
	return fmt.Errorf("the game is unfinished after the moves %s: %w", game.Moves(), cause)
}

// Replay shows the board after moves, one digit each. The last line written is
// the position alone. If a move is illegal, nothing is written.
func Replay(out io.Writer, start mancala.Position, moves string) error {
	game, err := mancala.NewGame(start).Replay(moves)
	if err != nil {
		return err
	}
	s := &screen{out: out}
	if history := game.History(); len(history) > 0 {
		s.move(game.Position(), history[len(history)-1])
	}
	s.board(game.Position())
	s.outcome(game.Position())
	s.printf("%v\n", game.Position())
	return s.err
}
