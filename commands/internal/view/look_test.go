package view

import (
	"strings"
	"testing"

	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

func inUnicode(m match.Match) Message { return Match(m, nil) }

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
				sendable(t, Match(m, own))
				sendable(t, Match(m.WithProfile(match.Profile{User: mt.Bob, Plain: true}), own))
			}
		}
		help := Help(rules, 0, Host{}, match.Profile{}, own)
		sendable(t, help)
		if text := help.Embeds[0].Description; !strings.Contains(text, "<:") || strings.Contains(text, "🟫") {
			t.Errorf("the example of %v is not in the bot's own emoji:\n%s", rules, text)
		}
	}
}

func TestExamplesDoWhatTheirMoralsSay(t *testing.T) {
	for rules, want := range map[mancala.Rules]string{
		mancala.Classic:   "0,1,2/4/2,0,1/0 b",
		mancala.Kalah:     "0,0,2/5/2,0,1/0 b",
		mancala.Simple:    "2,2,0/1/3,3,2/0 b",
		mancala.Avalanche: "0,0,1/1/2,2,2/0 a",
		mancala.Oware:     "4,4,4,4,4,0/9/0,0,5,5,5,4/0 b",
	} {
		after, _, err := mt.Must(mancala.Parse(rules, examples[rules].position)).Play(examples[rules].pit)
		if err != nil || after.String() != want {
			t.Errorf("%v: got %v (err %v), want %s", rules, after, err, want)
		}
	}
}
