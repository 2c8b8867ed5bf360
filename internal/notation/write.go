// Package notation owns games as people write them: it writes numbered moves, Oware's letters and Togyzkumalak's
// pairs, and reads those and whole records as they are pasted. Positions and bare digits belong to [mancala].
package notation

import (
	"fmt"
	"strconv"
	"strings"

	"mancalabot/internal/match"
	"mancalabot/mancala"
)

// Style is a way to write one move.
type Style uint8

// The styles.
const (
	Digits  Style = iota // the pit sown
	Letters              // A to F for A's pits, and a to f for B's
	Pairs                // the pit sown, the pit where the last seed fell, and x for a new tuzdyk
)

// StyleOf returns the style that the players of a rule set use.
func StyleOf(rules mancala.Rules) Style {
	switch rules {
	case mancala.Oware:
		return Letters
	case mancala.Togyzkumalak, mancala.Bestemshe:
		return Pairs
	default:
		return Digits
	}
}

func (s Style) write(m mancala.Move) string {
	switch {
	case s == Letters:
		return string("Aa"[m.Side] + byte(m.Pit-1))
	case s == Pairs && m.Tuzdyk:
		return fmt.Sprintf("%d%dx", m.Pit, m.Last.Pit)
	case s == Pairs:
		return fmt.Sprintf("%d%d", m.Pit, m.Last.Pit)
	default:
		return strconv.Itoa(m.Pit)
	}
}

// Numbered writes a game in the style of its rules, with a number before every second turn: "1. 36 1 2. 4".
func Numbered(game mancala.Game) string {
	var text strings.Builder
	style, history, turns := StyleOf(game.Start().Rules()), game.History(), 0
	for ply, move := range history {
		if ply == 0 || move.Side != history[ply-1].Side {
			if turns%2 == 0 {
				fmt.Fprintf(&text, " %d.", turns/2+1)
			}
			text.WriteByte(' ')
			turns++
		}
		text.WriteString(style.write(move))
	}
	return strings.TrimSpace(text.String())
}

// Tag names a game's rules and board in no language: "[kalah 6x4]", or "[kalah]" if its start is not the standard one.
// See [Split] for its place in a record.
func Tag(start mancala.Position) string {
	if match.KindOf(start) != match.StandardStart {
		return fmt.Sprintf("[%v]", start.Rules())
	}
	return fmt.Sprintf("[%v %dx%d]", start.Rules(), start.Pits(), match.SeedsPerPit(start))
}
