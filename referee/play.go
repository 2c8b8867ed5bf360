package referee

import (
	"context"
	"time"

	"mancalabot/internal/match"
)

// Press plays the pit whose button was pressed on a board that showed the given ply.
func (r *Referee) Press(ctx context.Context, act match.Act, id match.ID, ply, pit int) (match.Match, error) {
	return r.act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) {
		if ply != m.Ply() {
			return m, match.ErrOutdated
		}
		return m.Sow(act.User, pit, now)
	})
}

// Sow plays a pit in the user's game in the channel.
func (r *Referee) Sow(ctx context.Context, act match.Act, pit int) (match.Match, error) {
	return r.actSeated(ctx, act, func(m match.Match, now time.Time) (match.Match, error) {
		if act.ID < m.LastAct { // a command names no ply, so this is how a late repeat is known
			return m, match.ErrOutdated
		}
		return m.Sow(act.User, pit, now)
	})
}

// Resign gives up the user's game in the channel.
func (r *Referee) Resign(ctx context.Context, act match.Act) (match.Match, error) {
	return r.actSeated(ctx, act, func(m match.Match, now time.Time) (match.Match, error) { return m.Resign(act.User, now) })
}

// ConfirmResign gives up a game from somewhere other than its board.
func (r *Referee) ConfirmResign(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	return r.act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) {
		m, err := m.Resign(act.User, now)
		return m.Stale(), err
	})
}

// OfferDraw proposes a draw.
func (r *Referee) OfferDraw(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	return r.act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) { return m.OfferDraw(act.User, now) })
}

// AgreeDraw accepts the opponent's offer.
func (r *Referee) AgreeDraw(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	return r.act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) { return m.AgreeDraw(act.User, now) })
}

// actSeated applies a command to the user's game in the channel, unless it is older than that game.
func (r *Referee) actSeated(ctx context.Context, act match.Act, take step) (match.Match, error) {
	m, err := r.Latest(ctx, act)
	if err == nil && m.Over() && m.LastAct != act.ID {
		return match.Match{}, match.ErrNoGame
	} else if err != nil {
		return m, err
	}
	return r.act(ctx, act, m.ID, func(m match.Match, now time.Time) (match.Match, error) {
		if act.ID < m.ID {
			return m, match.ErrOutdated
		}
		return take(m, now)
	})
}

// Posted notes that a new message shows the given edition of a match, which retires any older one.
func (r *Referee) Posted(ctx context.Context, shown match.Match, message match.MessageID) error {
	_, err := r.update(ctx, shown.ID, func(m match.Match, _ time.Time) (match.Match, error) {
		if m.Display.Message == message { // a click on it came first
			return m, errNoChange
		}
		if m = m.ShownIn(message).Shown(shown.Display.Edition); m.Display.Edition != shown.Display.Edition {
			m = m.Stale()
		}
		return m, nil
	})
	return err
}

// Redraw has a match's board brought up to date, after a reply that should have done so was lost.
func (r *Referee) Redraw(ctx context.Context, id match.ID) error {
	_, err := r.update(ctx, id, func(m match.Match, _ time.Time) (match.Match, error) { return m.Stale(), nil })
	return err
}
