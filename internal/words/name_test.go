package words

import (
	"strings"
	"testing"
)

func TestANameIsOneVisibleLine(t *testing.T) {
	for given, want := range map[string]string{
		" Ada  L. ":                 "Ada L.",
		"a\r\n# b\u2028c\x00":       "a # b c",
		"\u202eAda\u2066\u200f":     "Ada",
		"👩\u200d💻":                  "👩\u200d💻",
		"\u200b\u3164 \u2800\u202e": "",
		strings.Repeat("é", 40):     strings.Repeat("é", 32),
	} {
		if got := Name(given); got != want {
			t.Errorf("Name(%+q) = %+q, want %+q", given, got, want)
		}
	}
}
