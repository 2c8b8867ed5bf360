package postgres

import (
	"context"
	"errors"
	"math"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// fetch returns the rows of a table of records that the rest of a query selects.
func (s *Store) fetch(ctx context.Context, t *table, rest string, args ...any) (found []stored, err error) {
	err = s.bounded(ctx, func(ctx context.Context) error {
		rows, _ := s.pool.Query(ctx, "SELECT "+strings.Join(t.columns(), ", ")+" FROM "+t.name+" "+rest, args...)
		found, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (r stored, err error) {
			err = row.Scan(t.targets(&r)...)
			return r, err
		})
		return err
	})
	return found, err
}

func (k kind[R]) get(ctx context.Context, s *Store, id key) (none R, _ error) {
	found, err := s.fetch(ctx, k.table, "WHERE "+k.hasKey(), k.keyRow(id)...)
	if err != nil {
		return none, err
	} else if len(found) == 0 {
		return none, persistence.ErrNotFound
	}
	return k.decode(found[0])
}

// getOr returns the stored record with blank's key, or blank if there is no sound one.
func (k kind[R]) getOr(ctx context.Context, s *Store, blank R) (R, error) {
	r, err := k.get(ctx, s, k.keyOf(blank))
	if errors.Is(err, persistence.ErrNotFound) || errors.Is(err, persistence.ErrDamaged) {
		return blank, nil
	}
	return r, err
}

// list returns a page of the sound records that the rest of a query selects, given its limit as $1.
// Only decoding shows a record to be damaged, so it asks again for more if some were.
func (k kind[R]) list(ctx context.Context, s *Store, page persistence.Page, rest string, args ...any) ([]R, error) {
	offset := min(max(0, page.Offset), math.MaxInt32/2)
	want := offset + min(max(0, page.Limit), math.MaxInt32/2)
	for limit := want; ; limit *= 2 {
		found, err := s.fetch(ctx, k.table, rest, append([]any{limit}, args...)...)
		if err != nil {
			return nil, err
		}
		var sound []R
		for _, row := range found {
			if r, err := k.decode(row); err == nil && len(sound) < want {
				sound = append(sound, r)
			}
		}
		if len(sound) == want || len(found) < limit {
			return append([]R(nil), sound[min(offset, len(sound)):]...), nil
		}
	}
}

// Match implements [persistence.Store].
func (s *Store) Match(ctx context.Context, id match.ID) (match.Match, error) {
	return matches.get(ctx, s, key{int64(id)})
}

// Matches implements [persistence.Store].
func (s *Store) Matches(ctx context.Context, f persistence.Filter) ([]match.Match, error) {
	return matches.list(ctx, s, f.Page, `JOIN seats USING (match_id)
		WHERE guild_id = $2 AND user_id = $3 AND stage = $4 AND $5::bigint IN (0, channel_id)
		ORDER BY listed_at DESC, match_id DESC LIMIT $1`,
		int64(f.Guild), int64(f.User), string(f.Stage), int64(f.Channel))
}

// Meetings implements [persistence.Store].
func (s *Store) Meetings(ctx context.Context, guild match.GuildID, user, opponent match.UserID) (found []match.Meeting, err error) {
	err = s.bounded(ctx, func(ctx context.Context) error {
		rows, _ := s.pool.Query(ctx, `SELECT listed_at, outcome, rated FROM seats
			WHERE guild_id = $1 AND user_id = $2 AND stage = $3 AND opponent_id = $4 AND outcome <> $5
			ORDER BY listed_at DESC, match_id DESC`,
			int64(guild), int64(user), string(match.Finished), int64(opponent), int64(match.NoOutcome))
		var (
			ended, outcome int64
			rated          bool
		)
		_, err := pgx.ForEachRow(rows, []any{&ended, &outcome, &rated}, func() error {
			found = append(found, match.Meeting{Ended: fromMillis(ended), Outcome: match.Outcome(outcome), Rated: rated})
			return nil
		})
		return err
	})
	return found, err
}

// Due implements [persistence.Store].
func (s *Store) Due(ctx context.Context, until time.Time, limit int) (due []persistence.Appointment, _ error) {
	found, err := matches.list(ctx, s, persistence.Page{Limit: limit},
		"JOIN appointments USING (match_id) WHERE due_at <= $2 ORDER BY due_at, match_id LIMIT $1", until.UnixMilli())
	for _, m := range found {
		due = append(due, persistence.Appointment{Match: m.ID, At: fromMillis(m.DueAt().UnixMilli())})
	}
	return due, err
}

// Player implements [persistence.Store].
func (s *Store) Player(ctx context.Context, guild match.GuildID, user match.UserID) (match.Player, error) {
	return players.getOr(ctx, s, match.Player{Guild: guild, User: user})
}

// Ranking implements [persistence.Store].
func (s *Store) Ranking(ctx context.Context, guild match.GuildID, ladder match.Ladder, page persistence.Page) ([]match.Player, error) {
	server, err := s.Server(ctx, guild)
	if err != nil {
		return nil, err
	}
	return players.list(ctx, s, page, `JOIN ranks USING (guild_id, user_id)
		WHERE guild_id = $2 AND season = $3 AND ladder = $4 ORDER BY rating DESC, user_id LIMIT $1`,
		int64(guild), server.Season, string(ladder))
}

// Profile implements [persistence.Store].
func (s *Store) Profile(ctx context.Context, user match.UserID) (match.Profile, error) {
	return profiles.getOr(ctx, s, match.Profile{User: user})
}

// Guilds implements [persistence.Store].
func (s *Store) Guilds(ctx context.Context, user match.UserID) (guilds []match.GuildID, err error) {
	err = s.bounded(ctx, func(ctx context.Context) error {
		rows, _ := s.pool.Query(ctx, `SELECT guild_id FROM seats WHERE user_id = $1
			UNION SELECT guild_id FROM players WHERE user_id = $1 ORDER BY guild_id`, int64(user))
		var guild int64
		_, err := pgx.ForEachRow(rows, []any{&guild}, func() error {
			guilds = append(guilds, match.GuildID(guild))
			return nil
		})
		return err
	})
	return guilds, err
}

// Server implements [persistence.Store].
func (s *Store) Server(ctx context.Context, guild match.GuildID) (match.Server, error) {
	return servers.getOr(ctx, s, match.Server{Guild: guild})
}

// Servers implements [persistence.Store].
func (s *Store) Servers(ctx context.Context) ([]match.Server, error) {
	return servers.list(ctx, s, persistence.Page{Limit: math.MaxInt}, "ORDER BY guild_id LIMIT $1")
}

// Residue implements [persistence.Store].
func (s *Store) Residue(ctx context.Context, guild match.GuildID, limit int) (found persistence.Records, err error) {
	page := persistence.Page{Limit: limit}
	if found.Players, err = players.list(ctx, s, page, "WHERE guild_id = $2 ORDER BY user_id LIMIT $1", int64(guild)); err != nil {
		return found, err
	}
	// A match has at most two seats.
	found.Matches, err = matches.list(ctx, s, page, `WHERE match_id = ANY(ARRAY(
		SELECT match_id FROM seats WHERE guild_id = $2 ORDER BY user_id LIMIT 2 * $1::bigint)) LIMIT $1`, int64(guild))
	return found, err
}

// Uptime implements [persistence.Store].
func (s *Store) Uptime(ctx context.Context) (match.Uptime, error) {
	return uptime.getOr(ctx, s, match.Uptime{})
}
