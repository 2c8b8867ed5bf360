package commands

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/standings"
	"mancalabot/internal/words"
)

const monthPeriod = "month"

var (
	ladderOption = rulesChoice("Rank by one rule set (default: all rated games)")
	periodOption = &option{
		Type: discordgo.ApplicationCommandOptionString, Name: "period", Description: "Which table to show (default: the ratings)",
		Choices: []*choice{{Name: "Ratings, of all time", Value: "all"}, {Name: "This month's race", Value: monthPeriod}},
	}
)

var leaderboardCommand = subcommand{
	action:      action{name: "leaderboard", kind: Public},
	description: "Show this server's best players",
	inServer:    true,
	options:     []*option{ladderOption, periodOption}, handle: (*Handlers).leaderboard,
	buttons: []button{leaderboardButton{}, monthButton{}},
}

func (h *Handlers) leaderboard(ctx context.Context, req request) (Reply, error) {
	ladder := standings.Ladder(value(req, ladderOption, ""))
	if ladder.Validate() != nil {
		ladder = standings.Overall
	}
	if value(req, periodOption, "") == monthPeriod {
		return h.monthPage(ctx, Public, req.Guild, ladder, 0)
	}
	return h.leaderboardPage(ctx, Public, req.Guild, ladder, 0)
}

type leaderboardButton struct {
	Ladder standings.Ladder
	Page   int
}

func (leaderboardButton) action() action { return action{name: "top", kind: Update} }

func (b leaderboardButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.leaderboardPage(ctx, Update, req.Guild, b.Ladder, b.Page)
}

func (h *Handlers) leaderboardPage(ctx context.Context, kind Kind, guild match.GuildID, ladder standings.Ladder, page int) (Reply, error) {
	table, err := h.referee.Ladders.Table(ctx, guild, ladder, page*playersPerPage, playersPerPage+1)
	return Reply{Kind: kind, Message: leaderboardMessage(ladder, page, table)}, err
}

const playersPerPage = 10

var provisionalNote = fmt.Sprintf("? marks a provisional rating, of under %d games", standings.ProvisionalGames)

// leaderboardMessage shows one page of a ladder. A line beyond the page's last means that there is another.
func leaderboardMessage(ladder standings.Ladder, page int, table []standings.Row) Message {
	e := ladderEmbed(view.Dotted("Leaderboard", ladderTitle(ladder)), table[:min(len(table), playersPerPage)],
		whyEmpty(ladder, page, "Nobody is listed here. Play a rated game: `/mancala challenge`."))
	rows := pager(page, len(table) > playersPerPage, func(to int) button { return leaderboardButton{ladder, to} })
	return view.Embedded(e, append(rows, row(grey("This month", monthButton{ladder, 0})))...)
}

func whyEmpty(ladder standings.Ladder, page int, otherwise string) string {
	switch rules, ofRules := ladder.Rules(); {
	case ofRules && !rules.Rated():
		return "These rules favour the first player, so their games are never rated."
	case page > 0:
		return "Nobody is ranked this low."
	}
	return otherwise
}

func ladderEmbed(title string, table []standings.Row, ifEmpty string) *discordgo.MessageEmbed {
	if len(table) == 0 {
		return view.Embed("🏆 "+title, ifEmpty)
	}
	var placeWidth, tallyWidth int
	for _, p := range table {
		placeWidth, tallyWidth = max(placeWidth, len(strconv.Itoa(p.Rank))), max(tallyWidth, len(shortTally(p.Tally)))
	}
	var lines []string
	for i, p := range table {
		// The figures are code, which aligns them, and the name follows, where it cannot move them.
		figures, name := fmt.Sprintf("%-5s %-*s", points(p.Standing), tallyWidth, shortTally(p.Tally)), view.Person(p.User, p.Name)
		if p.Rank > 0 {
			lines = append(lines, fmt.Sprintf("`%*d. %s` %s", placeWidth, p.Rank, figures, view.Join(" ", medal(p.Rank), name)))
			continue
		}
		if i == 0 || table[i-1].Rank > 0 {
			lines = append(lines, "**Not ranked**")
		}
		lines = append(lines, view.Dotted(fmt.Sprintf("`%s` %s", figures, name), whyUnranked(p.Standing)))
	}
	e := view.Embed("🏆 "+title, lines...)
	e.Footer = &discordgo.MessageEmbedFooter{Text: view.Lines("Rank, rating, wins-losses-draws", provisionalNote,
		fmt.Sprintf("A rank takes %d rated games, and one in the last %d days", standings.PlacementGames, standings.IdleAfter/(24*time.Hour)))}
	return e
}

func whyUnranked(s standings.Standing) string {
	if s.Needs() > 0 {
		return fmt.Sprintf("needs %d more", s.Needs())
	}
	return "idle"
}

func medal(rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return ""
}

func ladderTitle(ladder standings.Ladder) string {
	if rules, ok := ladder.Rules(); ok {
		return words.Title(rules)
	}
	return "All rules"
}

func points(s standings.Standing) string {
	if s.Provisional() {
		return strconv.Itoa(s.Points()) + "?"
	}
	return strconv.Itoa(s.Points())
}

func shortTally(t standings.Tally) string { return fmt.Sprintf("%d-%d-%d", t.Wins, t.Losses, t.Draws) }
