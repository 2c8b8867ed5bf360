package referee

import (
	"context"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
)

const (
	// pastMonths is how many earlier months a table names champions for.
	pastMonths = 6
	// namedChampions limits the champions that are named for a month that ended in a tie.
	namedChampions = 3
)

// months keeps a server's monthly race for points: its tables and its champions.
type months struct{ *core }

// Table returns a page of this month's table, and the champions of recent months.
func (s *months) Table(ctx context.Context, guild match.GuildID, ladder standings.Ladder, offset, limit int) (race monthly.Race, err error) {
	race.Month = monthly.MonthOf(s.now())
	if race.Complete, err = s.count(ctx, guild, batchesPerCommand); err != nil {
		return race, err
	}
	racers, err := s.leaders(ctx, guild, race.Month, ladder, offset+limit)
	if err != nil {
		return race, err
	}
	race.Racers = racers[min(offset, len(racers)):]
	for back := 1; back <= pastMonths && race.Complete; back++ {
		month := race.Month.Add(-back)
		top, err := s.leaders(ctx, guild, month, ladder, namedChampions+1)
		if err != nil {
			return race, err
		}
		champions := slices.DeleteFunc(top, func(r monthly.Racer) bool { return r.Rank > 1 })
		if n := len(champions); n > 0 {
			race.Titles = append(race.Titles, monthly.Title{Month: month, Champions: champions[:min(n, namedChampions)], Others: n > namedChampions})
		}
	}
	return race, nil
}

// Titles lists the past months in which a player came first, alone or tied, over all rule sets, latest first.
// It lists none while the server's earlier games are still being counted.
func (s *months) Titles(ctx context.Context, p standings.Player) (won []monthly.Month, err error) {
	if p.Unlisted || !p.HasResults() {
		return nil, nil
	}
	if complete, err := s.count(ctx, p.Guild, batchesPerCommand); !complete {
		return nil, err
	}
	scores, err := s.store.Scores(ctx, p.Guild, p.User)
	for _, score := range scores {
		if score.Month >= monthly.MonthOf(s.now()) {
			continue
		}
		top, err := s.leaders(ctx, p.Guild, score.Month, standings.Overall, 1)
		if err != nil {
			return nil, err
		}
		if len(top) > 0 && top[0].Points == score.Points()[standings.Overall] {
			won = append(won, score.Month)
		}
	}
	return won, err
}

// leaders returns the first n rows of a month's table. Unlisted players are left out, so it may take several reads.
func (s *months) leaders(ctx context.Context, guild match.GuildID, month monthly.Month, ladder standings.Ladder, n int) (top []monthly.Racer, _ error) {
	for page := (persistence.Page{Limit: max(1, n)}); ; page = (persistence.Page{Offset: page.Offset + page.Limit, Limit: 4 * page.Limit}) {
		scores, err := s.store.MonthRanking(ctx, guild, month, ladder, page)
		if err != nil {
			return nil, err
		}
		for _, score := range scores {
			p, err := s.store.Player(ctx, guild, score.User)
			if err != nil {
				return nil, err
			}
			if p.Unlisted {
				continue
			}
			row := monthly.Racer{User: score.User, Name: p.Name, Rank: len(top) + 1, Points: score.Points()[ladder]}
			if len(top) > 0 && top[len(top)-1].Points == row.Points {
				row.Rank = top[len(top)-1].Rank
			}
			top = append(top, row)
			if len(top) >= n {
				return top, nil
			}
		}
		if len(scores) < page.Limit {
			return top, nil
		}
	}
}
