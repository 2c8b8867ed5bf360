package terminal

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"unicode/utf8"

	"mancalabot/mancala"
)

const (
	opening   = "4,4,4,4,4,4/0/4,4,4,4,4,4/0 a"
	kalahGame = "6314125436143151236"
	kalahEnd  = "0,0,0,0,0,0/14/0,0,0,0,0,0/34 -"
)

func position(t *testing.T, rules mancala.Rules, notation string) mancala.Position {
	t.Helper()
	p, err := mancala.Parse(rules, notation)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPlayTeachesThenEndsWithWinnerMovesAndPosition(t *testing.T) {
	var out strings.Builder
	in := strings.Join(strings.Split(kalahGame, ""), " \r\n\t")
	if err := Play(t.Context(), strings.NewReader(in), &out, position(t, mancala.Kalah, opening)); err != nil {
		t.Fatal(err)
	}
	got := out.String()
	if !strings.Contains(got, "extra turn") || !strings.HasSuffix(got, "Player B wins, 34 to 14.\nMoves: "+kalahGame+"\n"+kalahEnd+"\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestPlayAsksAgainAfterIllegalInput(t *testing.T) {
	const number = "from 1 to 6"
	hungry := position(t, mancala.Oware, "1,0,0,0,0,1/23/0,0,0,0,0,0/23 a")
	for line, advice := range map[string]string{
		"": number, "six": number, "0": number, "7": number, "-6": number, "6 6": number, "\xff": number,
		strings.Repeat("6", 100):         number,
		strings.Repeat(" ", 1<<20) + "6": number,
		"2":                              "Pit 2 is empty",
		"1":                              "Player B has no seeds",
	} {
		var out strings.Builder
		err := Play(t.Context(), strings.NewReader(line+"\n6\n"), &out, hungry)
		if !errors.Is(err, errInputEnded) || !strings.Contains(err.Error(), "moves 6:") || strings.Count(out.String(), advice) != 1 {
			t.Errorf("%.20q: got %v after:\n%s", line, err, &out)
		}
	}
}

func TestPlayStopsWaitingWhenCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, typing := io.Pipe()
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			synctest.Wait()
			cancel()
		}()
		if err := Play(ctx, in, io.Discard, position(t, mancala.Classic, opening)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		if err := typing.Close(); err != nil {
			t.Error(err)
		}
	})
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestFailedInputAndOutputAreReported(t *testing.T) {
	start := position(t, mancala.Classic, opening)
	for name, err := range map[string]error{
		"play input":    Play(t.Context(), iotest.ErrReader(io.ErrClosedPipe), io.Discard, start),
		"play output":   Play(t.Context(), strings.NewReader("1\n"), brokenWriter{}, start),
		"replay output": Replay(brokenWriter{}, start, "1"),
	} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestReplayShowsTheBoardAndEndsWithThePosition(t *testing.T) {
	const want = `Player A sowed pit 3 and earned an extra turn.

          6     5     4     3     2     1  ← B's pits
╭─────┬─────┬─────┬─────┬─────┬─────┬─────┬─────╮
│   B │  12 │  11 │  10 │   9 │   8 │   7 │   A │
│  20 ├─────┼─────┼─────┼─────┼─────┼─────┤   1 │
│     │   1 │   2 │   0 │   5 │   6 │   7 │     │
╰─────┴─────┴─────┴─────┴─────┴─────┴─────┴─────╯
          1     2     3     4     5     6  ← A's pits

Player A is to move.
1,2,0,5,6,7/1/7,8,9,10,11,12/20 a
`
	var out strings.Builder
	err := Replay(&out, position(t, mancala.Classic, "1,2,4,4,5,6/0/7,8,9,10,11,12/20 a"), "3")
	if err != nil || out.String() != want {
		t.Errorf("got %v and:\n%s", err, &out)
	}
}

func TestReplayOfAnIllegalGameWritesNothing(t *testing.T) {
	var out strings.Builder
	err := Replay(&out, position(t, mancala.Kalah, opening), kalahGame+"1")
	if !errors.Is(err, mancala.ErrGameOver) || out.Len() > 0 {
		t.Errorf("got %v and:\n%s", err, &out)
	}
}

func TestBoardStaysAlignedAtEveryExtreme(t *testing.T) {
	for _, notation := range []string{"0,0,0/128/0,0,0/0 -", "100,0,0,0,0,0,0,10/1/0,0,0,0,0,0,0,17/0 b"} {
		board := draw(position(t, mancala.Kalah, notation))
		frame := strings.Split(board, "\n")[1:6]
		for _, line := range frame {
			if utf8.RuneCountInString(line) != utf8.RuneCountInString(frame[0]) {
				t.Fatalf("got:\n%s", board)
			}
		}
	}
}

func TestUndoTakesBackOneMoveBetweenPeople(t *testing.T) {
	var out strings.Builder
	err := Play(t.Context(), strings.NewReader("undo\n3\n6\n1\n Undo \r\nhint\n2\n"), &out, position(t, mancala.Kalah, opening))
	if !errors.Is(err, errInputEnded) || !strings.Contains(err.Error(), "moves 362:") {
		t.Errorf("got %v", err)
	}
	for _, want := range []string{"no move to take back", "Took back Player B's pit 1.", "only for games against the computer"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}

func TestUndoAgainstTheComputerReturnsToThePersonsLastMove(t *testing.T) {
	for typed, want := range map[string]string{"3\n6\nundo\n": "moves 3:", "3\n6\nundo\nundo\nundo\n": "no move was played"} {
		for _, start := range []string{opening, strings.Replace(opening, "a", "b", 1)} {
			err := PlayComputer(t.Context(), strings.NewReader(typed), io.Discard, position(t, mancala.Kalah, start), 1, rand.New(rand.NewPCG(1, 2)))
			if !errors.Is(err, errInputEnded) || !strings.Contains(err.Error(), want) {
				t.Errorf("%q from %s: got %v, want %q", typed, start, err, want)
			}
		}
	}
}

func TestHintNamesTheBestPitAndPlaysNothing(t *testing.T) {
	var out strings.Builder
	err := PlayComputer(t.Context(), strings.NewReader("HINT\n"), &out, position(t, mancala.Kalah, "2,2,2/0/2,2,2/0 a"), 1, rand.New(rand.NewPCG(1, 2)))
	if err == nil || !strings.Contains(err.Error(), "no move was played") || !strings.Contains(out.String(), "Hint: sow pit 2. You can earn an extra turn.") {
		t.Errorf("got %v after:\n%s", err, &out)
	}
}
