package referee

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
)

const (
	// A user may make this many challenges in a day that lead to no game: to one opponent, and in all.
	// They are counted for each server, and once for all places outside servers.
	maxUnansweredToOne, maxUnanswered = 10, 30

	// cardLostAfter is how long Discord waits for a reply. A challenge whose card is not known to be posted
	// by then does not count towards those limits.
	cardLostAfter = 3 * time.Second
	// repostRematchAfter is how long the card of a rematch may take to appear before another press posts it again.
	repostRematchAfter = 5 * time.Second
)

// challenges starts matches. A method that refuses also returns the match that is in the way, if there is one.
type challenges struct {
	*core
	games   *games
	servers *servers
}

// Create makes a challenge. A game against the computer starts at once, and so does an open challenge that meets
// another with the same terms.
func (c *challenges) Create(ctx context.Context, act match.Act, terms match.Terms) (match.Match, error) {
	m, err := retry(func() (match.Match, error) { return c.create(ctx, act, terms, persistence.Records{}) })
	return explained(act, m, err)
}

// explained turns an [inTheWay] error into [match.ErrSeated] and the game that the pair is already playing.
// If the act itself began that game, Discord delivered it twice, and there is no error.
func explained(act match.Act, m match.Match, err error) (match.Match, error) {
	refusal, ok := errors.AsType[inTheWay](err)
	switch {
	case !ok:
		return m, err
	case refusal.game.LastAct == act.ID:
		return refusal.game, nil
	}
	return refusal.game, match.ErrSeated
}

// create makes one attempt to commit a new match, together with other records.
func (c *challenges) create(ctx context.Context, act match.Act, terms match.Terms, with persistence.Records) (match.Match, error) {
	if m, err := c.games.Get(ctx, act.ID); !errors.Is(err, match.ErrUnknownGame) {
		return m, err // Discord delivered the interaction twice
	}
	m, err := match.Challenge(act, terms, c.now())
	if err != nil {
		return m, err
	}
	if err := c.servers.Keep(ctx, act.Guild); err != nil {
		return m, err
	}
	if terms.Opponent == match.Anyone {
		// The server's record is committed unchanged. Of two challenges made at once, one then conflicts, and finds the other.
		server, err := c.store.Server(ctx, act.Guild)
		if err != nil {
			return m, err
		}
		if act.Guild != match.NoServer {
			with.Servers = []prefs.Server{server}
		}
		if game, err := c.meet(ctx, act, m, terms.AnySide); !errors.Is(err, match.ErrNoGame) {
			return game, err
		}
	}
	players, err := c.games.admit(ctx, m, act.User)
	if err != nil {
		return m, err
	}
	m.Newcomer = m.Stage == match.Challenged && slices.ContainsFunc(players, func(p standings.Player) bool { return !p.HasResults() })
	if m.Stage == match.Playing {
		with.Players = players
	} else if others, err := c.games.matchesOf(ctx, act.Guild, act.User, match.Challenged, match.CalledOff); err != nil || pesters(m, others) {
		return m, cmp.Or(err, error(match.ErrPestering))
	}
	locale, err := c.servers.Locale(ctx, act)
	if err != nil {
		return m, err
	}
	if m, err = c.games.prepare(ctx, m.Speaking(locale)); err != nil {
		return m, err
	}
	return c.games.put(ctx, m, with)
}

// maxOpenChallenges is how many open challenges are searched for a match, or listed.
const maxOpenChallenges = 100

// meet accepts the oldest open challenge in the channel that asks for the same game as m, and that can start.
// If there is none, it returns [match.ErrNoGame].
func (c *challenges) meet(ctx context.Context, act match.Act, m match.Match, anySide bool) (match.Match, error) {
	open, err := c.store.OpenChallenges(ctx, act.Guild, act.Channel, maxOpenChallenges)
	if err != nil {
		return m, err
	}
	playing, err := c.games.InChannel(ctx, act) // read second, so a challenge that has just begun is in one list or the other
	if err != nil {
		return m, err
	}
	for _, other := range slices.Concat(playing, open) {
		if other.ID == act.ID || other.LastAct == act.ID {
			return other, nil // Discord delivered the interaction twice
		}
	}
	for _, waiting := range open {
		if !m.Meets(waiting, anySide) || cardLost(waiting, m.Created) {
			continue
		}
		game, err := c.Accept(ctx, act, waiting.ID, false)
		if _, refused := errors.AsType[match.Refusal](err); !refused {
			return game, err
		}
	}
	return m, match.ErrNoGame
}

// cardLost reports whether a challenge's card never appeared.
func cardLost(m match.Match, now time.Time) bool {
	return m.Display.Message == 0 && now.Sub(m.Created) > cardLostAfter
}

// pesters reports whether a new challenge would break the limits on unanswered ones.
// The others are the challenger's matches that are still open or were called off.
func pesters(m match.Match, others []match.Match) bool {
	all, toOne := 0, 0
	for _, other := range others {
		age := m.Created.Sub(other.Created)
		if other.User(other.Challenger) == m.User(m.Challenger) && age < 24*time.Hour && !cardLost(other, m.Created) {
			all++
			if other.Invited() == m.Invited() && m.Invited() != match.Anyone {
				toOne++
			}
		}
	}
	return all >= maxUnanswered || toOne >= maxUnansweredToOne
}

// Accept starts the game. If casual is set, the game is not rated.
func (c *challenges) Accept(ctx context.Context, act match.Act, id match.ID, casual bool) (match.Match, error) {
	game, err := c.games.Act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) {
		m, err := m.Accept(act.User, now)
		if err != nil {
			return m, err
		}
		if casual {
			m = m.Casual()
		}
		locale, err := c.servers.Locale(ctx, act)
		if err != nil {
			return m, err
		}
		m.Seats[m.Challenger.Other()].Language = act.Language
		return c.games.prepare(ctx, m.Speaking(locale))
	})
	return explained(act, game, err)
}

// Rematch challenges the opponent of a finished game to another, and returns the new match.
// If the opponent has already asked for a rematch, it accepts theirs.
func (c *challenges) Rematch(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	act.Message = 0 // the button is on the old game's board, which must not become the new game's
	m, err := retry(func() (match.Match, error) {
		old, err := c.games.Get(ctx, id)
		if err != nil {
			return old, err
		}
		terms, err := old.RematchTerms(act.User)
		if err != nil {
			return old, err
		}
		asked, err := c.games.Get(ctx, old.Rematch)
		switch {
		case ignore(err, match.ErrUnknownGame) != nil:
			return old, err
		case asked.LastAct == act.ID:
			return asked, nil
		case asked.Stage == match.Challenged && asked.Invited() == act.User:
			return c.Accept(ctx, act, asked.ID, false)
		case asked.Stage == match.Challenged && asked.Display.Message == 0 && c.now().Sub(asked.Created) > repostRematchAfter:
			return asked, nil // its card never appeared, so this reply shows it
		case asked.Stage == match.Challenged:
			return asked, match.ErrRematchAsked
		}
		old.Rematch = act.ID
		return c.create(ctx, act, terms, persistence.Records{Matches: []match.Match{old}})
	})
	return explained(act, m, err)
}
