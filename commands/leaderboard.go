package commands

import (
	"context"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/standings"
	"mancalabot/internal/words"
)

const monthPeriod = "month"

var (
	ladderOption = rulesChoice("option.ladder")
	periodOption = choiceOption("period", "option.period", choice{"all", "choice.all_time"}, choice{monthPeriod, "choice.month"})
)

var leaderboardCommand = subcommand{
	action:      action{name: "leaderboard", kind: Public},
	description: "command.leaderboard",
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
		return h.monthPage(ctx, Public, req, ladder, 0)
	}
	return h.leaderboardPage(ctx, Public, req, ladder, 0)
}

type leaderboardButton struct {
	Ladder standings.Ladder
	Page   int
}

func (leaderboardButton) action() action { return action{name: "top", kind: Update} }

func (b leaderboardButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.leaderboardPage(ctx, Update, req, b.Ladder, b.Page)
}

func (h *Handlers) leaderboardPage(ctx context.Context, kind Kind, req request, ladder standings.Ladder, page int) (Reply, error) {
	table, err := h.referee.Ladders.Table(ctx, req.Guild, ladder, page*playersPerPage, playersPerPage+1)
	return Reply{Kind: kind, Message: leaderboardMessage(h.shared(ctx, req, words.English), ladder, page, table)}, err
}

const playersPerPage = 10

// leaderboardMessage shows one page of a ladder. A line beyond the page's last means that there is another.
func leaderboardMessage(l view.Look, ladder standings.Ladder, page int, table []standings.Row) Message {
	title := view.Dotted(l.Text("leaderboard.title"), ladderTitle(l, ladder))
	e := ladderEmbed(l, title, table[:min(len(table), playersPerPage)], whyEmpty(ladder, page, "leaderboard.empty"))
	rows := pager(l, page, len(table) > playersPerPage, func(to int) button { return leaderboardButton{ladder, to} })
	return view.Embedded(e, append(rows, row(grey(l.Text("button.this_month"), monthButton{ladder, 0})))...)
}

func whyEmpty(ladder standings.Ladder, page int, otherwise words.Key) words.Key {
	switch rules, ofRules := ladder.Rules(); {
	case ofRules && !rules.Rated():
		return "leaderboard.never_rated"
	case page > 0:
		return "leaderboard.past_end"
	}
	return otherwise
}

// ladderEmbed gives each player two short lines, which fit a phone: their rating, and under it their results
// or, if they have no rank, the reason.
func ladderEmbed(l view.Look, title string, table []standings.Row, ifEmpty words.Key) *discordgo.MessageEmbed {
	if len(table) == 0 {
		return view.Embed("🏆 "+title, l.Text(ifEmpty))
	}
	l = view.Among(l, table, func(p standings.Row) (match.UserID, string) { return p.User, p.Name })
	var lines []string
	var provisional string
	for i, p := range table {
		line := l.Say("leaderboard.row", words.Args{Name: l.InTable(p.User, p.Name), Number: p.Points()})
		if p.Rank == 0 {
			if i == 0 || table[i-1].Rank > 0 {
				lines = append(lines, l.Text("leaderboard.unranked"))
			}
			lines = append(lines, line, view.Small(whyUnranked(l, p.Standing)))
			continue
		}
		lines = append(lines, rankMark(p.Rank)+" "+line, view.Small(ratedResults(l, p.Standing)))
		if p.Provisional() {
			provisional = provisionalNote(l)
		}
	}
	e := view.Embed("🏆 "+title, lines...)
	e.Footer = &discordgo.MessageEmbedFooter{Text: words.Sentences(l.Text("leaderboard.rating_note"), provisional)}
	return e
}

func whyUnranked(l view.Look, s standings.Standing) string {
	if s.Needs() > 0 {
		return l.Say("leaderboard.needs", words.Args{Count: s.Needs()})
	}
	return l.Say("leaderboard.idle", words.Args{Count: int(standings.IdleAfter / (24 * time.Hour))})
}

// rankMark is a medal, or else the rank as code, which Discord does not take for a numbered list.
func rankMark(rank int) string {
	if medals := []string{"🥇", "🥈", "🥉"}; rank <= len(medals) {
		return medals[rank-1]
	}
	return fmt.Sprintf("`%d.`", rank)
}

func ladderTitle(l view.Look, ladder standings.Ladder) string {
	if rules, ok := ladder.Rules(); ok {
		return l.Title(rules)
	}
	return l.Text("leaderboard.all_rules")
}

// ratedResults gives the results behind a rating, and says so if they are still few.
func ratedResults(l view.Look, s standings.Standing) string {
	if s.Provisional() {
		return view.Dotted(tally(l, s.Tally), l.Text("leaderboard.provisional"))
	}
	return tally(l, s.Tally)
}

func provisionalNote(l view.Look) string {
	return l.Say("leaderboard.provisional_note", words.Args{Count: standings.ProvisionalGames})
}

func tally(l view.Look, t standings.Tally) string {
	return view.Dotted(
		l.Say("leaderboard.wins", words.Args{Number: t.Wins}),
		l.Say("leaderboard.losses", words.Args{Number: t.Losses}),
		l.Say("leaderboard.draws", words.Args{Number: t.Draws}))
}
