package view

import (
	"cmp"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Size describes the board that a game starts on.
func (l Look) Size(start mancala.Position) string {
	return cmp.Or(l.FairLabel(start),
		Dotted(l.Say("terms.pits", words.Args{Count: start.Pits()}), l.Say("terms.seeds", words.Args{Count: match.SeedsPerPit(start)})))
}

// Kind tells a match from others with the same opponent: by its rules, and its level or tournament.
func (l Look) Kind(m match.Match) string {
	title := l.Title(m.Position().Rules())
	switch {
	case m.Level > 0:
		return Dotted(title, l.Stakes(match.Practice, m.Level))
	case m.Tournament != 0:
		return Dotted(title, l.Text("terms.tournament"))
	}
	return title
}

// OnlyBoard refuses another size for rules that have just one board.
func (l Look) OnlyBoard(rules mancala.Rules) string {
	start, _ := match.Setup{Rules: rules, Pits: mancala.DefaultPits, Seeds: mancala.DefaultSeeds}.Position()
	return l.Say("refusal.board_size", words.Args{Rules: l.Title(rules), Text: l.Size(start)})
}

// FairLabel marks a fair start, and is empty for a standard one.
func (l Look) FairLabel(start mancala.Position) string {
	if match.KindOf(start) != match.FairStart {
		return ""
	}
	return l.Text("terms.fair")
}

// FairNote explains a fair start, and is empty for a standard one.
func (l Look) FairNote(start mancala.Position) string {
	if match.KindOf(start) != match.FairStart {
		return ""
	}
	return "⚖️ " + l.Text("terms.fair_note")
}

// Stakes says whether a game is rated, and why not. The level is the computer's, if it plays.
func (l Look) Stakes(why match.Unrated, level int) string {
	switch why {
	case "":
		return l.Text("terms.rated")
	case match.Practice:
		return l.Say("terms.level", words.Args{Level: level})
	case match.SmallBoard:
		return l.Text("terms.small_board")
	case match.Unbalanced:
		return l.Text("terms.unbalanced")
	case match.NoLadder:
		return l.Text("terms.no_server")
	case match.DailyLimit:
		return l.Say("terms.daily_limit", words.Args{Count: match.RatedGamesDaily})
	default:
		return l.Text("terms.unrated")
	}
}
