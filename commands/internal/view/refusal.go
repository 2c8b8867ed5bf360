package view

import (
	"errors"

	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// IsRefusal reports whether err is something that a player may not do, and no fault of the bot's.
func IsRefusal(err error) bool {
	return errors.As(err, new(match.Refusal)) ||
		errors.Is(err, mancala.ErrEmptyPit) || errors.Is(err, mancala.ErrNoSuchPit) || errors.Is(err, mancala.ErrMustFeed)
}

// limits gives the number that a refusal names, for those that name one.
var limits = map[match.Refusal]int{
	match.ErrTooManyGames:      match.MaxGames,
	match.ErrOpponentBusy:      match.MaxGames,
	match.ErrComputerGames:     match.MaxComputerGames,
	match.ErrComputerGamesAway: match.MaxComputerGames,
	tournament.ErrTooMany:      tournament.MaxHosted,
}

// Refusal tells a player why not, and what to do instead, for an error that [IsRefusal].
// The match is the one that the refusal is about, if any.
func (l Look) Refusal(err error, m match.Match) Message {
	refusal, ok := errors.AsType[match.Refusal](err)
	if !ok {
		return Text(l.illegalMove(err, m.Position()))
	}
	key := words.Key(refusal)
	switch {
	case (refusal == match.ErrOutdated || refusal == match.ErrOver) && m.Over() && m.Tournament != 0:
		key = "refusal.over_tournament"
	case refusal == match.ErrOutdated && m.Over():
		key = words.Key(match.ErrOver)
	case refusal == match.ErrNotChallenger && m.Invited() == match.Anyone:
		key = "refusal.not_challenger_open"
	}
	subject := m.Mover()
	if m.Stage == match.Challenged {
		subject = m.User(m.Challenger)
	}
	return Text(l.Say(key, words.Args{Name: l.Name(m, subject), Other: l.Name(m, m.Invited()), Link: Link(m.Link()), Count: limits[refusal]}))
}

func (l Look) illegalMove(err error, p mancala.Position) string {
	why := l.Text("illegal.empty")
	switch {
	case errors.Is(err, mancala.ErrNoSuchPit):
		why = l.Say("illegal.no_such_pit", words.Args{Count: p.Pits()})
	case errors.Is(err, mancala.ErrMustFeed):
		why = l.Text("illegal.must_feed")
	}
	return words.Sentences(why, l.Say("illegal.choose", words.Args{List: words.Numbers(p.Legal())}))
}
