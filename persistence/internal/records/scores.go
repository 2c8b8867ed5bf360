package records

import (
	"context"
	"math"

	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
)

var scores = declare(declaration[monthly.Score]{
	name: "scores", columns: []string{"guild_id", "month", "user_id"}, cached: 256,
	key:     scoreKey,
	indexes: []index[monthly.Score]{monthRanks, guildScores, userScores, rivalScores},
})

func scoreKey(s *monthly.Score) Key { return KeyOf(uint64(s.Guild), uint64(s.Month), uint64(s.User)) }

var monthRanks = index[monthly.Score]{&Index{Name: "month_ranks", Version: 2}, func(s *monthly.Score, add func(key, value Key)) {
	for ladder, points := range s.Points() {
		add(rankPrefix(s.Guild, int(s.Month), ladder)+KeyOf(^uint64(points), uint64(s.User)), "")
	}
}}

var (
	guildScores = orderedBy("guild_scores", 1, scoreKey)
	userScores  = orderedBy("user_scores", 1, func(s *monthly.Score) Key { return KeyOf(uint64(s.User), uint64(s.Guild), ^uint64(s.Month)) })
)

// rivalScores lists the scores that have a user as an opponent.
var rivalScores = index[monthly.Score]{&Index{Name: "rival_scores", Version: 1}, func(s *monthly.Score, add func(key, value Key)) {
	for _, r := range s.Rivals {
		if match.IsPerson(r.User) {
			add(KeyOf(uint64(r.User))+scoreKey(s), "")
		}
	}
}}

// Score implements [persistence.ScoreReader].
func (s Reads) Score(ctx context.Context, guild match.GuildID, month monthly.Month, user match.UserID) (monthly.Score, error) {
	return scores.getOr(ctx, s.backend, monthly.Score{Guild: guild, Month: month, User: user})
}

// MonthRanking implements [persistence.ScoreReader].
func (s Reads) MonthRanking(ctx context.Context, guild match.GuildID, month monthly.Month, ladder standings.Ladder, page persistence.Page) ([]monthly.Score, error) {
	return scores.list(ctx, s.backend, monthRanks.under(rankPrefix(guild, int(month), ladder)), page, nil)
}

// Scores implements [persistence.ScoreReader].
func (s Reads) Scores(ctx context.Context, guild match.GuildID, user match.UserID) ([]monthly.Score, error) {
	return scores.list(ctx, s.backend, userScores.under(KeyOf(uint64(user), uint64(guild))), persistence.Page{Limit: math.MaxInt}, nil)
}

// ScoresNaming implements [persistence.ScoreReader].
func (s Reads) ScoresNaming(ctx context.Context, user match.UserID, limit int) (own, others []monthly.Score, err error) {
	prefix, page := KeyOf(uint64(user)), persistence.Page{Limit: limit}
	if own, err = scores.list(ctx, s.backend, userScores.under(prefix), page, nil); err == nil {
		others, err = scores.list(ctx, s.backend, rivalScores.under(prefix), page, nil)
	}
	return own, others, err
}

// MatchesAfter implements [persistence.ScoreReader].
func (s Reads) MatchesAfter(ctx context.Context, guild match.GuildID, after match.ID, limit int) ([]match.Match, error) {
	r := guildMatches.under(KeyOf(uint64(guild)))
	r.From += KeyOf(uint64(after) + 1)
	return matches.list(ctx, s.backend, r, persistence.Page{Limit: limit}, nil)
}
