package match_test

import (
	"errors"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

type step func(match.Match, match.UserID, time.Time) (match.Match, error)

var accept, decline, withdraw, resign step = match.Match.Accept, match.Match.Decline, match.Match.Withdraw, match.Match.Resign

func sow(pit int) step {
	return func(m match.Match, u match.UserID, now time.Time) (match.Match, error) { return m.Sow(u, pit, now) }
}

var (
	named    = mt.Setup{}.Challenged()
	open     = mt.Setup{Open: true}.Challenged()
	playing  = mt.Setup{}.Playing("11")
	finished = mt.Setup{}.WonBy(mancala.A)
	later    = mt.Now.Add(time.Minute)
)

func TestAStepMovesTheMatchOnVisibly(t *testing.T) {
	lastMove := func(notation string) match.Match {
		return mt.Setup{Start: mt.Must(mancala.Parse(mancala.Kalah, notation))}.Playing("")
	}
	for name, c := range map[string]struct {
		from   match.Match
		take   step
		user   match.UserID
		stage  match.Stage
		ending match.Ending
		result match.Result
	}{
		"accept":                    {named, accept, mt.Bob, match.Playing, "", ""},
		"accept an open challenge":  {open, accept, mt.Cy, match.Playing, "", ""},
		"decline":                   {named, decline, mt.Bob, match.CalledOff, match.Declined, ""},
		"withdraw":                  {open, withdraw, mt.Ann, match.CalledOff, match.Withdrawn, ""},
		"decline one's own":         {named, decline, mt.Ann, match.CalledOff, match.Withdrawn, ""},
		"sow":                       {playing, sow(2), mt.Ann, match.Playing, "", ""},
		"play out a win":            {lastMove("0,0,1/9/1,1,1/2 a"), sow(3), mt.Ann, match.Finished, match.PlayedOut, match.AWon},
		"play out a draw":           {lastMove("0,0,1/4/1,1,1/2 a"), sow(3), mt.Ann, match.Finished, match.PlayedOut, match.Drawn},
		"lead, and lose by a sweep": {lastMove("0,0,1/22/1,2,2/20 a"), sow(3), mt.Ann, match.Finished, match.PlayedOut, match.BWon},
		"resign out of turn":        {mt.Setup{}.Playing("1166"), resign, mt.Bob, match.Finished, match.Resigned, match.AWon},
	} {
		t.Run(name, func(t *testing.T) {
			m := mt.Must(c.take(c.from, c.user, later))
			mt.Same(t, "stage", m.Stage, c.stage)
			mt.Same(t, "ending", m.Ending, c.ending)
			mt.Same(t, "result", m.Result, c.result)
			mt.Same(t, "time", m.Changed, later)
			mt.Same(t, "edition", m.Display.Edition, c.from.Display.Edition+1)
			mt.Same(t, "validity", m.Validate(), nil)
			if _, seated := m.SideOf(c.user); !seated {
				t.Error("the user has no seat")
			}
		})
	}
}

func TestARefusedStepChangesNothing(t *testing.T) {
	withdrawn := mt.Must(named.Withdraw(mt.Ann, mt.Now))
	for name, c := range map[string]struct {
		from match.Match
		take step
		user match.UserID
		want error
	}{
		"accept one's own":        {open, accept, mt.Ann, match.ErrOwnChallenge},
		"accept another's":        {named, accept, mt.Cy, match.ErrNotInvited},
		"accept twice":            {playing, accept, mt.Bob, match.ErrAnswered},
		"accept too late":         {withdrawn, accept, mt.Bob, match.ErrAnswered},
		"decline another's":       {named, decline, mt.Cy, match.ErrNotInvited},
		"decline an open one":     {open, decline, mt.Cy, match.ErrOpenChallenge},
		"decline after accepting": {playing, decline, mt.Bob, match.ErrAnswered},
		"withdraw another's":      {named, withdraw, mt.Bob, match.ErrNotChallenger},
		"withdraw too late":       {playing, withdraw, mt.Ann, match.ErrAnswered},
		"sow as an onlooker":      {playing, sow(2), mt.Cy, match.ErrNotPlayer},
		"sow out of turn":         {playing, sow(2), mt.Bob, match.ErrNotYourTurn},
		"sow an empty pit":        {playing, sow(1), mt.Ann, mancala.ErrEmptyPit},
		"sow off the board":       {playing, sow(7), mt.Ann, mancala.ErrNoSuchPit},
		"sow after the end":       {finished, sow(4), mt.Ann, match.ErrOver},
		"resign as an onlooker":   {playing, resign, mt.Cy, match.ErrNotPlayer},
		"resign after the end":    {finished, resign, mt.Ann, match.ErrOver},
	} {
		m, err := c.take(c.from, c.user, later)
		if !errors.Is(err, c.want) {
			t.Errorf("%s: error %v, want %v", name, err, c.want)
		}
		mt.Same(t, name, m, c.from)
	}
	_, err := match.Challenge(match.Act{User: mt.Ann}, match.Terms{Opponent: mt.Ann}, mt.Now)
	mt.Same[error](t, "challenging oneself", err, match.ErrSelf)
}

func TestResigningCountsOnceEachSideHasHadTwoTurns(t *testing.T) {
	for moves, want := range map[string]match.Result{
		"": match.NoResult, "116": match.NoResult, "1166": match.BWon,
		// Each side's first move here earns an extra one, in the same turn.
		"3126": match.NoResult, "31356": match.NoResult, "313566": match.BWon,
	} {
		m := mt.Must(mt.Setup{}.Playing(moves).Resign(mt.Ann, later))
		mt.Same(t, "result after "+moves, m.Result, want)
	}
}
