package demo

import (
	"slices"
	"testing"

	"mancalabot/internal/fakediscord"
)

func TestTheMoverIsFoundInAnyLanguage(t *testing.T) {
	const blue, red = 1, 4
	at := place{people: []fakediscord.User{{ID: "1", Name: "Ada"}, {ID: "2", Name: "Ben"}, {ID: "3", Name: "Dev"}}}
	var posts []post
	for _, b := range []struct {
		game    string
		style   int
		content string
	}{
		{"7", blue, "🟥 **0** · Ben\n…\n🔵 **0** · Ada\n🔵 Du bist dran, Ada"},
		{"8", blue, "<@1> <@3>\n🟥 **12** · Ada\n…\n🔵 **3** · Dev\nAdaは3をまきました\n🔵 Devの番です"},
		{"7", red, "🟥 **0** · Ben\n…\n🔵 **1** · Ada\nAda sät 1\n🟥 Du bist dran, Ben"},
		{"9", red, "🟥 **0** · Benchmark\n…\n🔵 **1** · Ada\n🟥 …"}, // the computer's turn
		// A board in words has no marks.
		{"10", red, "Ada 1 ekti\nSıra sende, Dev\nBenim Dev: 0. 1: 4\nAda: 1. 1: 0\nKuyu 6 …\n-# Klasik\n-# …"},
	} {
		pits := []fakediscord.Component{{Type: 2, Style: b.style, CustomID: "sow:" + b.game + ":0:1"}}
		posts = append(posts, post{Message: fakediscord.Message{
			ID: "m" + b.game, Content: b.content, Components: []fakediscord.Component{{Type: 1, Components: pits}},
		}})
	}
	if got, want := at.turns(posts), []turn{{"8", "m8", "3"}, {"7", "m7", "2"}, {"10", "m10", "3"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
