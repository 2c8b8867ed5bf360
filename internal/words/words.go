// Package words owns the English that describes rules and moves, so that Discord
// and the terminal say the same things. It is plain text, without markup or
// emoji. Names are inserted as they are given: escaping is the caller's job.
package words

import (
	"strconv"
	"strings"
	"unicode"
)

// Count returns n and a noun whose plural is regular: "1 seed", "2 seeds".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// list joins items as "a", "a and b" or "a, b and c".
func list(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// maxName is Discord's limit on the characters of a name.
const maxName = 32

// Name returns a person's name on one line, without the characters that steer the text around them.
// It returns "" if nothing of the name could be seen.
func Name(s string) string {
	s = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, s)
	runes := []rune(strings.Join(strings.Fields(s), " "))
	s = strings.TrimSpace(string(runes[:min(len(runes), maxName)]))
	if !strings.ContainsFunc(s, visible) {
		return ""
	}
	return s
}

func visible(r rune) bool {
	const blankBraille = '\u2800'
	return r != blankBraille && !unicode.In(r, unicode.Z, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}
