package view

import (
	"fmt"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

// LeaderboardPage is the number of players on a page.
const LeaderboardPage = 10

const provisionalNote = "? marks a provisional rating, which settles with more games"

// Leaderboard shows one page of a ladder, whose first player has the given place. Equal ratings share a place.
// A player beyond the page's last means that there is another.
func Leaderboard(ladder match.Ladder, page, place int, players []match.Player) Message {
	more := len(players) > LeaderboardPage
	players = players[:min(len(players), LeaderboardPage)]

	e := embed("🏆 "+dotted("Leaderboard", ladderTitle(ladder)), "Nobody is listed here. Play a rated game: `/mancala challenge`.")
	switch {
	case ladder == match.LadderOf(mancala.Avalanche):
		e.Description = "These rules favour the first player, so their games are never rated."
	case page > 0:
		e.Description = "Nobody is ranked this low."
	}
	first := page*LeaderboardPage + 1
	rankWidth, tallyWidth := len(strconv.Itoa(first+len(players)-1)), 0
	for _, p := range players {
		tallyWidth = max(tallyWidth, len(shortTally(p.Ladders[ladder].Tally)))
	}
	var lines []string
	for i, p := range players {
		// The figures are code, which aligns them, and the name comes last, where it cannot move them.
		s := p.Ladders[ladder]
		if i > 0 && s.Points() != players[i-1].Ladders[ladder].Points() {
			place = first + i
		}
		lines = append(lines, fmt.Sprintf("`%*d. %-5s %-*s` %s",
			rankWidth, place, points(s), tallyWidth, shortTally(s.Tally), join(" ", medal(place), person(p.User, p.Name))))
	}
	if len(lines) > 0 {
		e.Description = joinLines(lines...)
		e.Footer = &discordgo.MessageEmbedFooter{Text: "Rank, rating, wins-losses-draws\n" + provisionalNote}
	}
	return embedded(e, pager(button.ID{Verb: button.Leaderboard, Ladder: ladder, Page: page}, more)...)
}

func medal(rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return ""
}

func ladderTitle(ladder match.Ladder) string {
	if rules, ok := ladder.Rules(); ok {
		return words.Title(rules)
	}
	return "All rules"
}

func points(s match.Standing) string {
	if s.Rating.Provisional() {
		return strconv.Itoa(s.Points()) + "?"
	}
	return strconv.Itoa(s.Points())
}

func shortTally(t match.Tally) string { return fmt.Sprintf("%d-%d-%d", t.Wins, t.Losses, t.Draws) }

func tally(t match.Tally) string {
	return fmt.Sprintf("%d won, %d lost, %d drawn", t.Wins, t.Losses, t.Draws)
}

// Stats shows a player's record, and the caller's results against them if the caller is someone else.
func Stats(p, caller match.Player, versus match.Tally, places map[match.Ladder]int) Message {
	e := embed("📊 Mancala stats", person(p.User, p.Name))
	if p.Tally.Games() == 0 {
		e.Description += " has no results against people in this server yet."
	} else {
		addField(e, "Games against people", tally(p.Tally),
			fmt.Sprintf("Winning streak: %d now, %d at best", p.Streak, p.BestStreak))
	}
	ladders := []match.Ladder{match.Overall}
	for _, rules := range mancala.AllRules() {
		ladders = append(ladders, match.LadderOf(rules))
	}
	var ratings []string
	for _, ladder := range ladders {
		if s, ok := p.Ladders[ladder]; ok {
			line := fmt.Sprintf("%s: **%s** (%s)", ladderTitle(ladder), points(s), tally(s.Tally))
			if place, listed := places[ladder]; listed {
				line = dotted(line, fmt.Sprint("rank ", place))
			}
			ratings = append(ratings, line)
			if s.Rating.Provisional() {
				e.Footer = &discordgo.MessageEmbedFooter{Text: provisionalNote}
			}
		}
	}
	if len(ratings) > 0 {
		addField(e, "Ratings", ratings...)
	}
	if p.BestLevel > 0 {
		addField(e, "Against the computer", fmt.Sprintf("Highest level beaten: **%d** of %d", p.BestLevel, match.MaxLevel))
	}
	switch {
	case caller.User == p.User:
	case versus.Games() == 0:
		addField(e, "Head to head", "No results against "+person(caller.User, caller.Name)+" yet.")
	default:
		addField(e, "Head to head", person(caller.User, caller.Name)+" against them: "+tally(versus))
	}
	return embedded(e)
}
