// Package terminal owns the game as plain text: playing one at a keyboard, and
// showing one from its moves.
package terminal

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"

	"mancalabot/internal/match"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

// A player chooses a legal pit in an unfinished game.
type player func(ctx context.Context, game mancala.Game) (pit int, err error)

// Play runs a game between two people, who take turns to type a pit number on a
// line. The last line written is the final position. If the input ends or ctx
// is cancelled first, the error gives the moves so far.
//
// Cancelling does not wait for a read of in, which may outlive the call.
func Play(ctx context.Context, in io.Reader, out io.Writer, start mancala.Position) error {
	s := &screen{out: out}
	person := newKeyboard(in, s).choose
	return play(ctx, s, mancala.NewGame(start), [2]player{person, person})
}

// PlayComputer is [Play] for one person, who moves first, against the computer
// at a level from [engine.MinLevel] to [engine.MaxLevel].
func PlayComputer(ctx context.Context, in io.Reader, out io.Writer, start mancala.Position, level int, random *rand.Rand) error {
	s := &screen{out: out}
	var players [2]player
	players[start.Turn()] = newKeyboard(in, s).choose
	players[start.Turn().Other()] = computer(level, random)
	s.printf("You are %s. The computer is %s, at level %d.\n\n", names[start.Turn()], names[start.Turn().Other()], level)
	return play(ctx, s, mancala.NewGame(start), players)
}

// computer plans a whole turn at once, and gives it out a move at a time.
func computer(level int, random *rand.Rand) player {
	var planned []int
	return func(ctx context.Context, game mancala.Game) (pit int, err error) {
		if len(planned) == 0 {
			if planned, err = engine.Turn(ctx, game, level, random); err != nil {
				return 0, err
			}
		}
		pit, planned = planned[0], planned[1:]
		return pit, nil
	}
}

func play(ctx context.Context, s *screen, game mancala.Game, players [2]player) error {
	s.rules(game.Start().Rules())
	s.board(game.Position())
	for !game.Position().Over() && s.err == nil {
		pit, err := players[game.Position().Turn()](ctx, game)
		if err != nil {
			s.printf("\n")
			return unfinished(game, err)
		}
		var move mancala.Move
		if game, move, err = game.Play(pit); err != nil {
			return unfinished(game, err)
		}
		s.printf("\n")
		s.move(game.Start().Rules(), move)
		s.board(game.Position())
	}
	s.outcome(game.Position())
	if match.KindOf(game.Start()) != match.StandardStart {
		s.printf("Start: %v\n", game.Start())
	}
	s.printf("Moves: %s\n%v\n", game.Moves(), game.Position())
	return s.err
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
		s.move(start.Rules(), history[len(history)-1])
	}
	s.board(game.Position())
	s.outcome(game.Position())
	s.printf("%v\n", game.Position())
	return s.err
}
