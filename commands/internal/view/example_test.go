package view

import (
	"testing"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

func TestExamplesDoWhatTheirMoralsSay(t *testing.T) {
	for rules, want := range map[mancala.Rules]string{
		mancala.Classic:   "0,1,2/4/2,0,1/0 b",
		mancala.Kalah:     "0,0,2/5/2,0,1/0 b",
		mancala.Simple:    "2,2,0/1/3,3,2/0 b",
		mancala.Avalanche: "0,0,1/1/2,2,2/0 a",
		mancala.Oware:     "4,4,4,4,4,0/9/0,0,5,5,5,4/0 b",
	} {
		after, _, err := mt.Must(mancala.Parse(rules, words.Example(rules).Position)).Play(words.Example(rules).Pit)
		if err != nil || after.String() != want {
			t.Errorf("%v: got %v (err %v), want %s", rules, after, err, want)
		}
	}
}
