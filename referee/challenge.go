package referee

import (
	"context"
	"errors"
	"time"

	"mancalabot/internal/match"
	"mancalabot/persistence"
)

// Challenge creates a match. One against the computer starts at once.
func (r *Referee) Challenge(ctx context.Context, act match.Act, terms match.Terms) (match.Match, error) {
	return retry(func() (match.Match, error) { return r.challenge(ctx, act, terms) })
}

func (r *Referee) challenge(ctx context.Context, act match.Act, terms match.Terms, others ...match.Match) (match.Match, error) {
	if m, err := r.Match(ctx, act.ID); !errors.Is(err, match.ErrUnknownGame) {
		return m, err // a repeat
	}
	m, err := match.Challenge(act, terms, r.now())
	if err != nil {
		return m, err
	}
	for _, user := range []match.UserID{act.User, terms.Opponent} {
		if !match.IsPerson(user) {
			continue
		}
		if game, err := r.seatTaken(ctx, act, user); err != nil {
			return game, err
		}
	}
	if m.Stage == match.Playing {
		m, err = r.admitComputerGame(ctx, act, m)
	} else {
		m, err = r.admitChallenge(ctx, act, m)
	}
	if err == nil {
		m.Credited, err = r.downtime(ctx)
	}
	if err == nil {
		err = r.keepServer(ctx, act.Guild)
	}
	if err != nil {
		return m, err
	}
	m, err = r.commit(ctx, match.Match{}, m, others...)
	return r.explainSeat(ctx, act, m, err)
}

// admitChallenge readies a new challenge, unless too many of the user's have led nowhere.
func (r *Referee) admitChallenge(ctx context.Context, act match.Act, m match.Match) (match.Match, error) {
	others, err := r.matchesAt(ctx, act, match.Challenged, match.CalledOff)
	switch {
	case err != nil:
		return m, err
	case m.Pesters(others):
		return m, match.ErrPestering
	}
	return r.limit(ctx, m)
}

// seatTaken refuses the act, and returns the game in its way, if a user is playing in its channel.
func (r *Referee) seatTaken(ctx context.Context, act match.Act, user match.UserID) (match.Match, error) {
	seat := act
	seat.User = user
	game, err := r.Seated(ctx, seat)
	switch {
	case errors.Is(err, match.ErrNoGame):
		return game, nil
	case err != nil:
		return game, err
	case user == act.User:
		return game, match.ErrSeated
	default:
		return game, match.ErrOpponentBusy
	}
}

// Accept starts the game, outside the ratings if casual is set.
func (r *Referee) Accept(ctx context.Context, act match.Act, id match.ID, casual bool) (match.Match, error) {
	return retry(func() (match.Match, error) {
		m, err := r.act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) {
			m, err := m.Accept(act.User, now)
			if err != nil {
				return m, err
			}
			if casual {
				m = m.Casual()
			}
			if m, err = r.suit(ctx, m); err != nil {
				return m, err
			}
			return r.limit(ctx, m)
		})
		return r.explainSeat(ctx, act, m, err)
	})
}

// explainSeat turns the store's refusal of a second seat into one for the player.
func (r *Referee) explainSeat(ctx context.Context, act match.Act, m match.Match, err error) (match.Match, error) {
	taken, ok := errors.AsType[persistence.SeatTakenError](err)
	if !ok {
		return m, err
	}
	if game, err := r.seatTaken(ctx, act, taken.User); err != nil {
		return game, err
	}
	return m, persistence.ErrConflict // that game has just ended
}

// Decline turns a challenge down.
func (r *Referee) Decline(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	return r.act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) { return m.Decline(act.User, now) })
}

// Withdraw takes a challenge back.
func (r *Referee) Withdraw(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	return r.act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) { return m.Withdraw(act.User, now) })
}

// lostAfter is how long a reply can take to appear.
const lostAfter = 5 * time.Second

// Rematch challenges the opponent of a finished game to another, and returns the new match. If the
// opponent has asked first, it accepts.
func (r *Referee) Rematch(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	act.Message = 0 // the button is on the old game's board
	return retry(func() (match.Match, error) {
		old, err := r.Match(ctx, id)
		if err != nil {
			return old, err
		}
		terms, err := old.RematchTerms(act.User)
		if err != nil {
			return old, err
		}
		switch asked, err := r.Match(ctx, old.Rematch); {
		case err != nil && !errors.Is(err, match.ErrUnknownGame):
			return old, err
		case asked.LastAct == act.ID:
			return asked, nil
		case asked.Stage == match.Challenged && asked.Invited() == act.User:
			return r.Accept(ctx, act, asked.ID, false)
		case asked.Stage == match.Challenged && asked.Display.Message == 0 && r.now().Sub(asked.Created) > lostAfter:
			return asked, nil // its card never appeared
		case asked.Stage == match.Challenged:
			return asked, match.ErrRematchAsked
		}
		old.Rematch = act.ID
		return r.challenge(ctx, act, terms, old)
	})
}
