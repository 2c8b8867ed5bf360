package commands

import (
	"fmt"
	"strings"
	"testing"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

func TestLeaderboardPagesListEveryoneOnceInColumns(t *testing.T) {
	var ladder []match.Player
	for i := range 110 {
		p := mt.Rated(mt.Ann+match.UserID(i), float64(1995-17*i))
		s := p.Ladders[match.Overall]
		s.Tally, s.Rating.Deviation = match.Tally{Wins: i * i, Losses: 110 - i, Draws: i % 3}, float64(50+i%2*250)
		p.Ladders[match.Overall] = s
		ladder = append(ladder, p)
	}
	const lastPage = 10
	for page := 0; page <= lastPage; page++ {
		first := page * playersPerPage
		msg := leaderboardMessage(match.Overall, page, first+1, ladder[first:min(first+playersPerPage+1, len(ladder))])
		sendable(t, msg)
		lines := strings.Split(msg.Embeds[0].Description, "\n")
		mt.Same(t, "lines", len(lines), playersPerPage)

		columns := map[[3]int]bool{}
		for i, line := range lines {
			n, figures := first+i, strings.Split(line, "`")[1]
			want := []string{fmt.Sprint(n+1, "."), fmt.Sprint(1995-17*n, strings.Repeat("?", n%2)), fmt.Sprintf("%d-%d-%d", n*n, 110-n, n%3)}
			mt.Same(t, "figures", strings.Fields(figures), want)
			mt.Same(t, "ends with the player", strings.HasSuffix(line, " "+view.Mention(ladder[n].User)), true)
			columns[[3]int{strings.Index(figures, "."), strings.LastIndex(figures, want[2]), len(figures)}] = true
		}
		if len(columns) != 1 {
			t.Errorf("crooked columns:\n%s", msg.Embeds[0].Description)
		}

		pager := buttonsOf(msg)
		mt.Same(t, "targets", []string{pager[0].CustomID, pager[1].CustomID}, []string{fmt.Sprint("top:all:", max(0, page-1)), fmt.Sprint("top:all:", page+1)})
		mt.Same(t, "disabled", []bool{pager[0].Disabled, pager[1].Disabled}, []bool{page == 0, page == lastPage})
	}
	mt.Same(t, "buttons on the only page", len(leaderboardMessage(match.Overall, 0, 1, ladder[:playersPerPage]).Rows), 0)
	mt.Same(t, "the way back from an empty page", buttonsOf(leaderboardMessage(match.Overall, 3, 1, nil))[0].Disabled, false)
}
