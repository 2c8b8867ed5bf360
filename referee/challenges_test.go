package referee

import (
	"context"
	"slices"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
	"mancalabot/persistence"
)

func TestOnlyADaysOwnChallengesCountAsPestering(t *testing.T) {
	const day = 24 * time.Hour
	named, open := mt.Setup{}.Challenged(), mt.Setup{Open: true}.Challenged()
	posted := named
	posted.Display.Message = 7
	for name, c := range map[string]struct {
		next, earlier match.Match
		count         int
		want          bool
	}{
		"the tenth to one":    {named, named, 9, false},
		"the eleventh to one": {named, named, 10, true},
		"the thirtieth":       {open, open, 29, false},
		"the thirty-first":    {named, mt.Setup{B: mt.Cy}.Challenged(), 30, true},
		"those received":      {named, mt.Setup{A: mt.Bob, B: mt.Ann}.Challenged(), 30, false},
		"a day later":         {mt.Setup{At: mt.Now.Add(day)}.Challenged(), posted, 30, false},
		"a minute later":      {mt.Setup{At: mt.Now.Add(time.Minute)}.Challenged(), posted, 10, true},
		"cards that got lost": {mt.Setup{At: mt.Now.Add(time.Minute)}.Challenged(), named, 30, false},
	} {
		mt.Same(t, name, pesters(c.next, slices.Repeat([]match.Match{c.earlier}, c.count)), c.want)
	}
}

func TestARematchSwapsSidesAndKeepsTheTerms(t *testing.T) {
	start := mt.Must(mancala.Start(mancala.Kalah, 7, 5))
	for _, casual := range []bool{false, true} {
		terms := mt.Must(match.Match.RematchTerms(mt.Setup{Start: start, Casual: casual}.WonBy(mancala.A), mt.Ann))
		m := mt.Must(match.Challenge(match.Act{User: mt.Ann}, terms, mt.Now))
		mt.Same(t, "seats", m.People(), []match.UserID{mt.Bob, mt.Ann})
		mt.Same(t, "invited", m.Invited(), mt.Bob)
		mt.Same(t, "same start", m.Position() == start, true)
		mt.Same(t, "rated", m.Rated(), !casual)
	}
	_, err := match.Match.RematchTerms(mt.Setup{}.WonBy(mancala.A), mt.Cy)
	mt.Same[error](t, "for an onlooker", err, match.ErrNotPlayer)
	_, err = match.Match.RematchTerms(mt.Setup{}.Playing("11"), mt.Ann)
	mt.Same[error](t, "before the end", err, match.ErrUnfinished)
}

// overtakenStore runs meanwhile once, just before open challenges are first listed.
type overtakenStore struct {
	persistence.Store
	meanwhile func()
}

func (s *overtakenStore) OpenChallenges(ctx context.Context, guild match.GuildID, channel match.ChannelID, limit int) ([]match.Match, error) {
	if meanwhile := s.meanwhile; meanwhile != nil {
		s.meanwhile = nil
		meanwhile()
	}
	return s.Store.OpenChallenges(ctx, guild, channel, limit)
}

func TestAnOpenChallengeDeliveredTwiceMakesOneMatch(t *testing.T) {
	act := func(id match.ID, user match.UserID) match.Act {
		return match.Act{ID: id, User: user, Guild: mt.Guild, Channel: 77}
	}
	first := match.Terms{Start: mt.Setup{}.Challenged().Position()}
	eitherSide := first
	eitherSide.AnySide = true
	for name, accepted := range map[string]bool{"accepted meanwhile": true, "still open": false} {
		t.Run(name, func(t *testing.T) {
			r, store, _ := healthyReferee(t)
			ctx, anns, cys := t.Context(), act(10, mt.Ann), act(12, mt.Cy)
			// All this happens after one delivery has seen that Ann's challenge is not stored yet.
			store.Store = &overtakenStore{store.Store, func() {
				mt.Must(r.Challenges.Create(ctx, anns, eitherSide))
				if accepted {
					mt.Must(r.Challenges.Accept(ctx, act(11, mt.Bob), anns.ID, false))
				}
				mt.Must(r.Challenges.Create(ctx, cys, first)) // it waits, since Ann has also drawn the first move
			}}
			m := mt.Must(r.Challenges.Create(ctx, anns, eitherSide))
			mt.Same(t, "the match that Ann is shown", m.ID, anns.ID)
			mt.Same(t, "Cy's challenge", mt.Must(r.Games.Get(ctx, cys.ID)).Stage, match.Challenged)
		})
	}
}

// lateStore runs meanwhile once, just before a player is first read, which is the start of the checks on a new game.
type lateStore struct {
	persistence.Store
	meanwhile func()
}

func (s *lateStore) Player(ctx context.Context, guild match.GuildID, user match.UserID) (standings.Player, error) {
	if meanwhile := s.meanwhile; meanwhile != nil {
		s.meanwhile = nil
		meanwhile()
	}
	return s.Store.Player(ctx, guild, user)
}

func TestAGameIsNotInTheWayOfItsOwnSecondDelivery(t *testing.T) {
	anns, bobs := match.Act{ID: 10, User: mt.Ann, Guild: mt.Guild, Channel: 77}, match.Act{ID: 11, User: mt.Bob, Guild: mt.Guild, Channel: 77}
	open := match.Terms{Start: mt.Setup{}.Challenged().Position(), AnySide: true}
	computer := match.Terms{Start: open.Start, Opponent: match.Computer, Level: 1}
	for name, deliver := range map[string]func(*Referee) (match.Match, error){
		"meeting":  func(r *Referee) (match.Match, error) { return r.Challenges.Create(t.Context(), bobs, open) },
		"accept":   func(r *Referee) (match.Match, error) { return r.Challenges.Accept(t.Context(), bobs, anns.ID, false) },
		"computer": func(r *Referee) (match.Match, error) { return r.Challenges.Create(t.Context(), bobs, computer) },
	} {
		t.Run(name, func(t *testing.T) {
			r, store, _ := healthyReferee(t)
			mt.Must(r.Challenges.Create(t.Context(), anns, open))
			var first match.Match
			store.Store = &lateStore{store.Store, func() { first = mt.Must(deliver(r)) }}
			second, err := deliver(r)
			mt.Same(t, "the error", err, nil)
			mt.Same(t, "the second delivery's match", second.ID, first.ID)
			mt.Same(t, "its stage", second.Stage, match.Playing)
		})
	}
}
