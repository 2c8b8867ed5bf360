package words

import (
	"strings"

	"mancalabot/mancala"
)

// Move says in one sentence what a player did. [Language.Ending] tells of the game's end.
func (l Language) Move(who string, m mancala.Move) string {
	key, args := Key("move.sowed"), Args{Name: who, Pit: m.Pit, Count: m.Stored}
	if m.Captured > 0 {
		args.Count, args.List = m.Captured, Numbers(m.CapturedFrom())
	}
	switch {
	case m.GrandSlam:
		key = "move.whole_row"
	case m.TookLast:
		key = "move.captured_with_last"
	case len(m.CapturedFrom()) > 1:
		key = "move.captured_several"
	case m.Captured > 0:
		key = "move.captured"
	case m.Relays > 0 && m.ExtraTurn:
		key = "move.kept_sowing_extra_turn"
	case m.Relays > 0 && m.Stored > 0:
		key = "move.kept_sowing_stored"
	case m.Relays > 0:
		key = "move.kept_sowing"
	case m.ExtraTurn:
		key = "move.extra_turn"
	}
	return l.Say(key, args)
}

// Ending says why m ended the game and who got the seeds left in the rows, or
// returns "" if play goes on. The names are indexed by side.
func (l Language) Ending(names [2]string, rules mancala.Rules, m mancala.Move) string {
	switch m.End {
	case mancala.RowEmptied:
		return l.rowEmptied(names, rules, m)
	case mancala.Majority:
		return l.withKept(l.Say("ending.majority", Args{Name: names[m.Side]}), names, m)
	case mancala.CannotFeed:
		return l.withKept(l.Say("ending.cannot_feed", Args{Name: names[m.Side], Other: names[m.Side.Other()]}), names, m)
	case mancala.Repetition:
		return l.withKept(l.Text("ending.repetition"), names, m)
	default:
		return ""
	}
}

func (l Language) rowEmptied(names [2]string, rules mancala.Rules, m mancala.Move) string {
	taker := mancala.A
	if m.Swept[mancala.B] > 0 {
		taker = mancala.B
	}
	switch {
	case m.Swept[taker] == 0:
		return l.Text("ending.both_empty")
	case !rules.EmptyRowTakesAll():
		return l.withKept(l.Say("ending.ran_out", Args{Name: names[taker.Other()]}), names, m)
	case taker == m.Side:
		return l.Say("ending.took_rest", Args{Name: names[taker], Count: m.Swept[taker]})
	}
	return l.Text("ending.capture_emptied") + " " + l.Say("ending.got_rest", Args{Name: names[taker], Count: m.Swept[taker]})
}

// withKept follows a sentence with one for each player who kept the seeds in their own row.
func (l Language) withKept(why string, names [2]string, m mancala.Move) string {
	sentences := []string{why}
	for side, seeds := range m.Swept {
		if seeds > 0 {
			sentences = append(sentences, l.Say("ending.kept", Args{Name: names[side], Count: seeds}))
		}
	}
	return strings.Join(sentences, " ")
}
