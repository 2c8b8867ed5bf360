package standings_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
)

// regulars are the true ratings of a server's five regulars, best first.
var regulars = []float64{1900, 1700, 1500, 1300, 1100}

// season plays two games a day among the regulars for 13 weeks. Each week a visitor of any strength plays one to four
// games against them. It returns everyone, regulars first, and the day by which no regular was provisional.
func season(seed uint64) (players []standings.Player, settled int) {
	random, strength, won := rand.New(rand.NewPCG(seed, 0)), slices.Clone(regulars), mt.Setup{}.WonBy(mancala.A)
	players = make([]standings.Player, len(regulars))
	for day := range 91 {
		won.Changed = mt.Now.AddDate(0, 0, day-90)
		play := func(a, b int) {
			if random.Float64() > 1/(1+math.Pow(10, (strength[b]-strength[a])/400)) {
				a, b = b, a
			}
			_, after := standings.Settle(won, [2]standings.Player{players[a], players[b]})
			players[a], players[b] = after[0], after[1]
		}
		for range 2 {
			pair := random.Perm(len(regulars))
			play(pair[0], pair[1])
		}
		if day%7 == 0 {
			players, strength = append(players, standings.Player{}), append(strength, 1500+200*random.NormFloat64())
			for range 1 + random.IntN(4) {
				play(len(players)-1, random.IntN(len(regulars)))
			}
		}
		if slices.ContainsFunc(players[:len(regulars)], func(p standings.Player) bool { return p.Ladders[standings.Overall].Provisional() }) {
			settled = day + 2
		}
	}
	return players, settled
}

func TestTheBestRegularsTopTheLadder(t *testing.T) {
	const seasons = 200
	var fair, byRatingAlone, slowest int
	for seed := range uint64(seasons) {
		players, settled := season(seed)
		slowest = max(slowest, settled)
		standing := func(i int) standings.Standing { return players[i].Ladders[standings.Overall] }
		order := make([]int, len(players))
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(standing(b).Rating.Value, standing(a).Rating.Value) })
		if slices.Max(order[:3]) == 2 {
			byRatingAlone++
		}
		if ranked := slices.DeleteFunc(order, func(i int) bool { return !standing(i).Ranked(mt.Now) }); slices.Max(ranked[:3]) == 2 {
			fair++
		}
	}
	t.Logf("the best three led in %d of %d seasons, and by rating alone in %d; no regular was provisional after day %d", fair, seasons, byRatingAlone, slowest)
	if fair < seasons*95/100 || byRatingAlone > seasons/2 || slowest > 35 {
		t.Error("want 95%, under half by rating alone, and five weeks")
	}
}
