package match_test

import (
	"encoding/json"
	"strings"
	"testing"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
)

func load[R interface{ Validate() error }](data string) (r R, err error) {
	if err := json.Unmarshal([]byte(data), &r); err != nil {
		return r, err
	}
	return r, r.Validate()
}

func TestRecordsSurviveJSON(t *testing.T) {
	claimed, _ := playing.Outbox().ShownIn(5).Outbox().Acted(match.Act{ID: 9, Message: 6}, mt.Now).Stale().Outbox().Claim(mt.Now)
	rated, records := standings.Settle(finished, mt.Newcomers(finished))
	matches := []match.Match{named, open, claimed, rated, mt.Must(named.Decline(mt.Bob, later))}
	for _, rules := range mancala.AllRules() {
		matches = append(matches, mt.Setup{Start: mt.Must(match.Usual(rules).Position())}.Random(1)...)
	}
	for _, m := range matches {
		mt.Same(t, "match", mt.Must(load[match.Match](string(mt.Must(json.Marshal(m))))), m)
	}
	for _, p := range records {
		mt.Same(t, "player", mt.Must(load[standings.Player](string(mt.Must(json.Marshal(p))))), p)
	}
}

// Records like these are in people's databases, so they must load for ever.
const (
	storedMatch = `{"id":"1","revision":6,"guild":"2","channel":"3","stage":"finished",
		"seats":[{"user":"4","rating":{"before":1500,"after":1662}},{"user":"5","rating":{"before":1500,"after":1338}}],
		"challenger":"b","game":{"rules":"kalah","start":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 a","moves":"1166"},
		"clock":"1d","created":"2026-03-01T12:00:00Z","changed":"2026-03-01T12:05:00Z","last_act":"7",
		"ending":"resigned","ended_by":"b","result":"a","rematch":"8",
		"display":{"message":"10","edition":7,"redraw":true,"litter":["9"],"not_before":"2026-03-01T12:06:00Z","tries":1}}`
	storedTimedMatch = `{"id":"1","revision":6,"guild":"2","channel":"3","stage":"playing",
		"seats":[{"user":"4","quiet":true},{"user":"5","offers_draw":true}],
		"challenger":"b","game":{"rules":"kalah","start":"4,4,4,4,4,4/0/4,4,4,4,4,4/0 a","moves":"1166"},
		"clock":"1h","deadline":"2026-03-01T13:05:00Z","credited_ms":7000,
		"created":"2026-03-01T12:00:00Z","changed":"2026-03-01T12:05:00Z",
		"display":{"message":"10","edition":7,"noticed":"reminder","notice":"11","muted":true}}`
	storedPlayer = `{"guild":"2","user":"4","revision":1,"ladders":{"all":{
		"rating":{"value":1662.3,"deviation":290.3,"volatility":0.06},"tally":{"wins":1,"losses":0,"draws":0},"played":"2026-03-01T12:05:00Z"}},
		"tally":{"wins":1,"losses":2,"draws":3},"streak":1,"best_streak":1}`
)

func TestTheFirstFormatLoadsWithNothingLost(t *testing.T) {
	loadsWhole[match.Match](t, storedMatch)
	loadsWhole[match.Match](t, storedTimedMatch)
	loadsWhole[standings.Player](t, storedPlayer)
}

func loadsWhole[R interface{ Validate() error }](t *testing.T, stored string) {
	t.Helper()
	loaded, err := load[R](stored)
	if err != nil {
		t.Errorf("a stored record no longer loads: %v", err)
	}
	var before, after map[string]any
	mt.Same(t, "error", json.Unmarshal([]byte(stored), &before), nil)
	mt.Same(t, "error", json.Unmarshal(mt.Must(json.Marshal(loaded)), &after), nil)
	for field := range before {
		mt.Same(t, field, after[field], before[field])
	}
}

func TestImpossibleRecordsDoNotLoad(t *testing.T) {
	for _, edit := range [][2]string{
		{`"id":"1"`, `"id":"0"`}, {`"id":"1"`, `"id":"-1"`}, {`"created"`, `"x"`}, {`"game"`, `"x"`}, {"1166", "111"}, {"kalah", "chess"},
		{"/0 a", "/0"}, {"finished", "playing"}, {"resigned", "played-out"}, {`"result":"a"`, `"result":"c"`},
		{`"user":"5"`, `"user":"4"`}, {`"user":"5"`, `"user":"0"`}, {`"challenger":"b"`, `"challenger":"c"`}, {`"tries":1`, `"tries":-1`},
	} {
		if _, err := load[match.Match](strings.Replace(storedMatch, edit[0], edit[1], 1)); err == nil {
			t.Errorf("a match loaded with %s for %s", edit[1], edit[0])
		}
	}
	for _, edit := range [][2]string{{"1h", "2h"}, {`"deadline"`, `"x"`}, {`"user":"5"`, `"user":"2"`}} {
		if _, err := load[match.Match](strings.Replace(storedTimedMatch, edit[0], edit[1], 1)); err == nil {
			t.Errorf("a timed match loaded with %s for %s", edit[1], edit[0])
		}
	}
	for _, edit := range [][2]string{{`"user"`, `"x"`}, {`"all"`, `"chess"`}, {"290.3", "0"}, {"0.06", "0"}} {
		if _, err := load[standings.Player](strings.Replace(storedPlayer, edit[0], edit[1], 1)); err == nil {
			t.Errorf("a player loaded with %s for %s", edit[1], edit[0])
		}
	}
}
