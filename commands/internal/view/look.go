package view

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"mancalabot/internal/emoji"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Look is how boards are shown: in words, in the bot's own emoji where all that are needed exist, or in Unicode.
type Look struct {
	Plain bool
	Own   *emoji.Set
}

// maxContent is Discord's limit on a message's text.
const maxContent = 2000

// Painted builds a message in a look, with a way to build it again should Discord refuse the emoji.
func Painted(l Look, build func(Look) Message) Message {
	msg := build(l)
	if l.Plain || l.Own == nil {
		return msg
	}
	if len(msg.Content) > maxContent && len(utf16.Encode([]rune(msg.Content))) > maxContent { // long names beside a large board
		return build(Look{})
	}
	msg.InUnicode = func() Message { return build(Look{}) }
	return msg
}

// draw returns a board that is all of one style. The last move, if any, is marked where the style allows.
func (l Look) draw(p mancala.Position, last *mancala.Move) string {
	if l.Plain {
		return inWords(p, colours)
	}
	if text, ok := l.Own.Board(p, last); ok {
		return text
	}
	return upright(p)
}

// icon returns an emoji to start a line with, which a screen reader is spared.
func (l Look) icon(emoji string) string {
	if l.Plain {
		return ""
	}
	return emoji + " "
}

// inWords describes a board in sentences, the side to move first.
func inWords(p mancala.Position, names [2]string) string {
	var lines []string
	for _, side := range []mancala.Side{p.Turn(), p.Turn().Other()} {
		line := fmt.Sprintf("%s has %s in store.", names[side], words.Count(p.Store(side), "seed"))
		if !p.Over() {
			var pits []string
			for pit := 1; pit <= p.Pits(); pit++ {
				pits = append(pits, fmt.Sprintf("pit %d has %d", pit, p.Seeds(side, pit)))
			}
			line += " Their " + Join(", ", pits...) + "."
		}
		lines = append(lines, line)
	}
	if !p.Over() {
		lines = append(lines, fmt.Sprintf("Pit %[1]d is next to its owner's store. Pit 1 faces the opponent's pit %[1]d.", p.Pits()))
	}
	return Lines(lines...)
}

// Example shows one move of a rule set, before and after.
func Example(rules mancala.Rules, l Look) string {
	e := words.Example(rules)
	before, err := mancala.Parse(rules, e.Position)
	if err != nil {
		panic(err)
	}
	after, move, err := before.Play(e.Pit)
	if err != nil {
		panic(err)
	}
	if _, ok := l.Own.Board(after, &move); !ok { // both boards in one style
		l.Own = nil
	} else if _, ok := l.Own.Board(before, nil); !ok {
		l.Own = nil
	}
	text := Lines(fmt.Sprintf("\n**Example.** Blue sows pit %d.", e.Pit), l.draw(before, nil), e.Moral, l.draw(after, &move))
	return strings.ReplaceAll(text, "\n# ", "\n") // at heading size, too large for an embed on a phone
}
