package commands

import (
	"testing"

	"mancalabot/mancala/engine"
)

func TestAReviewSaysWhichValuesAreExact(t *testing.T) {
	exact, guess := engine.Score{Exact: true}, engine.Score{}
	for want, scores := range map[string][]engine.Score{
		"Every value is exact.":                                        {exact, exact},
		"Striped values are estimates.":                                {guess, guess},
		"Values are exact from move 2 on. Striped ones are estimates.": {guess, guess, exact},
		"Solid values are exact. Striped ones are estimates.":          {exact, guess, exact},
	} {
		if got := exactness(english, scores); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
