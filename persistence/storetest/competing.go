package storetest

import (
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
	"mancalabot/persistence"
)

func standingsOrder(s store) {
	var want []match.UserID
	for i, standing := range []standings.Standing{
		{Tally: standings.Tally{Wins: 5}, Played: mt.Now.AddDate(0, 0, -59)},
		{Tally: standings.Tally{Wins: 4}, Played: mt.Now},
		{Tally: standings.Tally{Wins: 5}, Played: mt.Now.AddDate(0, 0, -60)},
		{Tally: standings.Tally{Wins: 4}, Played: mt.Now.AddDate(0, 0, -60)},
	} {
		p := mt.Rated(mt.Ann+match.UserID(i), float64(1500+i))
		standing.Rating = p.Ladders[standings.Overall].Rating
		p.Ladders[standings.Overall], want = standing, append(want, p.User)
		s.expect("commit", s.try(nil, p), nil)
	}
	for offset := range want {
		var got []match.UserID
		for _, p := range mt.Must(s.db.Standings(s.Context(), mt.Guild, standings.Overall, mt.Now, persistence.Page{Offset: offset, Limit: 2})) {
			got = append(got, p.User)
		}
		mt.Same(s, "a page", got, want[offset:min(offset+2, len(want))])
	}
	for i, value := range []float64{1500.49, 1500.5} {
		p := mt.Rated(mt.Ann+10+match.UserID(i), value)
		p.Ladders[standings.Overall] = standings.Standing{Rating: p.Ladders[standings.Overall].Rating, Tally: standings.Tally{Wins: 5}, Played: mt.Now}
		s.expect("commit", s.try(nil, p), nil)
	}
	for points, above := range map[int]int{1499: 3, 1500: 1, 1501: 0} {
		mt.Same(s, "the ranked above", mt.Must(s.db.RankedAbove(s.Context(), mt.Guild, standings.Overall, mt.Now, points)), above)
	}
}

func scores(s store) {
	ctx := s.Context()
	score := func(month monthly.Month, user, rival match.UserID, points int) monthly.Score {
		one, _ := monthly.Score{Guild: mt.Guild, Month: month, User: user}.Enter(rival, monthly.Earned{Match: 7, Ladder: "kalah", Points: points})
		s.expect("commit", s.commit(persistence.Records{Scores: []monthly.Score{one}}), nil)
		one.Revision++
		return one
	}
	ann, bob, later := score(202512, mt.Ann, mt.Bob, 1), score(202512, mt.Bob, mt.Cy, 2), score(202601, mt.Bob, mt.Cy, 1)
	mt.Same(s, "a score", mt.Must(s.db.Score(ctx, mt.Guild, 202512, mt.Ann)), ann)
	for ladder, want := range map[standings.Ladder][]monthly.Score{standings.Overall: {bob, ann}, "kalah": {bob, ann}, "oware": nil} {
		mt.Same(s, "the month", mt.Must(s.db.MonthRanking(ctx, mt.Guild, 202512, ladder, everything)), want)
	}
	mt.Same(s, "a user's", mt.Must(s.db.Scores(ctx, mt.Guild, mt.Bob)), []monthly.Score{later, bob})
	own, others, err := s.db.ScoresNaming(ctx, mt.Bob, 9)
	s.expect("naming", err, nil)
	mt.Same(s, "those that name a user", [][]monthly.Score{own, others}, [][]monthly.Score{{later, bob}, {ann}})
	mt.Same(s, "the residue", mt.Must(s.db.Residue(ctx, mt.Guild, 9)).Scores, []monthly.Score{ann, bob, later})
	var dumped []monthly.Score
	for r, err := range s.db.Check(ctx) {
		s.expect("check", err, nil)
		dumped = append(dumped, *r.Score)
	}
	mt.Same(s, "the dump", dumped, []monthly.Score{ann, bob, later})
}
