package monthly

import (
	"testing"

	"mancalabot/internal/match"
	"mancalabot/internal/standings"
)

func TestForgottenOpponentsShareOneAllowance(t *testing.T) {
	const loser = 100
	var s Score
	for game := range match.ID(12) {
		s, _ = s.Enter(loser, Earned{game + 1, "kalah", 2})
		if game%4 == 3 {
			s = s.Forget(loser)
		}
	}
	keptApart := Score{Rivals: []Rival{s.Rivals[0], {match.Forgotten, []Earned{{99, "kalah", 2}}}}} // as format 2 stored them
	for _, score := range []Score{s, keptApart} {
		if points := score.Points(); points[standings.Overall] != 6 || points["kalah"] != 6 {
			t.Errorf("%+v gives %v, want 6", score, points)
		}
	}
}
