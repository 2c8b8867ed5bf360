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
	yourMove  = regexp.MustCompile(`Your move.*`)
)

// turns reads, as a player would, whom the newest board of each game asks to move.
func (at place) turns(posts []post) []turn {
	turns := []turn{}
	for _, p := range posts {
		buttons := p.Message.Buttons()
		if p.Private || len(buttons) == 0 {
			continue
		}
		pit, line := pitButton.FindStringSubmatch(buttons[0].CustomID), yourMove.FindString(p.Message.Content)
		mover := slices.IndexFunc(at.people, func(u fakediscord.User) bool {
			return strings.Contains(line, u.Name) || strings.Contains(line, u.ID)
		})
		if pit != nil && mover >= 0 {
			turns = slices.DeleteFunc(turns, func(t turn) bool { return t.Game == pit[1] })
			turns = append(turns, turn{Game: pit[1], Board: p.Message.ID, Mover: at.people[mover].ID})
		}
	}
	return turns
}
