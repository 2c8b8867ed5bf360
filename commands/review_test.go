package commands

import (
	"encoding/json"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
	"mancalabot/persistence"
	"mancalabot/persistence/bolt"
	"mancalabot/referee"
)

func TestAReviewSaysWhichValuesAreExact(t *testing.T) {
	exact, guess := engine.Score{Exact: true}, engine.Score{}
	for want, scores := range map[string][]engine.Score{
		"Every value is exact.":                                        {exact, exact},
		"Striped values are estimates.":                                {guess, guess},
		"Values are exact from move 2 on. Striped ones are estimates.": {guess, guess, exact},
		"Solid values are exact. Striped ones are estimates.":          {exact, guess, exact},
	} {
		if got := exactness(english, engine.Report{Scores: scores}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAReviewNeverContradictsItself(t *testing.T) {
	m := mt.Setup{}.Playing("31").Stale()
	review := func(proved bool, v engine.Verdict, scores ...engine.Score) string {
		report := engine.Report{Scores: scores, Proved: []bool{proved, proved, proved}, Moves: []engine.Verdict{v, {Exact: true}}, Accuracy: [2]float64{99.6, 100}}
		if v.Loss > 1 {
			report.Decisive = []int{0}
		}
		return string(mt.Must(json.Marshal(mt.Must(reviewMessage(english, m, report)).Embeds)))
	}
	won, lost, ahead, behind := engine.Score{Seeds: 2, Exact: true}, engine.Score{Seeds: -2, Exact: true}, engine.Score{Seeds: 2}, engine.Score{Seeds: -2}
	for _, c := range []struct{ text, want, unwanted string }{
		{review(true, engine.Verdict{Best: 2, Loss: 4, Exact: true}, won, lost, lost), "a win into a loss. Pit 2 was better by exactly 4", "probably"},
		{review(true, engine.Verdict{Best: 2, Loss: 4}, won, lost, lost), "a win into a loss. Pit 2 was better, by about 4", "exact"}, // the scores are proved, but not the pit
		{review(true, engine.Verdict{Best: 2, Loss: 4}, ahead, behind, lost), "a win into a loss. Pit 2 was better, by about 4", "probably"},
		{review(false, engine.Verdict{Best: 2, Loss: 4}, ahead, behind, behind), "What probably decided it", "turned"},
		{review(true, engine.Verdict{Best: 2, Loss: 1, Exact: true}, won, won, won), "**99%**", "No move gave anything away"},
		{review(true, engine.Verdict{Exact: true}, won, won, won), "Had no choice", "100%"},
	} {
		if !strings.Contains(c.text, c.want) || strings.Contains(c.text, c.unwanted) || strings.Count(c.text, "perfect play") != 1 {
			t.Errorf("want %q and no %q in %s", c.want, c.unwanted, c.text)
		}
	}
}

// hastyClock makes every wait run out at once.
type hastyClock struct{ clockwork.Clock }

func (hastyClock) After(time.Duration) <-chan time.Time {
	over := make(chan time.Time)
	close(over)
	return over
}

func TestASlowReviewSaysThatItIsWorkingAndIsThenPutInItsPlace(t *testing.T) {
	store := mt.Must(bolt.Open(filepath.Join(t.TempDir(), "db")))
	defer store.Close()
	plies := mt.Setup{Start: mt.Must(mancala.Start(mancala.Kalah, 4, 3))}.Random(1)
	m, log := plies[len(plies)-1], slog.New(slog.DiscardHandler)
	mt.Same(t, "storing the game", store.Commit(t.Context(), persistence.Change{Put: persistence.Records{Matches: []match.Match{m}}}), nil)
	h := New(referee.New(store, hastyClock{clockwork.NewFakeClockAt(mt.Now)}, log), nil, log)

	first := mt.Must(h.reviewOf(t.Context(), request{Act: match.Act{User: mt.Ann, Guild: m.Guild}}, m.ID))
	if first.Kind != Public || !first.Patient || !strings.Contains(first.Message.Content, "I am working") {
		t.Fatalf("got %+v", first)
	}
	if final := mt.Must(first.Then(t.Context())); final.Kind != Replace || final.Message.Files[0].Description == "" {
		t.Errorf("got %+v", final)
	}
}
