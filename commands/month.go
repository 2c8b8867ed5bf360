package commands

import (
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
	"mancalabot/internal/words"
)

type monthButton leaderboardButton

func (monthButton) action() action { return action{name: "month", kind: Update} }

func (b monthButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.monthPage(ctx, Update, req, b.Ladder, b.Page)
}

func (h *Handlers) monthPage(ctx context.Context, kind Kind, req request, ladder standings.Ladder, page int) (Reply, error) {
	race, err := h.referee.Months.Table(ctx, req.Guild, ladder, page*playersPerPage, playersPerPage+1)
	return Reply{Kind: kind, Message: monthMessage(h.shared(ctx, req, words.English), ladder, page, race)}, err
}

// monthMessage shows one page of the month. A racer beyond the page's last means that there is another.
func monthMessage(l view.Look, ladder standings.Ladder, page int, race monthly.Race) Message {
	named := slices.Clone(race.Racers)
	for _, title := range race.Titles {
		named = append(named, title.Champions...)
	}
	l = view.Among(l, named, func(r monthly.Racer) (match.UserID, string) { return r.User, r.Name })
	line := func(mark string, r monthly.Racer) string {
		return view.Dotted(mark+" "+l.InTable(r.User, r.Name), l.Points(r.Points))
	}
	var lines []string
	for _, r := range race.Racers[:min(len(race.Racers), playersPerPage)] {
		lines = append(lines, line(rankMark(r.Rank), r))
	}
	if len(lines) == 0 {
		lines = []string{l.Text(whyEmpty(ladder, page, "month.empty"))}
	}
	e := view.Embed("🏁 "+view.Dotted(l.Month(race.Month), ladderTitle(l, ladder)), lines...)
	if !race.Complete {
		view.AddField(e, l.Text("month.counting_title"), l.Text("month.counting"))
	}
	for _, title := range race.Titles {
		var lines []string
		for _, r := range title.Champions {
			lines = append(lines, line("👑", r))
		}
		heading := words.Key("month.champion")
		if len(lines) > 1 {
			heading = "month.champions"
		}
		if title.Others {
			lines = append(lines, l.Text("month.others"))
		}
		view.AddField(e, l.Say(heading, words.Args{Time: l.Month(title.Month)}), lines...)
	}
	e.Footer = &discordgo.MessageEmbedFooter{Text: l.Text("month.note")}
	rows := pager(l, page, len(race.Racers) > playersPerPage, func(to int) button { return monthButton{ladder, to} })
	return view.Embedded(e, append(rows, row(grey(l.Text("button.ratings"), leaderboardButton{ladder, 0})))...)
}
