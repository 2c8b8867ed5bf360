package steps

import (
	"context"
	"slices"

	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/mancala"
)

// Score enters the results of one server's matches in their months, and returns the scores that this changes.
func (r *Runner) Score(ctx context.Context, matches ...match.Match) (changed []monthly.Score, err error) {
	for _, m := range matches {
		for side, seat := range m.Seats {
			earned, ok := monthly.Earns(m, seat.User)
			if !ok {
				continue
			}
			var score monthly.Score
			month := monthly.MonthOf(m.Changed)
			i := slices.IndexFunc(changed, func(s monthly.Score) bool { return s.User == seat.User && s.Month == month })
			if i >= 0 {
				score = changed[i]
			} else if score, err = r.Store.Score(ctx, m.Guild, month, seat.User); err != nil {
				return nil, err
			}
			if score, ok = score.Enter(m.User(mancala.Side(side).Other()), earned); i >= 0 {
				changed[i] = score
			} else if ok {
				changed = append(changed, score)
			}
		}
	}
	return changed, nil
}
