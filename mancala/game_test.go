package mancala

import (
	"errors"
	"strings"
	"testing"
)

func TestGamesFromOneParentAreIndependent(t *testing.T) {
	start := NewGame(must(Start(Simple, 6, 4)))
	for _, moves := range []string{"", "1", "11", "112", "1122", "11223"} {
		parent := must(start.Replay(moves))
		first, _, _ := parent.Play(4)
		second := must(parent.Replay("5"))
		third, _, _ := parent.Play(6)
		clear(parent.History())
		for want, g := range map[string]Game{moves: parent, moves + "4": first, moves + "5": second, moves + "6": third} {
			if g.Moves() != want {
				t.Errorf("game %s became %s", want, g.Moves())
			}
		}
	}
}

func TestOwareEndsWhenAPositionRecurs(t *testing.T) {
	start := must(Parse(Oware, "1,0,0,0,0,0/23/1,0,0,0,0,0/23 a"))
	g := must(NewGame(start).Replay("11223344556"))
	if p, _, err := g.Position().Play(6); err != nil || p != start {
		t.Fatalf("without history: got %v, %v; want %v", p, err, start)
	}
	g, m, err := g.Play(6)
	if err != nil || m.End != Repetition || m.Swept != [2]int{1, 1} || !g.Position().Over() {
		t.Errorf("got %v, %+v, %v", g.Position(), m, err)
	}
}

func TestReplayNamesTheBadMove(t *testing.T) {
	start := NewGame(must(Start(Classic, 6, 4)))
	for _, c := range []struct {
		moves, prefix string
		cause         error
	}{
		{"33", "move 2: cannot sow pit 3", ErrEmptyPit},
		{"127", "move 3: cannot sow pit 7", ErrNoSuchPit},
		{"0", "move 1: cannot sow pit 0", ErrNoSuchPit},
		{"1é", "move 2: cannot sow 'é'", ErrNoSuchPit},
	} {
		g, err := start.Replay(c.moves)
		if !errors.Is(err, c.cause) || !strings.HasPrefix(err.Error(), c.prefix) || g.Len() != 0 {
			t.Errorf("%s: got %q, %v", c.moves, g.Moves(), err)
		}
	}
}

func TestAtStopsAtEitherEndOfTheGame(t *testing.T) {
	g := must(NewGame(must(Start(Classic, 6, 4))).Replay("12"))
	if g.At(-1) != g.Start() || g.At(3) != g.Position() {
		t.Errorf("got %v and %v", g.At(-1), g.At(3))
	}
}
