package commands

import (
	"context"
	"fmt"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
)

type monthButton struct {
	Ladder standings.Ladder
	Page   int
}

func (monthButton) action() action { return action{name: "month", kind: Update} }

func (b monthButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.monthPage(ctx, Update, req.Guild, b.Ladder, b.Page)
}

func (h *Handlers) monthPage(ctx context.Context, kind Kind, guild match.GuildID, ladder standings.Ladder, page int) (Reply, error) {
	race, err := h.referee.Months.Table(ctx, guild, ladder, page*playersPerPage, playersPerPage+1)
	return Reply{Kind: kind, Message: monthMessage(ladder, page, race)}, err
}

// monthMessage shows one page of the month. A racer beyond the page's last means that there is another.
func monthMessage(ladder standings.Ladder, page int, race monthly.Race) Message {
	e := view.Embed("🏁 "+view.Dotted(race.Month.String(), ladderTitle(ladder)),
		whyEmpty(ladder, page, "Nobody has points this month. Win a rated game: `/mancala challenge`."))
	if racers := race.Racers[:min(len(race.Racers), playersPerPage)]; len(racers) > 0 {
		placeWidth, pointsWidth := len(strconv.Itoa(racers[len(racers)-1].Rank)), len(strconv.Itoa(racers[0].Points))
		var lines []string
		for _, r := range racers {
			lines = append(lines, fmt.Sprintf("`%*d. %*d pt` %s", placeWidth, r.Rank, pointsWidth, r.Points, view.Join(" ", medal(r.Rank), view.Person(r.User, r.Name))))
		}
		e.Description = view.Lines(lines...)
	}
	if !race.Complete {
		view.AddField(e, "Not final", "This server's earlier games are still being counted. Look again in a few minutes.")
	}
	for _, title := range race.Titles {
		var lines []string
		for _, r := range title.Champions {
			lines = append(lines, fmt.Sprintf("`%d pt` 👑 %s", r.Points, view.Person(r.User, r.Name)))
		}
		heading := "Champion of "
		if len(lines) > 1 {
			heading = "Champions of "
		}
		if title.Others {
			lines = append(lines, "and others")
		}
		view.AddField(e, heading+title.Month.String(), lines...)
	}
	e.Footer = &discordgo.MessageEmbedFooter{Text: "A rated win is 2 points and a draw 1. Your best three against each opponent count. Months go by UTC."}
	rows := pager(page, len(race.Racers) > playersPerPage, func(to int) button { return monthButton{ladder, to} })
	return view.Embedded(e, append(rows, row(grey("Ratings", leaderboardButton{ladder, 0})))...)
}
