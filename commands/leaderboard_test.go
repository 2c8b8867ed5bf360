package commands

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
)

func TestLeaderboardPagesListEveryoneOnceWithTheirResults(t *testing.T) {
	var ladder []standings.Row
	for i := range 110 {
		s := standings.Standing{Tally: standings.Tally{Wins: i * i, Losses: 110 - i, Draws: i % 3}}
		s.Rating.Value = float64(1995 - 17*i)
		if i%2 == 1 {
			s.Tally = standings.Tally{Wins: 5, Losses: i % 5}
		}
		ladder = append(ladder, standings.Row{User: mt.Ann + match.UserID(i), Rank: i + 1, Standing: s})
	}
	const lastPage = 10
	for page := 0; page <= lastPage; page++ {
		first := page * playersPerPage
		msg := leaderboardMessage(english, standings.Overall, page, ladder[first:min(first+playersPerPage+1, len(ladder))])
		sendable(t, msg)
		lines := strings.Split(msg.Embeds[0].Description, "\n")
		mt.Same(t, "lines", len(lines), 2*playersPerPage)
		for i, p := range ladder[first : first+playersPerPage] {
			mt.Same(t, "rating", lines[2*i], fmt.Sprintf("%s %s · rating **%d**", rankMark(first+i+1), view.Mention(p.User), 1995-17*(first+i)))
			mt.Same(t, "results", lines[2*i+1],
				fmt.Sprintf("-# Won %d · Lost %d · Drawn %d%s", p.Tally.Wins, p.Tally.Losses, p.Tally.Draws, strings.Repeat(" · early rating", i%2)))
		}

		pager := buttonsOf(msg)
		mt.Same(t, "targets", []string{pager[0].CustomID, pager[1].CustomID}, []string{fmt.Sprint("top:all:", max(0, page-1)), fmt.Sprint("top:all:", page+1)})
		mt.Same(t, "disabled", []bool{pager[0].Disabled, pager[1].Disabled}, []bool{page == 0, page == lastPage})
	}
	mt.Same(t, "buttons on the only page", len(buttonsOf(leaderboardMessage(english, standings.Overall, 0, ladder[:playersPerPage]))), 1)
	mt.Same(t, "the way back from an empty page", buttonsOf(leaderboardMessage(english, standings.Overall, 3, nil))[0].Disabled, false)
}

func TestTheFullestTablesCanBeSent(t *testing.T) {
	name := strings.Repeat("*", 32)
	var table []standings.Row
	for range finalLines {
		table = append(table, standings.Row{User: mt.Ann, Name: name, Rank: 1, Standing: standings.Standing{Tally: standings.Tally{Wins: 9999, Losses: 9999, Draws: 999}}})
	}
	sendable(t, view.Embedded(ladderEmbed(english, "Final standings", table, "")))
	racers := slices.Repeat([]monthly.Racer{{User: mt.Ann, Name: name, Rank: 1, Points: 100}}, playersPerPage+1)
	titles := slices.Repeat([]monthly.Title{{Month: 202609, Champions: racers[:3], Others: true}}, 6)
	text := sendable(t, monthMessage(english, standings.Overall, 1, monthly.Race{Month: 202610, Racers: racers, Titles: titles}))
	mt.Same(t, "champions", strings.Count(text, "👑"), 18)
	mt.Same(t, "says that counting goes on", strings.Contains(text, "still being counted"), true)
}
