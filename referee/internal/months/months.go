// Package months owns the monthly race: its tables, its champions, and counting the games that came before it.
package months

import (
	"context"
	"iter"

	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
	"mancalabot/referee/internal/steps"
)

const (
	// pastMonths is how far back a table names champions.
	pastMonths = 6
	// namedChampions bounds those named for a month that many shared.
	namedChampions = 3
)

// Service reads and keeps up a server's months.
type Service struct {
	steps *steps.Runner
}

// New returns the service.
func New(runner *steps.Runner) *Service { return &Service{runner} }

// Table returns part of the present month's table.
func (s *Service) Table(ctx context.Context, guild match.GuildID, ladder standings.Ladder, offset, limit int) (race monthly.Race, err error) {
	race.Month = monthly.MonthOf(s.steps.Now())
	if race.Complete, err = s.count(ctx, guild, batchesWhileAsked); err != nil {
		return race, err
	}
	for racer, err := range s.racers(ctx, guild, race.Month, ladder, offset+limit) {
		if err != nil {
			return race, err
		}
		if offset--; offset < 0 {
			if race.Racers = append(race.Racers, racer); len(race.Racers) >= limit {
				break
			}
		}
	}
	for back := 1; back <= pastMonths && race.Complete; back++ {
		title, err := s.title(ctx, guild, race.Month.Add(-back), ladder)
		if err != nil {
			return race, err
		}
		if len(title.Champions) > 0 {
			race.Titles = append(race.Titles, title)
		}
	}
	return race, nil
}

func (s *Service) title(ctx context.Context, guild match.GuildID, month monthly.Month, ladder standings.Ladder) (monthly.Title, error) {
	title := monthly.Title{Month: month}
	for racer, err := range s.racers(ctx, guild, month, ladder, namedChampions+1) {
		if err != nil || racer.Rank > 1 {
			return title, err
		}
		if title.Others = len(title.Champions) == namedChampions; title.Others {
			break
		}
		title.Champions = append(title.Champions, racer)
	}
	return title, nil
}

// Titles lists the past months that a player won or shared over all rules, latest first.
// It lists none while the server's earlier games are still being counted.
func (s *Service) Titles(ctx context.Context, p standings.Player) (won []monthly.Month, err error) {
	if p.Unlisted || !p.HasResults() {
		return nil, nil
	}
	if complete, err := s.count(ctx, p.Guild, batchesWhileAsked); !complete {
		return nil, err
	}
	scores, err := s.steps.Store.Scores(ctx, p.Guild, p.User)
	for _, score := range scores {
		if score.Month >= monthly.MonthOf(s.steps.Now()) {
			continue
		}
		for leader, err := range s.racers(ctx, p.Guild, score.Month, standings.Overall, 1) {
			if err != nil {
				return nil, err
			}
			if leader.Points == score.Points()[standings.Overall] {
				won = append(won, score.Month)
			}
			break
		}
	}
	return won, err
}

// racers yields a month's table from the top, without the unlisted. Its first read is of as many as are expected to be wanted.
func (s *Service) racers(ctx context.Context, guild match.GuildID, month monthly.Month, ladder standings.Ladder, expected int) iter.Seq2[monthly.Racer, error] {
	return func(yield func(monthly.Racer, error) bool) {
		var last monthly.Racer
		for page, listed := (persistence.Page{Limit: max(1, expected)}), 0; ; page.Offset, page.Limit = page.Offset+page.Limit, 4*page.Limit {
			scores, err := s.steps.Store.MonthRanking(ctx, guild, month, ladder, page)
			if err != nil {
				yield(last, err)
				return
			}
			for _, score := range scores {
				p, err := s.steps.Store.Player(ctx, guild, score.User)
				if err == nil && p.Unlisted {
					continue
				}
				listed++
				if points := score.Points()[ladder]; points != last.Points {
					last.Rank, last.Points = listed, points
				}
				if last.User, last.Name = score.User, p.Name; !yield(last, err) {
					return
				}
			}
			if len(scores) < page.Limit {
				return
			}
		}
	}
}
