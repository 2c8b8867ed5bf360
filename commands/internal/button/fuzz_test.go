package button

import (
	"strings"
	"testing"
	"unicode"
)

// FuzzMangledIDs starts from every verb, with arguments of every wrong number and kind.
func FuzzMangledIDs(f *testing.F) {
	for verb := range layouts {
		for _, argument := range []string{":", ":-1", ":1", ":99999999999999999999", ":kalah\n\xff"} {
			f.Add(string(verb) + strings.Repeat(argument, len(layouts[verb])))
			f.Add(string(verb) + strings.Repeat(argument, len(layouts[verb])+1))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		switch id, err := Parse(text); {
		case err == nil && min(id.Ply, id.Pit, id.Page, id.Slot, id.Season) < 0:
			t.Errorf("%q has a negative number: %#v", text, id)
		case err != nil && id != (ID{}):
			t.Errorf("%q was refused, yet gave %#v", text, id)
		case err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl):
			t.Errorf("%q would put a control character in the log: %q", text, err)
		}
	})
}
