package commands

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

func TestTranslationsFitATableOfEightInAMessageAndOnAPhone(t *testing.T) {
	inEveryLanguage(t, tableOfEightFits)
}

func tableOfEightFits(t *testing.T, l view.Look) {
	for _, name := range []string{strings.Repeat("`", 32), strings.Repeat("@", 32), strings.Repeat("😀", 32), "א" + strings.Repeat("/", 31), ""} {
		act := match.Act{ID: 1, User: 1 << 62, Guild: 1, Channel: 1}
		open := mt.Must(tournament.New(act, name, match.Terms{Start: mt.Must(mancala.Start(mancala.Kalah, 6, 4))}, mt.Now))
		open.Locale = l.Locale()
		for i := range match.UserID(7) {
			open = mt.Must(open.Join(tournament.Entrant{User: act.User + 1 + i, Name: name}))
		}
		full := mt.Must(open.Start(act, mt.Now))
		for i := range full.Pairings {
			p := &full.Pairings[i]
			p.Done, p.Seeds, p.Result = true, [2]int{24, 24}, []match.Result{match.AWon, match.BWon, match.Drawn, match.NoResult}[i%4]
		}
		plain := full.WithPlayer(standings.Player{User: act.User}, prefs.Profile{Plain: true})
		for _, shown := range []tournament.Tournament{open, full, plain} {
			if text := TournamentCard(shown).Content; len(utf16.Encode([]rune(text))) > 2000 {
				t.Errorf("%s: %v: this is over Discord's 2000 characters:\n%s", fileOf(l), keysIn(l, text, ""), text)
			}
		}
		if text := TournamentCard(plain).Content; strings.Contains(text, "```") || !strings.Contains(text, l.Say("table.row_seeds", words.Args{Number: 168})) {
			t.Errorf("the table is not in words:\n%s", text)
		}
		parts := strings.Split(TournamentCard(full).Content, "```")
		if len(parts) != 3 {
			t.Fatalf("a name broke the grid: %q", parts)
		}
		var widths []int
		for line := range strings.Lines(parts[1]) {
			wide := slices.DeleteFunc([]rune(line), func(r rune) bool { return !isWide(r) })
			if widths = append(widths, utf8.RuneCountInString(line)+len(wide)); widths[len(widths)-1] > 26 {
				t.Errorf("%s: table.seeds: %q would wrap on a phone", fileOf(l), line)
			}
		}
		if heading, row := widths[1], widths[2]; heading < row {
			t.Errorf("%s: table.seeds: the heading does not end above its numbers:%s", fileOf(l), parts[1])
		}
	}
}
