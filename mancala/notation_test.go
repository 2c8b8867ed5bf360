package mancala

import (
	"encoding/json"
	"strings"
	"testing"
)

var malformed = []struct {
	rules           Rules
	notation, cause string
}{
	{Kalah, "", "want row/store"},
	{Kalah, "4,4,4/0/4,4,4/0", "want row/store"},
	{Kalah, "4,4,4/0/4,4,4 a", "want row/store"},
	{Kalah, "4,4,4/0/4,4,4/0 A", "side to move is"},
	{Kalah, "4,4,4/0/4,4,4/0 a ", "side to move is"},
	{Kalah, "4,4,4/0/4,4,4,4/0 a", "differ in length"},
	{Kalah, "4,4/0/4,4/0 a", "3 to 8 pits"},
	{Kalah, "1,1,1,1,1,1,1,1,1/0/1,1,1,1,1,1,1,1,1/0 a", "3 to 8 pits"},
	{Kalah, "4,-1,4/0/4,4,4/0 a", `"-1" is not`},
	{Kalah, "4,04,4/0/4,4,4/0 a", `"04" is not`},
	{Kalah, "4,4,4/260/4,4,4/0 a", `"260" is not`},
	{Kalah, "128,128,1/0/4,4,4/0 a", "at most 128"},
	{Kalah, "0,0,1/0/0,0,0/0 -", "no seeds in its rows"},
	{Classic, "0,0,1/0/0,0,0/0 a", "a row is empty"},
	{Oware, "8,8,8/0/8,8,8/0 a", "oware has 6 pits"},
	{Oware, "1,1,1,1,1,1/0/1,1,1,1,1,1/0 a", "48 seeds"},
	{Oware, "1,0,0,0,0,0/25/1,0,0,0,0,0/21 a", "more than half"},
	{Oware, "1,0,0,0,0,0/23/0,0,0,0,0,0/24 a", "cannot feed"},
	{Oware, "1,0,0,0,0,0/23/0,0,0,0,0,0/24 b", "a row is empty"},
	{Bestemshe + 1, "4,4,4/0/4,4,4/0 a", "unknown rules"},
}

func TestParseNamesTheFault(t *testing.T) {
	for _, c := range malformed {
		if _, err := Parse(c.rules, c.notation); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%v %q: got %v, want %q", c.rules, c.notation, err, c.cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range malformed {
		f.Add(uint8(c.rules), c.notation)
	}
	for _, rules := range AllRules() {
		f.Add(uint8(rules), "13,0,4,2,0,5/7/2,1,0,0,3,3/8 b")
	}
	f.Fuzz(func(t *testing.T, rules uint8, notation string) {
		p, err := Parse(Rules(rules), notation)
		if err != nil {
			return
		}
		if p.String() != notation || p.Over() != (len(p.Legal()) == 0) {
			t.Fatalf("%q parsed as %v with moves %v", notation, p, p.Legal())
		}
		for _, pit := range p.Legal() {
			next, m, err := p.Play(pit)
			if err != nil {
				t.Fatal(err)
			}
			if fault := audit(p, next, m); fault != "" {
				t.Fatalf("%v, pit %d: %s", p, pit, fault)
			}
		}
	})
}

func TestRulesAndSidesAreStoredByName(t *testing.T) {
	type record struct {
		Rules []Rules
		Sides []Side
	}
	const want = `{"Rules":["classic","kalah","simple","avalanche","oware","congkak","mangala","togyzkumalak","bestemshe"],"Sides":["a","b"]}`
	var decoded record
	if err := json.Unmarshal([]byte(want), &decoded); err != nil {
		t.Fatal(err)
	}
	for _, r := range []record{decoded, {AllRules(), []Side{A, B}}} {
		if got := string(must(json.Marshal(r))); got != want {
			t.Errorf("got %s", got)
		}
	}
	for _, bad := range []string{`{"Rules":["chess"]}`, `{"Sides":["c"]}`} {
		if json.Unmarshal([]byte(bad), &decoded) == nil {
			t.Errorf("decoded %s", bad)
		}
	}
	for _, bad := range []record{{Rules: []Rules{Bestemshe + 1}}, {Sides: []Side{B + 1}}} {
		if _, err := json.Marshal(bad); err == nil {
			t.Errorf("encoded %v", bad)
		}
	}
}
