package commands

import (
	"strings"
	"testing"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/mancala"
)

func called(m match.Match, a, b string) match.Match {
	m.Seats[mancala.A].Name, m.Seats[mancala.B].Name = a, b
	return m
}

func TestLongNamesAreCutOnlyBesideTheStores(t *testing.T) {
	for char, kept := range map[string]int{"a": 24, "W": 12, "漢": 12, "🔥": 8} {
		long := strings.Repeat(char, 32)
		text := inUnicode(called(mt.Setup{}.Playing(""), long, "Bob")).Content
		for _, want := range []string{"** · " + strings.Repeat(char, kept) + "…\n", "** · Bob\n", "**Your move,** " + long} {
			if !strings.Contains(text, want) {
				t.Errorf("want %q in:\n%s", want, text)
			}
		}
	}
}

func TestTheLongestNamesFitEveryMessage(t *testing.T) {
	long, own := "א"+strings.Repeat("*", 31), allEmoji()
	for _, rules := range mancala.AllRules() {
		for seed := range uint64(3) {
			for _, m := range largest(rules).Random(seed) {
				m = called(m, long, long)
				sendable(t, matchMessage(view.Look{Own: own}, m))
				sendable(t, matchMessage(view.Look{Own: own}, prefs.Profile{User: mt.Ann, Plain: true}.Apply(m)))
				if m.Over() {
					sendable(t, replayMessage(view.Look{Own: own}, m, m.Ply()))
					sendable(t, recordMessage(english, m))
				}
			}
		}
	}
}

func TestABoardTellsTheWholeLastTurn(t *testing.T) {
	mt.Same(t, "news", strings.Contains(inUnicode(called(mt.Setup{}.Playing("31"), "Ann", "Bob")).Content,
		"\nAnn earned 1 extra turn, from pit 3.\nAnn sowed pit 1.\n"), true)
}
