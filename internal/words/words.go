// Package words owns the English that describes rules and moves, so that Discord
// and the terminal say the same things. It is plain text, without markup or
// emoji. Names are inserted as they are given: escaping is the caller's job.
package words

import (
	"strconv"
	"strings"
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
