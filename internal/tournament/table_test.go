package tournament

import (
	"slices"
	"testing"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

func TestForfeitedSeedsDecideNoTitle(t *testing.T) {
	played := func(a, b, seeds int) Pairing {
		return Pairing{Players: [2]int{a, b}, Match: 1, Done: true, Result: match.AWon, Seeds: [2]int{seeds, 48 - seeds}}
	}
	forfeit := func(a int) Pairing {
		return Pairing{Players: [2]int{a, 3}, Done: true, Result: match.AWon, Seeds: [2]int{48, 0}}
	}
	finished := Tournament{
		Stage: Finished, Entrants: []Entrant{{User: 10}, {User: 11}, {User: 12}, {User: 13, Out: true}},
		Pairings: []Pairing{played(0, 3, 28), forfeit(1), forfeit(2), played(0, 1, 30), played(1, 2, 26), played(2, 0, 25)},
	}
	mt.Same(t, "the winner", finished.Winners()[0].User, 10)
}

// underWay returns a tournament of three, and its first game.
func underWay() (Tournament, match.Match) {
	t := mt.Must(New(match.Act{ID: 1, User: 10, Guild: 1, Channel: 1}, "", match.Terms{Start: mt.Must(mancala.Start(mancala.Kalah, 6, 4))}, mt.Now))
	t = mt.Must(mt.Must(mt.Must(t.Join(Entrant{User: 11})).Join(Entrant{User: 12})).Start(match.Act{User: 10}, mt.Now))
	t, m, _ := t.Begin(0, 2, mt.Now)
	return t, m
}

func TestATournamentInWhichNobodyMovedHasNoWinner(t *testing.T) {
	contest, m := underWay()
	for id := match.ID(3); ; id++ {
		m, _ = m.Outbox().ShownIn(5).Outbox().Shown(m.Display.Edition).Expire(m.Deadline)
		contest = contest.Ended(m, mt.Now)
		pairing, more := contest.Next()
		if !more {
			break
		}
		contest, m, _ = contest.Begin(pairing, id, mt.Now)
	}
	mt.Same(t, "stage", contest.Stage, Finished)
	mt.Same(t, "winners", len(contest.Winners()), 0)
}

func TestAStalledTournamentBlamesNoModerator(t *testing.T) {
	contest, m := underWay()
	contest, _ = contest.StalledBy(m, mt.Now.Add(stallsAfter))
	mt.Same(t, "ending", mt.Must(contest.CutShort(contest.Pairings[0])(m, mt.Now)).Ending, match.NotShown)
}

func TestAGameCutShortByLeavingIsAForfeit(t *testing.T) {
	contest, m := underWay()
	for pairing := range 2 { // the leaver's other game is over, so the one that has begun is all that they forfeit
		p := &contest.Pairings[pairing+1]
		p.Match, p.Done = 9, slices.Contains(p.Players[:], contest.Pairings[0].Players[0])
	}
	contest = mt.Must(contest.Leave(m.Mover(), mt.Now))
	contest = contest.Ended(mt.Must(contest.CutShort(contest.Pairings[0])(m, mt.Now)), mt.Now)
	top := contest.Table()[0]
	mt.Same(t, "the winner's points and seeds", []int{top.Points, top.Seeds}, []int{2, 0})
}
