package commands

import (
	"context"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

const (
	statsTitle    = "📊 Mancala stats"
	awayStatsNote = "-# Games in private chats, and in servers that have not added me"
)

var playerOption = userOption("player", "Whose record to show (default: yours)")

var statsCommand = subcommand{
	action:      action{name: "stats", kind: Public},
	description: "Show a player's ratings, streaks and record against you",
	options:     []*option{playerOption}, handle: (*Handlers).stats,
}

func (h *Handlers) stats(ctx context.Context, req request) (Reply, error) {
	user, isBot := req.user(playerOption, req.User)
	if isBot {
		return private("Bots have no record. Name a person, or leave `player` out to see your own."), nil
	}
	player, versus, err := h.referee.Ladders.Stats(ctx, req.Act, user)
	if err != nil {
		return Reply{}, err
	}
	player.Name = req.name(user, player.Name)
	caller := standings.Player{User: req.User, Name: req.names[req.User]}
	if req.Place.Away() && user != req.User {
		e := view.Embed(statsTitle, view.Person(user, player.Name), awayStatsNote)
		headToHead(e, caller, versus)
		return Reply{Kind: Public, Message: view.Embedded(e)}, nil
	}
	places, err := h.referee.Ladders.Places(ctx, player)
	if err != nil {
		return Reply{}, err
	}
	titles, err := h.referee.Months.Titles(ctx, player)
	if err != nil {
		return Reply{}, err
	}
	days, best, err := h.referee.Puzzles.Streak(ctx, user)
	msg := statsMessage(player, caller, versus, places, titles)
	if best > 0 && !req.left(user) { // a streak is no record of this server's, so it leaves with its owner
		view.AddField(msg.Embeds[0], "Daily puzzle", fmt.Sprintf("Streak: **%s** now, %d at best", words.Count(days, "day"), best))
	}
	return Reply{Kind: Public, Message: msg}, err
}

func tally(t standings.Tally) string {
	return fmt.Sprintf("%d won, %d lost, %d drawn", t.Wins, t.Losses, t.Draws)
}

func latestTitles(titles []monthly.Month) string {
	const named = 6
	var months []string
	for _, month := range titles[:min(len(titles), named)] {
		months = append(months, month.String())
	}
	if len(titles) > named {
		months = append(months, "and earlier")
	}
	return view.Join(", ", months...)
}

// statsMessage shows a player's record, and the caller's results against them if the caller is someone else.
func statsMessage(p, caller standings.Player, versus standings.Tally, places map[standings.Ladder]int, titles []monthly.Month) Message {
	e := view.Embed(statsTitle, view.Person(p.User, p.Name))
	switch {
	case p.Guild == match.NoServer:
		e.Description = view.Lines(e.Description, awayStatsNote)
		view.AddField(e, "Games against people", tally(p.Tally))
	case p.Tally.Games() == 0:
		e.Description += " has no results against people in this server yet."
	default:
		view.AddField(e, "Games against people", tally(p.Tally),
			fmt.Sprintf("Winning streak: %d now, %d at best", p.Streak, p.BestStreak))
	}
	ladders := []standings.Ladder{standings.Overall}
	for _, rules := range mancala.AllRules() {
		ladders = append(ladders, standings.LadderOf(rules))
	}
	var ratings []string
	for _, ladder := range ladders {
		if s, ok := p.Ladders[ladder]; ok {
			line := fmt.Sprintf("%s: **%s** (%s)", ladderTitle(ladder), points(s), tally(s.Tally))
			if place, listed := places[ladder]; place > 0 {
				line = view.Dotted(line, fmt.Sprint("rank ", place))
			} else if listed {
				line = view.Dotted(line, "no rank: "+whyUnranked(s))
			}
			ratings = append(ratings, line)
			if s.Provisional() {
				e.Footer = &discordgo.MessageEmbedFooter{Text: provisionalNote}
			}
		}
	}
	if len(ratings) > 0 {
		view.AddField(e, "Ratings", ratings...)
	}
	if len(titles) > 0 {
		view.AddField(e, fmt.Sprint("Monthly titles: ", len(titles)), "👑 "+latestTitles(titles))
	}
	if p.BestLevel > 0 {
		view.AddField(e, "Against the computer", fmt.Sprintf("Highest level beaten: **%d** of %d", p.BestLevel, match.MaxLevel))
	}
	if caller.User != p.User {
		headToHead(e, caller, versus)
	}
	return view.Embedded(e)
}

func headToHead(e *discordgo.MessageEmbed, caller standings.Player, versus standings.Tally) {
	if name := view.Person(caller.User, caller.Name); versus.Games() == 0 {
		view.AddField(e, "Head to head", "No results against "+name+" yet.")
	} else {
		view.AddField(e, "Head to head", name+" against them: "+tally(versus))
	}
}
