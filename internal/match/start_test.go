package match_test

import (
	"errors"
	"slices"
	"testing"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

func TestAChosenFairStartIsRefusedWhereADefaultYields(t *testing.T) {
	const fair, standard = match.FairStart, match.StandardStart
	for _, c := range []struct {
		setup   match.Setup
		want    match.StartKind
		refusal error
	}{
		{match.Setup{Rules: mancala.Kalah, Pits: 6, Seeds: 4}, standard, nil},
		{match.Setup{Rules: mancala.Kalah, Pits: 6, Seeds: 4, Start: fair, Default: standard}, fair, nil},
		{match.Setup{Rules: mancala.Classic, Pits: 6, Seeds: 4, Default: fair}, fair, nil},
		{match.Setup{Rules: mancala.Classic, Pits: 6, Seeds: 4, Start: standard, Default: fair}, standard, nil},
		{match.Setup{Rules: mancala.Oware, Pits: 6, Seeds: 4, Default: fair}, standard, nil},
		{match.Setup{Rules: mancala.Kalah, Pits: 6, Seeds: 3, Default: fair}, standard, nil},
		{match.Setup{Rules: mancala.Oware, Pits: 6, Seeds: 4, Start: fair, Default: fair}, "", match.ErrFairRules},
		{match.Setup{Rules: mancala.Kalah, Pits: 8, Seeds: 3, Start: fair}, "", match.ErrFairSize},
	} {
		p, err := c.setup.Position()
		if !errors.Is(err, c.refusal) {
			t.Errorf("%+v: got %v, want %v", c.setup, err, c.refusal)
		}
		if listed := slices.Contains(mancala.FairStarts(c.setup.Rules), p); err == nil && (match.KindOf(p) != c.want || listed != (c.want == fair)) {
			t.Errorf("%+v: got %v, want a %s start", c.setup, p, c.want)
		}
	}
}

func TestAnUnevenStartIsRatedWhateverItsFirstPitHolds(t *testing.T) {
	thin := mt.Must(mancala.Parse(mancala.Kalah, "1,7,4,4,4,4/0/4,4,4,4,4,4/0 a"))
	for _, start := range slices.Concat(mancala.FairStarts(mancala.Classic), mancala.FairStarts(mancala.Kalah), []mancala.Position{thin}) {
		if m := (mt.Setup{Start: start}).Challenged(); !m.Rated() || match.KindOf(start) != match.FairStart {
			t.Errorf("%v is a %s start, and unrated for %q", start, match.KindOf(start), m.Unrated)
		}
	}
}
