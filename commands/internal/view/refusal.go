package view

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"mancalabot/internal/match"
	"mancalabot/mancala"
)

// Refusal tells a player why not, and what to do instead. It reports false if err is a fault and no refusal.
// The match is the one that the refusal is about, if any.
func Refusal(err error, m match.Match) (Message, bool) {
	text := illegalMove(err, m)
	if refusal, ok := errors.AsType[match.Refusal](err); ok {
		text = refusalText(refusal, m)
	}
	return Text(text), text != ""
}

var placeholder = regexp.MustCompile(`\{\w+\}|\[.*?\]`)

func refusalText(refusal match.Refusal, m match.Match) string {
	switch {
	case (refusal == match.ErrOutdated || refusal == match.ErrOver) && m.Over() && m.Tournament != 0:
		refusal = "This tournament game is over. If your next has begun, `/mancala board` shows it."
	case refusal == match.ErrOutdated && m.Over():
		refusal = match.ErrOver
	case refusal == match.ErrNotChallenger && m.Invited() == match.Anyone:
		refusal = "Only {challenger} can withdraw this challenge. Press **Accept** to play, or leave it for someone else."
	}
	return placeholder.ReplaceAllStringFunc(string(refusal), func(s string) string {
		switch s {
		case "{challenger}":
			return Name(m, m.User(m.Challenger))
		case "{invited}":
			return Name(m, m.Invited())
		case "{mover}":
			return Name(m, m.Mover())
		}
		return Link(strings.Trim(s, "[]"), m)
	})
}

func illegalMove(err error, m match.Match) string {
	var why string
	switch {
	case errors.Is(err, mancala.ErrEmptyPit):
		why = "That pit is empty."
	case errors.Is(err, mancala.ErrNoSuchPit):
		why = fmt.Sprintf("This board has only %d pits a side.", m.Position().Pits())
	case errors.Is(err, mancala.ErrMustFeed):
		why = "Your opponent has no seeds, so your move must give them some."
	default:
		return ""
	}
	var pits []string
	for _, pit := range m.Position().Legal() {
		pits = append(pits, strconv.Itoa(pit))
	}
	last := len(pits) - 1
	return why + " Choose pit " + Join(" or ", Join(", ", pits[:last]...), pits[last]) + "."
}
