package referee

import (
	"context"
	"time"

	"mancalabot/internal/match"
)

// Abandon is ConfirmResign for a player who was told that the game would have no result.
func (r *Referee) Abandon(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	return r.act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) {
		resigned, err := m.Resign(act.User, now)
		if err == nil && resigned.Result != match.NoResult {
			return m, match.ErrUnderway
		}
		return resigned.Stale(), err
	})
}
