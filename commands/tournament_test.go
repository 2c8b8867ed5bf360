package commands

import (
	"strings"
	"testing"
	"unicode/utf16"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/internal/tournament"
	"mancalabot/mancala"
)

func TestTableOfEightFitsAMessageAndAPhone(t *testing.T) {
	for _, name := range []string{strings.Repeat("`", 32), strings.Repeat("@", 32), strings.Repeat("😀", 32), "א" + strings.Repeat("/", 31), ""} {
		act := match.Act{ID: 1, User: 1 << 62, Guild: 1, Channel: 1}
		open := mt.Must(tournament.New(act, name, match.Terms{Start: mt.Must(mancala.Start(mancala.Kalah, 6, 4))}, mt.Now))
		for i := range match.UserID(7) {
			open = mt.Must(open.Join(act.User+1+i, name))
		}
		full := mt.Must(open.Start(act, mt.Now))
		for i := range full.Pairings {
			p := &full.Pairings[i]
			p.Done, p.Seeds, p.Result = true, [2]int{24, 24}, []match.Result{match.AWon, match.BWon, match.Drawn, match.NoResult}[i%4]
		}
		plain := full.WithPlayer(standings.Player{User: act.User}, prefs.Profile{Plain: true})
		for _, shown := range []tournament.Tournament{open, full, plain} {
			if text := TournamentCard(shown).Content; len(utf16.Encode([]rune(text))) > 2000 {
				t.Errorf("too long for Discord:\n%s", text)
			}
		}
		if text := TournamentCard(plain).Content; strings.Contains(text, "```") || !strings.Contains(text, "Drew with") {
			t.Errorf("the table is not in words:\n%s", text)
		}
		parts := strings.Split(TournamentCard(full).Content, "```")
		if len(parts) != 3 {
			t.Fatalf("a name broke the grid: %q", parts)
		}
		for line := range strings.Lines(parts[1]) {
			if len(line) > 26 {
				t.Errorf("%q would wrap on a phone", line)
			}
		}
	}
}
