package words_test

import (
	"slices"
	"strings"
	"testing"

	"mancalabot/internal/words"
	"mancalabot/mancala"
)

func TestEveryRuleSetIsTaughtBrieflyInPlainText(t *testing.T) {
	for _, rules := range mancala.AllRules() {
		title, summary, points := words.English.Title(rules), words.English.Summary(rules), words.English.Rules(rules)
		if title == rules.String() || strings.ToLower(title) != rules.String() {
			t.Errorf("%v has the title %q", rules, title)
		}
		if summary == "" || len(summary) > 85 || len(points) < 4 || len(points) > 6 {
			t.Errorf("%v has %d points and the summary %q", rules, len(points), summary)
		}
		example := words.Example(rules)
		if p, err := mancala.Parse(rules, example.Position); err != nil || !slices.Contains(p.Legal(), example.Pit) || words.English.Moral(rules) == "" {
			t.Errorf("%v has the example %+v (err %v)", rules, example, err)
		}
		if text := summary + strings.Join(points, ""); strings.ContainsAny(text, "*_`~|<\n") {
			t.Errorf("%v has markup: %q", rules, text)
		}
	}
}

func TestLastMoveAndEndingAreTold(t *testing.T) {
	names := [2]string{"Ann", "<@2>"}
	for _, c := range []struct {
		rules                        mancala.Rules
		position, moves, move, ended string
	}{
		{mancala.Classic, "1,1,1/0/1,1,1/0 b", "1", "<@2> sowed pit 1.", ""},
		{mancala.Classic, "1,1,1/0/1,1,1/0 a", "3", "Ann sowed pit 3 and earned an extra turn.", ""},
		{mancala.Classic, "1,0,1/0/1,1,1/0 a", "1", "Ann sowed pit 1 and captured 1 seed from the opponent's pit 2.", ""},
		{mancala.Avalanche, "1,1,0/0/1,1,1/0 a", "1", "Ann sowed pit 1, kept sowing, stored 1 seed and earned an extra turn.", ""},
		{mancala.Oware, "1,0,0,0,0,2/21/1,2,0,0,0,0/21 a", "6",
			"Ann sowed pit 6 but captured nothing, since a capture may not take the whole row.", ""},
		{mancala.Classic, "0,0,1/0/1,1,1/0 a", "3", "Ann sowed pit 3.",
			"Ann ran out of seeds first, and so took the 3 seeds left in the other row."},
		{mancala.Classic, "1,0,5/0/0,3,0/0 a", "1", "Ann sowed pit 1 and captured 3 seeds from the opponent's pit 2.",
			"That capture emptied a row. By these rules, the player with the empty row takes what is left. So <@2> took the last 6 seeds."},
		{mancala.Kalah, "0,0,1/0/1,1,1/0 a", "3", "Ann sowed pit 3.",
			"Ann ran out of seeds. <@2> kept the 3 seeds left in their own row."},
		{mancala.Kalah, "1,0,0/0/0,3,0/0 a", "1",
			"Ann sowed pit 1 and captured 4 seeds: those in the opponent's pit 2, and the last one sown.", "Both rows are empty."},
		{mancala.Oware, "0,0,0,0,0,3/20/1,2,1,0,0,1/20 a", "6", "Ann sowed pit 6 and captured 7 seeds from the opponent's pits 1, 2, 3.",
			"Ann got over half of the seeds, which ended the game at 27–20. <@2> kept the 1 seed left in their own row."},
		{mancala.Oware, "0,0,0,0,0,0/23/0,0,0,0,0,1/24 b", "6", "<@2> sowed pit 6.",
			"<@2> ran out of seeds, and Ann had no move that gives any back. Ann kept the 1 seed left in their own row."},
		{mancala.Oware, "1,0,0,0,0,0/23/1,0,0,0,0,0/23 a", "112233445566", "<@2> sowed pit 6.",
			"The same position came up twice, which ends the game. Ann kept the 1 seed left in their own row. <@2> kept the 1 seed left in their own row."},
		{mancala.Congkak, "0,0,0,0,0,0,1/55/2,1,0,0,2,0,1/36 a", "7", "Ann sowed pit 7 and earned an extra turn.", "Ann has no seeds, and must pass."},
		{mancala.Congkak, "0,0,0,0,0,0,1/55/2,1,0,0,2,0,1/36 a", "72", "<@2> sowed pit 2.", "Ann has no seeds, and must pass."},
		{mancala.Togyzkumalak, "2,1,3,1,2,1,2,3,3/62/4,2,4,4,4,4,4,4,4/48 a", "9", "Ann sowed pit 9 and won the opponent's pit 2 as a tuzdyk.", ""},
		{mancala.Togyzkumalak, "2,1,3,1,2,1,2,3,3/62/4,2,4,4,4,4,4,4,4/48 a", "91", "<@2> sowed pit 1.", "A tuzdyk gave Ann 1 seed."},
	} {
		start, err := mancala.Parse(c.rules, c.position)
		if err != nil {
			t.Fatal(err)
		}
		game, err := mancala.NewGame(start).Replay(c.moves)
		if err != nil {
			t.Fatal(err)
		}
		m := game.History()[game.Len()-1]
		if got := words.English.Move(names[m.Side], m); got != c.move {
			t.Errorf("got  %q\nwant %q", got, c.move)
		}
		if got := words.English.Sequel(names, game.Position(), m); got != c.ended {
			t.Errorf("got  %q\nwant %q", got, c.ended)
		}
	}
}

func TestASeedThatEndsTheGameInATuzdykIsTold(t *testing.T) {
	p, err := mancala.Parse(mancala.Togyzkumalak, "1,1,1,1,1,1,1,x,1/60/2,2,2,2,2,2,1,0,0/81 a")
	if err != nil {
		t.Fatal(err)
	}
	after, move, _ := p.Play(7)
	if got := words.English.Sequel([2]string{"Ada", "Ben"}, after, move); !strings.HasPrefix(got, "A tuzdyk gave Ben 1 seed. Ben got over half") {
		t.Errorf("got %q", got)
	}
}
