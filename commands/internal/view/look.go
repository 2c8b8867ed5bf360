package view

import (
	"strings"
	"unicode/utf16"

	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Look is how messages are shown to some readers: in which language, and how boards are drawn. A board is in
// words if Plain is set, else in the bot's own emoji where all that are needed exist, and else in Unicode.
type Look struct {
	words.Language
	Plain bool
	Own   *emoji.Set

	tags map[match.UserID]string // what follows the names that look alike; see Among
}

// InWords returns the look with boards in words, or not.
func (l Look) InWords(plain bool) Look {
	l.Plain = plain
	return l
}

// Discord's limits on a message's text, an embed's description and an embed's field.
const maxContent, maxDescription, maxField = 2000, 4096, 1024

// length counts characters as Discord does.
func length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Painted builds a message in a look, with a way to build it again should Discord refuse the emoji.
func Painted(l Look, build func(Look) Message) Message {
	msg := build(l)
	if l.Plain || l.Own == nil {
		return msg
	}
	if length(msg.Content) > maxContent { // long names beside a large board
		return build(Look{Language: l.Language})
	}
	msg.InUnicode = func() Message { return build(Look{Language: l.Language}) }
	return msg
}

// Draw returns a board that is all of one style. The last move, if any, is marked where the style allows.
func (l Look) Draw(p mancala.Position, last *mancala.Move) string {
	if l.Plain {
		return l.describe(p, l.colours())
	}
	if text, ok := l.Own.Board(p, last); ok {
		return text
	}
	return upright(p, l.Text("board.store"))
}

// icon returns an emoji to start a line with, which a screen reader is spared.
func (l Look) icon(emoji string) string {
	if l.Plain {
		return ""
	}
	return emoji + " "
}

// colours names the two sides where no people play them.
func (l Look) colours() [2]string { return [2]string{l.Text("name.blue"), l.Text("name.red")} }

// describe puts a board in sentences, the side to move first.
func (l Look) describe(p mancala.Position, names [2]string) string {
	var lines []string
	for _, side := range []mancala.Side{p.Turn(), p.Turn().Other()} {
		line := []string{l.Say("board.store_has", words.Args{Name: names[side], Count: p.Store(side)})}
		for pit := 1; pit <= p.Pits() && !p.Over(); pit++ {
			key := words.Key("board.pit_has")
			if pit == p.Tuzdyk(side) {
				key = "board.pit_is_tuzdyk"
			}
			line = append(line, l.Say(key, words.Args{Pit: pit, Number: p.Seeds(side, pit)}))
		}
		lines = append(lines, words.Sentences(line...))
	}
	if !p.Over() {
		lines = append(lines, l.Say("board.layout", words.Args{Pit: p.Pits()}))
	}
	return Lines(lines...)
}

// Example shows one move of a rule set, before and after.
func (l Look) Example(rules mancala.Rules) string {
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
	text := Lines("\n"+l.Say("help.example", words.Args{Pit: e.Pit}), l.Draw(before, nil), l.Moral(rules), l.Draw(after, &move))
	return strings.ReplaceAll(text, "\n# ", "\n") // at heading size, too large for an embed on a phone
}
