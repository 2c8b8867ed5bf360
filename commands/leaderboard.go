package commands

import (
	"context"
	"fmt"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

var ladderOption = rulesChoice("Rank by one rule set (default: all rated games)")

var leaderboardCommand = subcommand{
	action:      action{name: "leaderboard", kind: Public},
	description: "Show this server's best players",
	options:     []*option{ladderOption}, handle: (*Handlers).leaderboard,
	buttons: []button{leaderboardButton{}},
}

func (h *Handlers) leaderboard(ctx context.Context, req request) (Reply, error) {
	ladder := match.Ladder(value(req, ladderOption, ""))
	if ladder.Validate() != nil {
		ladder = match.Overall
	}
	return h.leaderboardPage(ctx, Public, req.Guild, ladder, 0)
}

type leaderboardButton struct {
	Ladder match.Ladder
	Page   int
}

func (leaderboardButton) action() action { return action{name: "top", kind: Update} }

func (b leaderboardButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.leaderboardPage(ctx, Update, req.Guild, b.Ladder, b.Page)
}

func (h *Handlers) leaderboardPage(ctx context.Context, kind Kind, guild match.GuildID, ladder match.Ladder, page int) (Reply, error) {
	players, err := h.referee.Ladders.Ranking(ctx, guild, ladder, page*playersPerPage, playersPerPage+1)
	place := 1
	if err == nil && page > 0 && len(players) > 0 { // a tie may have begun on an earlier page
		place, err = h.referee.Ladders.Place(ctx, players[0], ladder)
	}
	return Reply{Kind: kind, Message: leaderboardMessage(ladder, page, place, players)}, err
}

const playersPerPage = 10

const provisionalNote = "? marks a provisional rating, which settles with more games"

// leaderboardMessage shows one page of a ladder, whose first player has the given place. Equal ratings share a place.
// A player beyond the page's last means that there is another.
func leaderboardMessage(ladder match.Ladder, page, place int, players []match.Player) Message {
	more := len(players) > playersPerPage
	players = players[:min(len(players), playersPerPage)]

	e := view.Embed("🏆 "+view.Dotted("Leaderboard", ladderTitle(ladder)), "Nobody is listed here. Play a rated game: `/mancala challenge`.")
	switch rules, ofRules := ladder.Rules(); {
	case ofRules && !rules.Rated():
		e.Description = "These rules favour the first player, so their games are never rated."
	case page > 0:
		e.Description = "Nobody is ranked this low."
	}
	first := page*playersPerPage + 1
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
			rankWidth, place, points(s), tallyWidth, shortTally(s.Tally), view.Join(" ", medal(place), view.Person(p.User, p.Name))))
	}
	if len(lines) > 0 {
		e.Description = view.Lines(lines...)
		e.Footer = &discordgo.MessageEmbedFooter{Text: "Rank, rating, wins-losses-draws\n" + provisionalNote}
	}
	return view.Embedded(e, pager(page, more, func(to int) button { return leaderboardButton{ladder, to} })...)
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
