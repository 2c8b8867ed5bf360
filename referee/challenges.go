package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"mancalabot/internal/match"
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

// Create makes a challenge. A game against the computer starts at once.
func (c *challenges) Create(ctx context.Context, act match.Act, terms match.Terms) (match.Match, error) {
	return retry(func() (match.Match, error) { return c.create(ctx, act, terms, persistence.Records{}) })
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
	for _, user := range []match.UserID{act.User, terms.Opponent} {
		if game, err := c.refuseIfPlaying(ctx, act, user); err != nil {
			return game, err
		}
	}
	if err := c.checkLimits(ctx, act, m); err != nil {
		return m, err
	}
	if m, err = c.games.prepare(ctx, m); err != nil {
		return m, err
	}
	if err := c.servers.Keep(ctx, act.Guild); err != nil {
		return m, err
	}
	m, err = c.games.put(ctx, m, with)
	return c.explainSeatTaken(ctx, act, m, err)
}

// checkLimits refuses a new match if the user has too many unanswered challenges, or too many games against the computer.
func (c *challenges) checkLimits(ctx context.Context, act match.Act, m match.Match) error {
	if m.Stage == match.Challenged {
		others, err := c.games.matchesOf(ctx, act.Guild, act.User, match.Challenged, match.CalledOff)
		if pesters(m, others) {
			return match.ErrPestering
		}
		return err
	}
	playing, err := c.games.matchesOf(ctx, act.Guild, act.User, match.Playing)
	againstComputer := slices.DeleteFunc(playing, func(m match.Match) bool { return !m.Has(match.Computer) })
	switch {
	case len(againstComputer) < match.MaxComputerGames:
		return err
	case act.Place.Away():
		return match.ErrComputerGamesAway
	}
	return match.ErrComputerGames
}

// pesters reports whether a new challenge would break the limits on unanswered ones.
// The others are the challenger's matches that are still open or were called off.
func pesters(m match.Match, others []match.Match) bool {
	all, toOne := 0, 0
	for _, other := range others {
		age := m.Created.Sub(other.Created)
		lost := other.Display.Message == 0 && age > cardLostAfter
		if other.User(other.Challenger) == m.User(m.Challenger) && age < 24*time.Hour && !lost {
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
	return retry(func() (match.Match, error) {
		m, err := c.games.Act(ctx, act, id, func(m match.Match, now time.Time) (match.Match, error) {
			m, err := m.Accept(act.User, now)
			if err != nil {
				return m, err
			}
			if err := c.checkSeatsInOtherGuild(ctx, act, m); err != nil {
				return m, err
			}
			if casual {
				m = m.Casual()
			}
			return c.games.prepare(ctx, m)
		})
		return c.explainSeatTaken(ctx, act, m, err)
	})
}

// checkSeatsInOtherGuild refuses a match if one of its players has a game in the channel that is stored under another
// guild id, as happens when a server adds or removes the bot. The store makes this check only within one guild.
func (c *challenges) checkSeatsInOtherGuild(ctx context.Context, act match.Act, m match.Match) error {
	for _, user := range m.People() {
		game, err := c.games.lastInChannel(ctx, act, user, match.Playing)
		if ignore(err, match.ErrNoGame) != nil {
			return err
		}
		if err == nil && game.Guild != m.Guild {
			return persistence.SeatTakenError{User: user}
		}
	}
	return nil
}

// refuseIfPlaying returns a refusal, and the game that causes it, if a person is already playing in the act's channel.
func (c *challenges) refuseIfPlaying(ctx context.Context, act match.Act, user match.UserID) (match.Match, error) {
	if !match.IsPerson(user) {
		return match.Match{}, nil
	}
	game, err := c.games.lastInChannel(ctx, act, user, match.Playing)
	switch {
	case err != nil:
		return game, ignore(err, match.ErrNoGame)
	case user == act.User:
		return game, match.ErrSeated
	}
	return game, match.ErrOpponentBusy
}

// explainSeatTaken turns a [persistence.SeatTakenError] into a refusal for the player. Anything else is passed through.
func (c *challenges) explainSeatTaken(ctx context.Context, act match.Act, m match.Match, err error) (match.Match, error) {
	taken, ok := errors.AsType[persistence.SeatTakenError](err)
	if !ok {
		return m, err
	}
	if game, err := c.refuseIfPlaying(ctx, act, taken.User); err != nil {
		return game, err
	}
	return m, persistence.ErrConflict // the other game has just ended, so try again
}

// Rematch challenges the opponent of a finished game to another, and returns the new match.
// If the opponent has already asked for a rematch, it accepts theirs.
func (c *challenges) Rematch(ctx context.Context, act match.Act, id match.ID) (match.Match, error) {
	act.Message = 0 // the button is on the old game's board, which must not become the new game's
	return retry(func() (match.Match, error) {
		old, err := c.games.Get(ctx, id)
		if err != nil {
			return old, err
		}
		terms, err := rematchTerms(old, act.User)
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
}

// rematchTerms returns the terms on which a player asks for another game: the same, with sides swapped.
func rematchTerms(m match.Match, u match.UserID) (match.Terms, error) {
	side, playing := m.SideOf(u)
	switch {
	case !playing:
		return match.Terms{}, match.ErrNotPlayer
	case m.Stage != match.Finished:
		return match.Terms{}, match.ErrUnfinished
	case m.Has(match.Forgotten):
		return match.Terms{}, match.ErrOpponentGone
	}
	return match.Terms{
		Opponent: m.User(side.Other()), Start: m.Game.Start(), Side: side.Other(),
		Casual: m.Unrated == match.OptedOut, Level: m.Level, Clock: m.Clock,
	}, nil
}
