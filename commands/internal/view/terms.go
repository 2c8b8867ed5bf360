package view

import (
	"cmp"

	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// Size describes the board that a game starts on.
func (l Look) Size(start mancala.Position) string {
	if match.KindOf(start) == match.FairStart {
		return l.StartLabel(start)
	}
	seeds := l.Say("terms.seeds", words.Args{Count: match.SeedsPerPit(start)})
	return Dotted(l.Say("terms.pits", words.Args{Count: start.Pits()}), cmp.Or(l.StartLabel(start), seeds))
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
	start, _ := match.Usual(rules).Position()
	return l.Say("refusal.board_size", words.Args{Rules: l.Title(rules), Text: l.Size(start)})
}

// StartLabel names a fair or a random start, and is empty for a standard one.
func (l Look) StartLabel(start mancala.Position) string {
	switch match.KindOf(start) {
	case match.FairStart:
		return l.Text("terms.fair")
	case match.RandomStart:
		return l.Text("terms.random")
	default:
		return ""
	}
}

// StartNote explains a fair or a random start, or warns of a standard one that favours the first player.
func (l Look) StartNote(start mancala.Position) string {
	switch {
	case match.KindOf(start) == match.FairStart:
		return "⚖️ " + l.Text("terms.fair_note")
	case match.KindOf(start) == match.RandomStart:
		return "🎲 " + l.Text("terms.random_note")
	case match.Lopsided(start):
		return "🎲 " + l.Text("terms.try_random")
	}
	return ""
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
