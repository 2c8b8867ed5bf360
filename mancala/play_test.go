package mancala

import (
	"errors"
	"slices"
	"testing"
)

func TestMoveReportsWhatHappened(t *testing.T) {
	for _, c := range []struct {
		name          string
		rules         Rules
		before, after string
		want          Move
		from          []int
	}{
		{"the store earns an extra turn", Classic, "4,4,4,4,4,4/0/4,4,4,4,4,4/0 a", "4,4,0,5,5,5/1/4,4,4,4,4,4/0 a",
			Move{Pit: 3, Seeds: 4, Last: Place{A, 0}, Stored: 1, ExtraTurn: true}, nil},
		{"simple has no extra turn", Simple, "1,0,1/0/1,1,1/0 a", "1,0,0/1/1,1,1/0 b",
			Move{Pit: 3, Seeds: 1, Last: Place{A, 0}, Stored: 1}, nil},
		{"13 seeds skip their store and capture", Classic, "13,0,0,0,0,0/0/1,1,1,1,1,1/0 a", "1,1,1,1,1,1/3/2,2,2,2,2,0/0 b",
			Move{Pit: 1, Seeds: 13, Last: Place{A, 1}, Stored: 1, Captured: 2}, []int{6}},
		{"kalah takes the 13th seed too", Kalah, "13,0,0,0,0,0/0/1,1,1,1,1,1/0 a", "0,1,1,1,1,1/4/2,2,2,2,2,0/0 b",
			Move{Pit: 1, Seeds: 13, Last: Place{A, 1}, Stored: 1, Captured: 3, TookLast: true}, []int{6}},
		{"kalah takes nothing facing nothing", Kalah, "1,0,1/0/1,0,1/0 b", "1,0,1/0/0,1,1/0 a",
			Move{Side: B, Pit: 1, Seeds: 1, Last: Place{B, 2}}, nil},
		{"the sweep overturns a lead", Kalah, "0,0,0,0,0,1/22/1,1,1,1,1,0/20 a", "0,0,0,0,0,0/23/0,0,0,0,0,0/25 -",
			Move{Pit: 6, Seeds: 1, Last: Place{A, 0}, Stored: 1, End: RowEmptied, Swept: [2]int{0, 5}}, nil},
		{"a classic capture hands over the mover's row", Classic, "1,0,5/0/0,3,0/0 a", "0,0,0/3/0,0,0/6 -",
			Move{Pit: 1, Seeds: 1, Last: Place{A, 2}, Captured: 3, End: RowEmptied, Swept: [2]int{0, 6}}, []int{2}},
		{"a relay starts from the far side", Avalanche, "0,0,2/0/1,0,0/0 a", "0,0,0/1/0,0,0/2 -",
			Move{Pit: 3, Seeds: 2, Last: Place{B, 3}, Stored: 1, Relays: 1, End: RowEmptied, Swept: [2]int{0, 2}}, nil},
		{"oware captures an unbroken run", Oware, "1,0,0,0,0,4/17/1,4,1,2,0,1/17 a", "1,0,0,0,0,0/22/2,5,0,0,0,1/17 b",
			Move{Pit: 6, Seeds: 4, Last: Place{B, 4}, Captured: 5}, []int{3, 4}},
		{"a grand slam captures nothing", Oware, "1,0,0,0,0,2/21/1,2,0,0,0,0/21 a", "1,0,0,0,0,0/21/2,3,0,0,0,0/21 b",
			Move{Pit: 6, Seeds: 2, Last: Place{B, 2}, GrandSlam: true}, nil},
		{"an oware lap skips its origin", Oware, "12,0,0,0,0,0/18/0,0,0,0,0,0/18 a", "0,2,1,1,1,1/18/1,1,1,1,1,1/18 b",
			Move{Pit: 1, Seeds: 12, Last: Place{A, 2}}, nil},
		{"being unable to feed draws", Oware, "0,0,0,0,0,0/23/0,0,0,0,0,1/24 b", "0,0,0,0,0,0/24/0,0,0,0,0,0/24 -",
			Move{Side: B, Pit: 6, Seeds: 1, Last: Place{A, 1}, End: CannotFeed, Swept: [2]int{1, 0}}, nil},
		{"25 seeds end oware", Oware, "1,0,0,0,0,1/23/1,0,0,0,0,2/20 a", "0,0,0,0,0,0/26/0,0,0,0,0,0/22 -",
			Move{Pit: 6, Seeds: 1, Last: Place{B, 1}, Captured: 2, End: Majority, Swept: [2]int{1, 2}}, []int{1}},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, m, err := must(Parse(c.rules, c.before)).Play(c.want.Pit)
			from := m.CapturedFrom()
			clear(m.capturedFrom[:])
			if err != nil || p.String() != c.after || m != c.want || !slices.Equal(from, c.from) {
				t.Errorf("got %v, %+v from %v (err %v)\nwant %v, %+v from %v", p, m, from, err, c.after, c.want, c.from)
			}
		})
	}
}

func TestIllegalMoveNamesItsCauseAndChangesNothing(t *testing.T) {
	hungry := must(Parse(Oware, "1,0,0,0,0,1/23/0,0,0,0,0,0/23 a"))
	for pit, want := range map[int]error{-1: ErrNoSuchPit, 0: ErrNoSuchPit, 1: ErrMustFeed, 2: ErrEmptyPit, 7: ErrNoSuchPit} {
		if p, _, err := hungry.Play(pit); !errors.Is(err, want) || p != hungry {
			t.Errorf("pit %d: got %v, %v; want %v", pit, p, err, want)
		}
	}
}

func TestWinnerHasTheLargerStoreAtTheEnd(t *testing.T) {
	for notation, want := range map[string]string{
		"0,0,0/25/0,0,0/23 -": "a",
		"0,0,0/23/0,0,0/25 -": "b",
		"0,0,0/24/0,0,0/24 -": "",
		"0,0,1/40/0,0,1/6 a":  "",
	} {
		if side, won := must(Parse(Kalah, notation)).Winner(); won != (want != "") || won && side.String() != want {
			t.Errorf("%s: got %v, %v; want %q", notation, side, won, want)
		}
	}
}

func TestZeroValuesAreFinishedGames(t *testing.T) {
	var g Game
	p := g.Position()
	_, won := p.Winner()
	if !p.Over() || won || len(p.Legal()) > 0 || p.Seeds(A, 1) != 0 || p.String() != "/0//0 -" || g.Moves() != "" {
		t.Errorf("the zero position is %v", p)
	}
	if _, _, err := g.Play(1); !errors.Is(err, ErrGameOver) {
		t.Errorf("got %v, want %v", err, ErrGameOver)
	}
}

func TestStartRefusesBoardsOutsideTheLimits(t *testing.T) {
	for _, c := range []struct {
		rules       Rules
		pits, seeds int
	}{{Kalah, 2, 4}, {Kalah, 9, 4}, {Kalah, 6, 0}, {Kalah, 6, 9}, {Oware, 6, 3}, {Oware, 8, 4}, {Bestemshe + 1, 6, 4}} {
		if p, err := Start(c.rules, c.pits, c.seeds); err == nil {
			t.Errorf("%+v: got %v", c, p)
		}
	}
}

func TestOnlyAvalancheAndCongkakAreUnratedAndAnUnknownRuleSetIsNotDescribed(t *testing.T) {
	all := AllRules()
	for _, rules := range all {
		if want := rules != Avalanche && rules != Congkak; rules.Rated() != want {
			t.Errorf("%v: got rated %v, want %v", rules, rules.Rated(), want)
		}
	}
	if unknown := Rules(len(all)); unknown.Rated() || unknown.Summary() != "" {
		t.Errorf("%v: got rated %v and the summary %q", unknown, unknown.Rated(), unknown.Summary())
	}
}
