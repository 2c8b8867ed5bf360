package notation

import (
	"math/rand/v2"
	"strings"
	"testing"

	"mancalabot/mancala"
)

func opening(t *testing.T, rules mancala.Rules) mancala.Position {
	t.Helper()
	pits, seeds, _ := rules.Board()
	start, err := mancala.Start(rules, pits, seeds)
	if err != nil {
		t.Fatal(err)
	}
	return start
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(25, 0))
	for _, rules := range mancala.AllRules() {
		for range 20 {
			want := mancala.NewGame(opening(t, rules))
			for n := random.IntN(200); n > 0 && !want.Position().Over(); n-- {
				legal := want.Position().Legal()
				want, _, _ = want.Play(legal[random.IntN(len(legal))])
			}
			numbered := Numbered(want)
			record := Tag(want.Start()) + " Züge " + want.Moves() + " de a " + numbered + " a fase " + want.Position().String()
			for _, text := range []string{want.Moves(), numbered, strings.ToLower(numbered), strings.ToUpper(numbered) + " 1-0", record} {
				if got, _, err := Split(text).Play(want.Start()); err != nil || got.Moves() != want.Moves() {
					t.Fatalf("%v, %q: got %s (%v), want %s", rules, text, got.Moves(), err, want.Moves())
				}
			}
		}
	}
}

func TestMovesAreWrittenAsTheirPlayersDo(t *testing.T) {
	for rules, c := range map[mancala.Rules][2]string{
		mancala.Classic:      {"3612", "1. 36 1 2. 2"},
		mancala.Oware:        {"6622", "1. F f 2. B b"},
		mancala.Togyzkumalak: {"7968172743", "1. 76 98 2. 66 87 3. 12 76 4. 25 78 5. 48 36x"},
	} {
		game, err := mancala.NewGame(opening(t, rules)).Replay(c[0])
		if got := Numbered(game); err != nil || got != c[1] {
			t.Errorf("%v: got %q (%v), want %q", rules, got, err, c[1])
		}
	}
}

func TestPastedMovesAreReadOrRefused(t *testing.T) {
	const eight, ten = "1. 76 98 2. 66 87 3. 12 76 4. 25 78 ", "7968172743"
	for rules, cases := range map[mancala.Rules]map[string]string{
		mancala.Classic: {"361 1-0": "361", "36-1": "361", "3(6)1": "!cannot sow", "Ff": "!cannot sow"},
		mancala.Oware: {
			"FfBb": "6622", "ffbb": "6622", "Ffbb": "6622", "1.F f\r\n2.B+2 b(3) 25-23": "6622", "66-22": "6622", "Ff ½-½": "66",
			"FBb": `!move 2, "B"`, "1. F f 2. G": `!move 2, "G"`, "Ff22": "!every move",
		},
		mancala.Togyzkumalak: {
			eight + "5. 48 36х": ten, eight + "5.48 36 X 0-1": ten, eight + "5. 48 36": ten, eight + "5. 48 36(20)x 1/2-1/2": ten,
			"[Event \"?\"]\r\n[Result \"1-0\"]\r\n\r\n1. 76(10) 98(10) {even} 1-0": "79",
			"1. 76 98 10–0": "79", "1. 76-98": "79", "76(10)": "7", "1. 7 9 2. 6": "796", "79681 72743": ten,
			"76 98": "79", "19 19": "11 with a note", "19": "19 with a note", "7698": "!if these are pairs", "79": "79",
			eight + "5. 48 37": `!move 5, "37"`, "76 97": `!move 2, "97"`, "1. 76x": "!no tuzdyk", "1. 76 9 2. 66": "!not a pair",
			"1. 76 98 66-88": `!"88"`, "1. 76 97 10-10": `!move 1, "97"`,
		},
	} {
		for text, want := range cases {
			game, note, err := Split(text).Play(opening(t, rules))
			got := game.Moves()
			if note != "" {
				got += " with a note"
			}
			if why, refused := strings.CutPrefix(want, "!"); refused != (err != nil) || refused && !strings.Contains(err.Error(), why) || !refused && got != want {
				t.Errorf("%v, %q: got %s (%v), want %s", rules, text, got, err, want)
			}
		}
	}
}
