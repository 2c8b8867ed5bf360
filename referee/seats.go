package referee

import (
	"cmp"
	"context"

	"mancalabot/internal/match"
	"mancalabot/internal/standings"
)

// inTheWay refuses a game because its players already have one together in the channel.
type inTheWay struct{ game match.Match }

func (inTheWay) Error() string { return match.ErrSeated.Error() }
func (inTheWay) Unwrap() error { return match.ErrSeated }

// admit checks that the players of a new match have room for it. The asker is the one whom a refusal will address.
//
// It returns their records, for the caller to commit unchanged with a game that starts. The records are read before
// the games are counted, so of two games that start at once, one commit conflicts and is checked again.
func (g *games) admit(ctx context.Context, m match.Match, asker match.UserID) (records []standings.Player, _ error) {
	for _, user := range m.People() {
		record, err := g.store.Player(ctx, m.Guild, user)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
		if err := g.checkRoom(ctx, m, user, asker); err != nil {
			return nil, err
		}
	}
	playing, err := g.InChannel(ctx, match.Act{Guild: cmp.Or(m.Guild, m.Place.Host), Channel: m.Channel, User: asker})
	for _, other := range playing {
		if other.Tournament == 0 && other.Has(m.Opponent(asker)) {
			return nil, inTheWay{other}
		}
	}
	return records, err
}

// checkRoom refuses a match if one of its players is at a limit on unfinished games.
func (g *games) checkRoom(ctx context.Context, m match.Match, user, asker match.UserID) error {
	playing, err := g.matchesOf(ctx, m.Guild, user, match.Playing)
	all, againstComputer := 0, 0
	for _, other := range playing {
		if other.Tournament == 0 {
			all++
		}
		if other.Has(match.Computer) && m.Has(match.Computer) {
			againstComputer++
		}
	}
	switch {
	case all >= match.MaxGames && user == asker:
		return match.ErrTooManyGames
	case all >= match.MaxGames:
		return match.ErrOpponentBusy
	case againstComputer >= match.MaxComputerGames && m.Place.Away():
		return match.ErrComputerGamesAway
	case againstComputer >= match.MaxComputerGames:
		return match.ErrComputerGames
	}
	return err
}
