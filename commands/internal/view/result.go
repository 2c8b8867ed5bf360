package view

import (
	"fmt"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Verdict says how a finished game ended.
func (l Look) Verdict(m match.Match) string {
	if m.Scored() == match.NoResult {
		return l.icon("🏳️") + l.whyNoResult(m)
	}
	winner, won := m.Scored().Winner()
	p, names := m.Position(), l.Names(m)
	args := words.Args{Name: names[winner], Other: names[winner.Other()], Score: words.Score(p.Store(winner), p.Store(winner.Other()))}
	icon, key := "🏆", words.Key("result.wins")
	switch {
	case m.Ending == match.Resigned:
		key = "result.resigned"
	case m.Ending == match.TimedOut:
		key = "result.timed_out"
	case m.Ending == match.Agreed:
		icon, key = "🤝", "result.agreed"
	case !won:
		icon, key = "🤝", "result.draw"
	}
	text := l.icon(icon) + l.Say(key, args)
	if m.Result == match.NoResult { // a tournament game that ended too early to be rated
		return words.Sentences(text, l.Text("result.tournament_only"))
	}
	return text
}

func (l Look) whyNoResult(m match.Match) string {
	switch loser := l.Name(m, m.User(m.EndedBy)); {
	case m.Ending == match.Stopped:
		return l.Text("result.stopped")
	case m.Ending == match.Agreed:
		return l.Text("result.early_agreed")
	case m.Ending == match.Resigned:
		return l.Say("result.early_resigned", words.Args{Name: loser})
	case m.Ending == match.NotShown || m.Underway():
		return l.Text("result.not_shown")
	default:
		return l.Say("result.early_timed_out", words.Args{Name: loser})
	}
}

// RatingLines says what a finished game did to its players' ratings.
func (l Look) RatingLines(m match.Match) string {
	if !m.Rated() || m.Result == match.NoResult {
		return ""
	}
	var lines []string
	for side, seat := range m.Seats {
		switch r := seat.Rating; {
		case seat.User == match.Forgotten:
		case l.Plain:
			lines = append(lines, l.Say("result.rating_in_words", words.Args{Name: l.Name(m, seat.User), Number: r.Before, Total: r.After}))
		default:
			change := fmt.Sprintf("%+d", r.After-r.Before)
			lines = append(lines, SideMarks[side]+" "+l.Say("result.rating", words.Args{Number: r.Before, Total: r.After, Score: change}))
		}
	}
	return Lines(lines...)
}

// Series gives the running score, if the match is a rematch.
func (l Look) Series(m match.Match) string {
	s, names := m.SeriesSoFar(), l.Names(m)
	if m.Series.Games == 0 || s.Wins == [2]int{} && s.Draws == 0 {
		return ""
	}
	leader := mancala.A
	if s.Wins[mancala.B] > s.Wins[mancala.A] {
		leader = mancala.B
	}
	key, args := words.Key("result.series_led"), words.Args{Name: names[leader], Score: words.Score(s.Wins[leader], s.Wins[leader.Other()])}
	if s.Wins[mancala.A] == s.Wins[mancala.B] {
		key = "result.series_level"
	}
	var draws string
	if s.Draws > 0 {
		draws = l.Say("result.series_draws", words.Args{Count: s.Draws})
	}
	return l.icon("⚔️") + words.Sentences(l.Say(key, args), draws)
}
