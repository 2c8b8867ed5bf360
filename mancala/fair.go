package mancala

import (
	_ "embed"
	"strings"
)

//go:generate go run ./internal/fairstarts

//go:embed fair_starts.txt
var fairStarts string

// FairStarts returns, in a new slice, starts that are proved draws and that
// favour neither side between middling computers. Each has 6 pits a side, 48
// seeds, empty stores and A to move. It is nil unless rules is Classic or Kalah.
func FairStarts(rules Rules) []Position {
	var starts []Position
	for line := range strings.Lines(fairStarts) {
		fields := strings.Split(line, "\t")
		if fields[0] != rules.String() {
			continue
		}
		p, err := Parse(rules, fields[1])
		if err != nil {
			panic("mancala: fair_starts.txt: " + err.Error())
		}
		starts = append(starts, p)
	}
	return starts
}
