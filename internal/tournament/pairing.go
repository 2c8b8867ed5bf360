package tournament

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"mancalabot/internal/match"
	"mancalabot/mancala"
)

const (
	// maxTimeouts is how many games in a row a player must lose on time to forfeit their remaining games.
	maxTimeouts = 2
	// checkEvery is how often the bot checks a running tournament in which nothing happens. That finds games whose
	// board cannot be posted, or whose record is damaged.
	checkEvery = time.Hour
	// stallsAfter is how long a game may go unposted before the tournament is called off.
	stallsAfter = 7 * day
)

// Pairing is the one game between two entrants.
type Pairing struct {
	// Players are indexes into Entrants. The first of them moves first.
	Players [2]int `json:"players"`
	// Match is the game's id, once it has begun.
	Match match.ID `json:"match,omitempty"`
	// Done is set once the game has ended or been forfeited. If it has no Result, neither player scores.
	Done   bool         `json:"done,omitempty"`
	Result match.Result `json:"result,omitempty"`
	Seeds  [2]int       `json:"seeds,omitzero"`
	// Unplayed is set if the game ended before its first move.
	Unplayed bool `json:"unplayed,omitempty"`
	// Forfeit is set if the game had begun, and was cut short because a player left.
	Forfeit bool `json:"forfeit,omitempty"`
}

// Playing reports whether the game has begun and not ended.
func (p Pairing) Playing() bool { return p.Match != 0 && !p.Done }

// roundRobin pairs each of n players with every other. The pairings are ordered in rounds, so that many games can run
// at once. Each player moves first in half of their games. If they have an odd number, the seed decides who moves
// first once more.
func roundRobin(n int, seed uint64) (pairings []Pairing) {
	drawn, rounds := rand.New(rand.NewPCG(seed, 0)).Perm(n), n-1+n%2
	for round := range rounds {
		for j := range n {
			for i := range j {
				sum := i + j
				if j == rounds { // with an even n, the last player meets the one who has no opponent in this round
					sum = 2 * i
				}
				if sum%rounds != round {
					continue
				}
				players := [2]int{drawn[i], drawn[j]}
				if (j-i)%2 == 0 {
					slices.Reverse(players[:])
				}
				pairings = append(pairings, Pairing{Players: players})
			}
		}
	}
	return pairings
}

// Next returns the first pairing whose players have both finished their last game of the tournament.
func (t Tournament) Next() (pairing int, ok bool) {
	var taken [MaxPlayers]bool
	for _, p := range t.Pairings {
		if p.Playing() {
			taken[p.Players[0]], taken[p.Players[1]] = true, true
		}
	}
	pairing = slices.IndexFunc(t.Pairings, func(p Pairing) bool { return !p.Done && !taken[p.Players[0]] && !taken[p.Players[1]] })
	return pairing, pairing >= 0 && t.Stage == Running
}

// Between reports whether a user is waiting between games of a running tournament, and lists those whom they have yet to play.
func (t Tournament) Between(u match.UserID) (toPlay []Entrant, waiting bool) {
	i := t.indexOf(u)
	for _, p := range t.Pairings {
		switch side := slices.Index(p.Players[:], i); {
		case side < 0 || p.Done:
		case p.Playing():
			return nil, false
		default:
			toPlay = append(toPlay, t.Entrants[p.Players[1-side]])
		}
	}
	return toPlay, t.Stage == Running && i >= 0 && !t.Entrants[i].Out
}

// NewGameID returns a random id for a tournament's game. No interaction can have it, since as a Discord id it would
// date from January 2015. If another game already has it, the commit fails with a conflict.
func NewGameID() match.ID { return match.ID(1<<52 + rand.Uint64N(1<<52)) }

// Begin starts a pairing's game. The caller must commit the game and the tournament together.
func (t Tournament) Begin(pairing int, id match.ID, now time.Time) (Tournament, match.Match, error) {
	t = t.clone()
	p, terms := &t.Pairings[pairing], t.Terms()
	a, b := t.Entrants[p.Players[mancala.A]], t.Entrants[p.Players[mancala.B]]
	p.Match, terms.Opponent, terms.Language = id, b.User, b.Language
	first := match.Act{ID: id, User: a.User, Language: a.Language, Guild: t.Guild, Channel: t.Channel}
	m, err := match.Arrange(t.ID, t.LastAct, first, terms, now)
	m.Table = t.Card.Message
	return t.Stale(), m.Speaking(t.Locale), err
}

// Looked records that the bot has begun and ended all the games that it should, and schedules the next check.
func (t Tournament) Looked(now time.Time) Tournament {
	t.LookAt = time.Time{}
	if t.Stage == Running {
		t.LookAt = now.Add(checkEvery)
	}
	return t
}

// CutShort returns a step that ends a pairing's game, if the tournament is over or one of the two players is out.
// Otherwise it returns nil.
func (t Tournament) CutShort(p Pairing) match.Step {
	if t.Stage == Stalled {
		return match.Match.Abandon
	}
	if !t.Live() {
		return match.Match.Stop
	}
	for side, player := range p.Players {
		if t.Entrants[player].Out {
			return func(m match.Match, now time.Time) (match.Match, error) { return m.Forfeit(m.Seats[side].User, now) }
		}
	}
	return nil
}

// StalledBy calls the tournament off if one of its games has gone unposted for too long.
func (t Tournament) StalledBy(m match.Match, now time.Time) (stalled Tournament, ok bool) {
	if !t.Live() || !m.Unposted() || now.Sub(m.Created) < stallsAfter {
		return t, false
	}
	return t.enterStage(Stalled, now), true
}

// Ended scores one of the tournament's games. A resignation or timeout is a loss however early it came, and a game
// that was stopped or could not be shown scores nothing.
func (t Tournament) Ended(m match.Match, now time.Time) Tournament {
	t.LastAct = max(t.LastAct, m.LastAct)
	i := slices.IndexFunc(t.Pairings, func(p Pairing) bool { return p.Playing() && p.Match == m.ID })
	if i < 0 {
		return t
	}
	t = t.clone()
	p := &t.Pairings[i]
	p.Done, p.Unplayed = true, m.Ply() == 0
	switch m.Ending {
	case match.Resigned, match.TimedOut:
		t.concede(p, m.EndedBy, m.Position().Store(m.EndedBy))
		p.Forfeit = t.Entrants[p.Players[m.EndedBy]].Out
	case match.PlayedOut, match.Agreed:
		p.Result, p.Seeds = m.Scored(), [2]int{m.Position().Store(mancala.A), m.Position().Store(mancala.B)}
	default:
	}
	for side, player := range p.Players {
		e := &t.Entrants[player]
		if m.Ending == match.TimedOut && m.EndedBy == mancala.Side(side) {
			e.Timeouts++
		} else {
			e.Timeouts = 0
		}
		e.Out = e.Out || e.Timeouts >= maxTimeouts
	}
	return t.afterResult(now)
}

// Voided closes a pairing whose game can no longer be read. Like a game that a moderator stopped, it scores nothing.
func (t Tournament) Voided(pairing int, now time.Time) Tournament {
	t = t.clone()
	t.Pairings[pairing].Done = true
	for _, player := range t.Pairings[pairing].Players {
		t.Entrants[player].Timeouts = 0
	}
	return t.afterResult(now)
}

// concede scores a pairing as lost by one side, who has banked seeds in their store. The winner gets all the other
// seeds, so that an opponent who gives up early does not hurt them in a tie-break.
func (t Tournament) concede(p *Pairing, loser mancala.Side, banked int) {
	all := 2 * t.Game.Start().Pits() * match.SeedsPerPit(t.Game.Start())
	p.Result = [...]match.Result{match.BWon, match.AWon}[loser]
	p.Seeds[loser], p.Seeds[loser.Other()] = banked, all-banked
}

// afterResult forfeits the games not yet begun of players who are out, and finishes the tournament if no game is left.
// It writes to t.Pairings, so t must be a clone.
func (t Tournament) afterResult(now time.Time) Tournament {
	if t.Stage != Running {
		return t.Stale()
	}
	t.Card.NotBefore = time.Time{} // show the result at once, even if a killed process still holds a claim on the card
	for i := range t.Pairings {
		p := &t.Pairings[i]
		a, b := t.Entrants[p.Players[mancala.A]].Out, t.Entrants[p.Players[mancala.B]].Out
		if p.Done || p.Playing() || !a && !b {
			continue
		}
		p.Done = true
		if !b {
			t.concede(p, mancala.A, 0)
		} else if !a {
			t.concede(p, mancala.B, 0)
		}
	}
	if t.Played() == len(t.Pairings) {
		return t.enterStage(Finished, now)
	}
	t.LookAt = now
	return t.Stale()
}

// Played counts the pairings that are done.
func (t Tournament) Played() (n int) {
	for _, p := range t.Pairings {
		if p.Done {
			n++
		}
	}
	return n
}

func (t Tournament) validatePairings() error {
	n, met := len(t.Entrants), map[[2]int]bool{}
	for _, p := range t.Pairings {
		low, high := min(p.Players[0], p.Players[1]), max(p.Players[0], p.Players[1])
		if low < 0 || high >= n || low == high || met[[2]int{low, high}] {
			return errors.New("a pairing needs two of the players, who meet only once")
		}
		met[[2]int{low, high}] = true
		if p.Result != match.NoResult && (!p.Done || !slices.Contains([]match.Result{match.AWon, match.BWon, match.Drawn}, p.Result)) {
			return errors.New("a pairing's result is not known, or comes before its end")
		}
		if !p.Done && !p.Playing() && t.Stage == Running && (t.Entrants[low].Out || t.Entrants[high].Out) {
			return errors.New("a player who is out has a game to come")
		}
	}
	if started := t.Stage == Running || t.Stage == Finished || len(met) > 0; started && (t.Stage == Open || n < MinPlayers || len(met) != n*(n-1)/2) {
		return errors.New("a tournament has a pairing for each pair of its players once it starts, and none before")
	}
	if t.Stage == Running && t.Played() == len(met) {
		return errors.New("a running tournament needs a game to play")
	}
	return nil
}
