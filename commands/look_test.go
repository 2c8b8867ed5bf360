package commands

import (
	"strings"
	"testing"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/mancala"
)

var english view.Look

func inUnicode(m match.Match) Message { return matchMessage(english, m) }

func allEmoji() *emoji.Set {
	set := new(emoji.Set)
	for _, e := range emoji.All() {
		set.Add(e.Name(), "9000000000000000000")
	}
	return set
}

func TestEveryLookStaysWithinDiscordsLimits(t *testing.T) {
	own := allEmoji()
	for _, rules := range mancala.AllRules() {
		start := largest(rules).Start
		for seed := range uint64(10) {
			for _, m := range (mt.Setup{Start: start, Casual: seed%2 == 0}).Random(seed) {
				sendable(t, matchMessage(view.Look{Own: own}, m))
				sendable(t, matchMessage(view.Look{Own: own}, prefs.Profile{User: mt.Bob, Plain: true}.Apply(m)))
			}
		}
		help := rulesMessage(view.Look{Own: own}, rules)
		sendable(t, help)
		if text := help.Embeds[0].Description; !strings.Contains(text, "<:") || strings.Contains(text, "🟫") {
			t.Errorf("the example of %v is not in the bot's own emoji:\n%s", rules, text)
		}
	}
}
