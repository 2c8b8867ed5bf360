package demo

import (
	"regexp"
	"slices"
	"strings"

	"mancalabot/internal/fakediscord"
)

// turn is whose move a game awaits.
type turn struct {
	Game  string `json:"game"`
	Board string `json:"board"` // a message's id
	Mover string `json:"mover"`
}

var (
	pitButton = regexp.MustCompile(`^sow:(\d+):`)
	// storeLines finds the line with a side's store and its player's name, by the style of that side's pit buttons.
	storeLines = map[int]*regexp.Regexp{1: regexp.MustCompile(`🔵 \*\*\d+\*\*.*`), 4: regexp.MustCompile(`🟥 \*\*\d+\*\*.*`)}
	latinWord  = regexp.MustCompile(`\w+`)
)

// turns reads whom the newest board of each game asks to move.
func (at place) turns(posts []post) []turn {
	turns := []turn{}
	for _, p := range posts {
		buttons := p.Message.Buttons()
		i := slices.IndexFunc(buttons, func(b fakediscord.Component) bool { return pitButton.MatchString(b.CustomID) })
		if p.Private || i < 0 {
			continue
		}
		game := pitButton.FindStringSubmatch(buttons[i].CustomID)[1]
		turns = slices.DeleteFunc(turns, func(t turn) bool { return t.Game == game })
		if mover := at.mover(p.Message.Content, buttons[i].Style); mover != "" {
			turns = append(turns, turn{Game: game, Board: p.Message.ID, Mover: mover})
		}
	}
	return turns
}

// mover returns the id of the person to move on a board, or "" if it cannot tell. The board may be in any language,
// so only its colours, its layout and people's names are read.
func (at place) mover(board string, pitStyle int) string {
	if pattern := storeLines[pitStyle]; pattern != nil && pattern.MatchString(board) {
		return at.named(pattern.FindString(board))
	}
	// A board in words has no colours. Its last lines with names are one for each side, the mover's first.
	var named []string
	for line := range strings.Lines(board) {
		if id := at.named(line); id != "" && !strings.HasPrefix(line, "-# ") {
			named = append(named, id)
		}
	}
	if len(named) < 2 {
		return ""
	}
	return named[len(named)-2]
}

// named returns the id of the first person whom a line names or mentions, or "".
func (at place) named(line string) string {
	for _, word := range latinWord.FindAllString(line, -1) {
		for _, user := range at.people {
			if word == user.Name || word == user.ID {
				return user.ID
			}
		}
	}
	return ""
}
