package view

import (
	"strings"
	"testing"
)

func TestACutNeverSplitsACharacter(t *testing.T) {
	for _, character := range []string{"🇰🇿", "👩‍👩‍👧", "👍🏽", "e\u0301"} {
		for room := range 12 {
			kept := strings.TrimSuffix(cut(room, strings.Repeat(character, 20)), "…")
			if strings.ReplaceAll(kept, character, "") != "" {
				t.Errorf("in a room of %d, %s is cut to %q", room, character, kept)
			}
		}
	}
}
