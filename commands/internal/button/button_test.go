package button

import (
	"errors"
	"maps"
	"testing"

	"mancalabot/internal/match"
	"mancalabot/mancala"
)

const (
	maxLength = 100 // Discord's limit
	maxNumber = 1<<24 - 1
)

// posted holds ids that are on messages in people's channels. Add to it, but never change a row.
var posted = map[string]ID{
	"accept:12":                    {Verb: Accept, Match: 12},
	"casual:12":                    {Verb: AcceptCasual, Match: 12},
	"decline:12":                   {Verb: Decline, Match: 12},
	"withdraw:12":                  {Verb: Withdraw, Match: 12},
	"sow:9223372036854775807:40:6": {Verb: Sow, Match: 1<<63 - 1, Ply: 40, Pit: 6},
	"resign:12":                    {Verb: Resign, Match: 12},
	"resign!:12":                   {Verb: Abandon, Match: 12},
	"concede!:12":                  {Verb: Concede, Match: 12},
	"cancel":                       {Verb: Cancel},
	"rules:classic":                {Verb: Rules, Rules: mancala.Classic},
	"rules:oware":                  {Verb: Rules, Rules: mancala.Oware},
	"rematch:12":                   {Verb: Rematch, Match: 12},
	"review:7":                     {Verb: Review, Match: 7},
	"draw:7":                       {Verb: OfferDraw, Match: 7},
	"draw!:7":                      {Verb: AgreeDraw, Match: 7},
	"games:2":                      {Verb: Games, Page: 2},
	"replay:7":                     {Verb: Replay, Match: 7},
	"step:7:12:3":                  {Verb: Step, Match: 7, Ply: 12, Slot: 3},
	"forget!":                      {Verb: Forget},
	"stop!:7":                      {Verb: Stop, Match: 7},
	"unlist!:9":                    {Verb: Unlist, User: 9},
	"reset!:1":                     {Verb: Reset, Season: 1},
	"top:all:0":                    {Verb: Leaderboard, Ladder: match.Overall},
	"top:kalah:3":                  {Verb: Leaderboard, Ladder: "kalah", Page: 3},
}

func TestPostedButtonsWorkForEver(t *testing.T) {
	unlisted := maps.Clone(layouts)
	for text, want := range posted {
		if got, err := Parse(text); got != want || err != nil || want.String() != text {
			t.Errorf("Parse(%q) = %#v, %v; want %#v, which is written %q", text, got, err, want, want)
		}
		delete(unlisted, want.Verb)
	}
	for verb := range unlisted {
		t.Errorf("add an id with the verb %q to posted", verb)
	}
}

func TestTheLongestIDsFitAndReadBack(t *testing.T) {
	for verb := range layouts {
		for _, rules := range mancala.AllRules() {
			text := ID{Verb: verb, Match: 1<<63 - 1, Ply: maxNumber, Pit: maxNumber, Page: maxNumber, Rules: rules, Ladder: match.LadderOf(rules)}.String()
			if id, err := Parse(text); err != nil || id.String() != text || len(text) > maxLength {
				t.Errorf("%q, of %d characters, reads back as %q, %v", text, len(text), id, err)
			}
		}
	}
}

func TestOtherIDsAreUnknown(t *testing.T) {
	for _, text := range []string{
		"", ":", "dance:1", "Accept:1", "accept", "accept:", "accept:1:2", "accept:x", "accept:9223372036854775808",
		"cancel:", "sow:1:2", "sow:1:-1:3", "sow:1:2:16777216", "rules:chess", "top:chess:0", "top::0", "top:all:-1",
	} {
		if id, err := Parse(text); !errors.Is(err, ErrUnknown) || id != (ID{}) {
			t.Errorf("Parse(%q) = %#v, %v", text, id, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range posted {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, err := Parse(text)
		if err != nil {
			if !errors.Is(err, ErrUnknown) {
				t.Fatalf("error %v is not ErrUnknown", err)
			}
			return
		}
		if again, err := Parse(id.String()); again != id || err != nil || len(id.String()) > maxLength {
			t.Fatalf("%#v is written %q, which reads as %#v, %v", id, id, again, err)
		}
	})
}
