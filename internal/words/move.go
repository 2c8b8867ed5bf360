package words

import "mancalabot/mancala"

// Move says in one sentence what a player did. [Language.Sequel] tells what came of it.
func (l Language) Move(who string, m mancala.Move) string {
	key, args := Key("move.sowed"), Args{Name: who, Pit: m.Pit, Count: m.Stored}
	if m.Captured > 0 {
		args.Count, args.List = m.Captured, Numbers(m.CapturedFrom())
	}
	earned := m.ExtraTurn != m.Pass // a pass by the opponent is no extra turn, and one by the mover wastes theirs
	switch {
	case m.Tuzdyk:
		key = "move.tuzdyk"
	case m.GrandSlam:
		key = "move.whole_row"
	case m.TookLast && m.Relays > 0:
		key = "move.kept_sowing_captured"
	case m.TookLast:
		key = "move.captured_with_last"
	case len(m.CapturedFrom()) > 1:
		key = "move.captured_several"
	case m.Captured > 0:
		key = "move.captured"
	case m.Relays > 0 && earned:
		key = "move.kept_sowing_extra_turn"
	case m.Relays > 0 && m.Stored > 0:
		key = "move.kept_sowing_stored"
	case m.Relays > 0:
		key = "move.kept_sowing"
	case earned:
		key = "move.extra_turn"
	}
	return l.Say(key, args)
}

// Sequel says what came of a move besides: why the game ended and who got the seeds left in the rows, who must pass, or
// what fell into a tuzdyk. It is empty if there is nothing to say. after is the position that the move led to, and the
// names are indexed by side.
func (l Language) Sequel(names [2]string, after mancala.Position, m mancala.Move) string {
	var sentences []string
	if m.Stored > 0 && !after.Rules().SowsStore() {
		sentences = append(sentences, l.Say("move.into_tuzdyk", Args{Name: names[m.Side], Count: m.Stored}))
	}
	if m.Given > 0 {
		sentences = append(sentences, l.Say("move.into_tuzdyk", Args{Name: names[m.Side.Other()], Count: m.Given}))
	}
	if m.Pass {
		sentences = append(sentences, l.Say("move.pass", Args{Name: names[after.Turn().Other()]}))
	}
	return Sentences(append(sentences, l.ending(names, after, m))...)
}

// ending says why a move ended the game, if it did.
func (l Language) ending(names [2]string, after mancala.Position, m mancala.Move) string {
	switch m.End {
	case mancala.RowEmptied:
		return l.rowEmptied(names, after.Rules(), m)
	case mancala.Majority:
		winner, _ := after.Winner() // who need not be the mover, if a seed fell into a tuzdyk
		score := Score(after.Store(winner)-m.Swept[winner], after.Store(winner.Other())-m.Swept[winner.Other()])
		return l.withKept(l.Say("ending.majority", Args{Name: names[winner], Score: score}), names, m)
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
	return Sentences(l.Text("ending.capture_emptied"), l.Say("ending.got_rest", Args{Name: names[taker], Count: m.Swept[taker]}))
}

// withKept follows a sentence with one for each player who kept the seeds in their own row.
func (l Language) withKept(why string, names [2]string, m mancala.Move) string {
	sentences := []string{why}
	for side, seeds := range m.Swept {
		if seeds > 0 {
			sentences = append(sentences, l.Say("ending.kept", Args{Name: names[side], Count: seeds}))
		}
	}
	return Sentences(sentences...)
}
