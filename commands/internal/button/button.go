// Package button owns the ids that buttons carry. An id says all there is to know about a press, so
// buttons work after any restart.
//
// Posted buttons live for ever: add verbs, but never change or drop one.
package button

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"mancalabot/internal/match"
	"mancalabot/mancala"
)

// Verb is what a button does.
type Verb string

// The verbs.
const (
	Accept       Verb = "accept"
	AcceptCasual Verb = "casual"
	Decline      Verb = "decline"
	Withdraw     Verb = "withdraw"
	Sow          Verb = "sow"
	Resign       Verb = "resign"
	Abandon      Verb = "resign!" // resigns only while that gives no result
	Concede      Verb = "concede!"
	Cancel       Verb = "cancel"
	Rules        Verb = "rules"
	Rematch      Verb = "rematch"
	Leaderboard  Verb = "top"
	Review       Verb = "review"
	OfferDraw    Verb = "draw"
	AgreeDraw    Verb = "draw!"
	Games        Verb = "games"
	Replay       Verb = "replay"
	Step         Verb = "step"
	Forget       Verb = "forget!"
	Stop         Verb = "stop!"
	Unlist       Verb = "unlist!"
	Reset        Verb = "reset!"
)

// ID is a verb with its arguments, written as "sow:MATCH:PLY:PIT".
type ID struct {
	Verb   Verb
	Match  match.ID
	Ply    int
	Pit    int
	Page   int // from 0
	Slot   int // sets apart buttons of one message that do the same
	Season int
	User   match.UserID
	Rules  mancala.Rules
	Ladder match.Ladder
}

var layouts = map[Verb][]field{
	Accept:       {matchField},
	AcceptCasual: {matchField},
	Decline:      {matchField},
	Withdraw:     {matchField},
	Sow:          {matchField, plyField, pitField},
	Resign:       {matchField},
	Abandon:      {matchField},
	Concede:      {matchField},
	Cancel:       {},
	Rules:        {rulesField},
	Rematch:      {matchField},
	Leaderboard:  {ladderField, pageField},
	Review:       {matchField},
	OfferDraw:    {matchField},
	AgreeDraw:    {matchField},
	Games:        {pageField},
	Replay:       {matchField},
	Step:         {matchField, plyField, slotField},
	Forget:       {},
	Stop:         {matchField},
	Unlist:       {userField},
	Reset:        {seasonField},
}

type field struct {
	format func(ID) string
	parse  func(*ID, string) error
}

var (
	matchField = field{
		func(id ID) string { return id.Match.String() },
		func(id *ID, s string) error { return id.Match.Set(s) },
	}
	userField = field{
		func(id ID) string { return id.User.String() },
		func(id *ID, s string) error { return id.User.Set(s) },
	}
	rulesField = field{
		func(id ID) string { return id.Rules.String() },
		func(id *ID, s string) error { return id.Rules.UnmarshalText([]byte(s)) },
	}
	ladderField = field{
		func(id ID) string { return string(id.Ladder) },
		func(id *ID, s string) error { id.Ladder = match.Ladder(s); return id.Ladder.Validate() },
	}
	plyField    = number(func(id *ID) *int { return &id.Ply })
	pitField    = number(func(id *ID) *int { return &id.Pit })
	pageField   = number(func(id *ID) *int { return &id.Page })
	slotField   = number(func(id *ID) *int { return &id.Slot })
	seasonField = number(func(id *ID) *int { return &id.Season })
)

func number(at func(*ID) *int) field {
	return field{
		func(id ID) string { return strconv.Itoa(*at(&id)) },
		func(id *ID, s string) error {
			n, err := strconv.ParseUint(s, 10, 24)
			*at(id) = int(n)
			return err
		},
	}
}

func (id ID) String() string {
	parts := []string{string(id.Verb)}
	for _, f := range layouts[id.Verb] {
		parts = append(parts, f.format(id))
	}
	return strings.Join(parts, ":")
}

// ErrUnknown means that no button of this version of the bot has such an id.
var ErrUnknown = errors.New("unknown button")

// Parse reads what [ID.String] writes.
func Parse(s string) (ID, error) {
	parts := strings.Split(s, ":")
	id := ID{Verb: Verb(parts[0])}
	layout, known := layouts[id.Verb]
	if !known || len(layout) != len(parts)-1 {
		return ID{}, fmt.Errorf("%w %.100q", ErrUnknown, s)
	}
	for i, f := range layout {
		if err := f.parse(&id, parts[i+1]); err != nil {
			return ID{}, fmt.Errorf("%w %.100q: %w", ErrUnknown, s, err)
		}
	}
	return id, nil
}
