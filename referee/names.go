package referee

import (
	"context"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// Names holds the display names that an interaction brought.
type Names map[match.UserID]string

// WithNames gives a match's seats their holders' names. One that cannot be read is left out.
func (r *Referee) WithNames(ctx context.Context, m match.Match) match.Match {
	for side, seat := range m.Seats {
		if !match.IsPerson(seat.User) {
			continue
		}
		p, err := r.store.Player(ctx, m.Guild, seat.User)
		if err != nil {
			r.log.Warn("a name cannot be read", "match", m.ID, "err", err)
			break
		}
		m.Seats[side].Name = p.Name
	}
	return m
}

// Introduce is WithNames for a stored match, and keeps any name just seen that is new to one of its seats.
func (r *Referee) Introduce(ctx context.Context, m match.Match, seen Names) match.Match {
	m, changed := r.WithNames(ctx, m), Names{}
	for side, seat := range m.Seats {
		if name := seen[seat.User]; name != "" && name != seat.Name {
			m.Seats[side].Name, changed[seat.User] = name, name
		}
	}
	r.keepNames(ctx, m.Guild, changed, true)
	return m
}

// Rename brings up to date the names of those who have a record in the server, and stores nothing of anyone else.
func (r *Referee) Rename(ctx context.Context, guild match.GuildID, seen Names) {
	r.keepNames(ctx, guild, seen, false)
}

// keepNames only logs a failure: it is no reason to fail a move, and the next interaction brings the name again.
func (r *Referee) keepNames(ctx context.Context, guild match.GuildID, seen Names, create bool) {
	_, err := retry(func() (change persistence.Change, err error) {
		for user, name := range seen {
			p, err := r.store.Player(ctx, guild, user)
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
		return change, r.store.Commit(ctx, change)
	})
	if err != nil {
		r.log.Warn("a name was not saved", "err", err)
	}
}

// eraseSpent deletes a spent match, and the names that were kept for it alone.
func (r *Referee) eraseSpent(ctx context.Context, m match.Match) error {
	change := persistence.Change{Delete: persistence.Records{Matches: []match.Match{m}}}
	for _, user := range m.People() {
		p, err := r.store.Player(ctx, m.Guild, user)
		if err != nil {
			return err
		}
		if p.Revision == 0 || p.HasResults() {
			continue
		}
		found, err := r.matchesAt(ctx, match.Act{Guild: m.Guild, User: user}, match.Challenged, match.Playing, match.Finished, match.CalledOff)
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
	return r.store.Commit(ctx, change)
}
