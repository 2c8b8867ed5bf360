package players

import (
	"context"

	"mancalabot/internal/match"
	"mancalabot/persistence"
	"mancalabot/referee/internal/steps"
)

// WithNames gives a match's seats their holders' names. One that cannot be read is left out.
func (s *Service) WithNames(ctx context.Context, m match.Match) match.Match {
	for side, seat := range m.Seats {
		if !match.IsPerson(seat.User) {
			continue
		}
		p, err := s.steps.Store.Player(ctx, m.Guild, seat.User)
		if err != nil {
			s.steps.Log.Warn("a name cannot be read", "match", m.ID, "err", err)
			break
		}
		m.Seats[side].Name = p.Name
	}
	return m
}

// Introduce is WithNames for a stored match, and keeps any name just seen that is new to one of its seats.
func (s *Service) Introduce(ctx context.Context, m match.Match, seen match.Names) match.Match {
	m, changed := s.WithNames(ctx, m), match.Names{}
	for side, seat := range m.Seats {
		if name := seen[seat.User]; name != "" && name != seat.Name {
			m.Seats[side].Name, changed[seat.User] = name, name
		}
	}
	s.keepNames(ctx, m.Guild, changed, true)
	return m
}

// Rename brings up to date the names of those who have a record in the server, and stores nothing of anyone else.
func (s *Service) Rename(ctx context.Context, guild match.GuildID, seen match.Names) {
	s.keepNames(ctx, guild, seen, false)
}

// keepNames only logs a failure: it is no reason to fail a move, and the next interaction brings the name again.
func (s *Service) keepNames(ctx context.Context, guild match.GuildID, seen match.Names, create bool) {
	_, err := steps.Retry(func() (change persistence.Change, err error) {
		for user, name := range seen {
			p, err := s.steps.Store.Player(ctx, guild, user)
			if err != nil {
				return change, err
			}
			if name != "" && name != p.Name && (create || p.Revision > 0) {
				p.Name = name
				change.Put.Players = append(change.Put.Players, p)
			}
		}
		if len(change.Put.Players) == 0 {
			return change, nil
		}
		return change, s.steps.Store.Commit(ctx, change)
	})
	if err != nil {
		s.steps.Log.Warn("a name was not saved", "err", err)
	}
}

// EraseSpent deletes a spent match, and the names that were kept for it alone.
func (s *Service) EraseSpent(ctx context.Context, m match.Match) error {
	change := persistence.Change{Delete: persistence.Records{Matches: []match.Match{m}}}
	for _, user := range m.People() {
		p, err := s.steps.Store.Player(ctx, m.Guild, user)
		if err != nil {
			return err
		}
		if p.Revision == 0 || p.HasResults() {
			continue
		}
		found, err := s.steps.MatchesAt(ctx, match.Act{Guild: m.Guild, User: user}, match.Challenged, match.Playing, match.Finished, match.CalledOff)
		if err != nil {
			return err
		}
		if len(found) > 1 {
			// Its revision makes two matches that are erased at once take turns, so that one is the last.
			change.Put.Players = append(change.Put.Players, p)
		} else {
			change.Delete.Players = append(change.Delete.Players, p)
		}
	}
	return s.steps.Store.Commit(ctx, change)
}
