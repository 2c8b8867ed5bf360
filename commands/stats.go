package commands

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/monthly"
	"mancalabot/internal/standings"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

var playerOption = userOption("player", "option.stats_player")

const errBotsStats match.Refusal = "refusal.bots_stats"

var statsCommand = subcommand{
	action:      action{name: "stats", kind: Public},
	description: "command.stats",
	options:     []*option{playerOption}, handle: (*Handlers).stats,
}

func (h *Handlers) stats(ctx context.Context, req request) (Reply, error) {
	user, isBot := req.user(playerOption, req.User)
	if isBot {
		return Reply{}, errBotsStats
	}
	player, versus, err := h.referee.Ladders.Stats(ctx, req.Act, user)
	if err != nil {
		return Reply{}, err
	}
	player.Name = req.name(user, player.Name)
	caller := standings.Player{User: req.User, Name: req.names[req.User]}
	l := view.Among(h.shared(ctx, req, words.English), []standings.Player{player, caller}, func(p standings.Player) (match.UserID, string) { return p.User, p.Name })
	if req.Place.Away() && user != req.User {
		e := statsEmbed(l, player)
		headToHead(l, e, caller, versus)
		return Reply{Kind: Public, Message: view.Embedded(e)}, nil
	}
	ranks, err := h.referee.Ladders.Places(ctx, player)
	if err != nil {
		return Reply{}, err
	}
	titles, err := h.referee.Months.Titles(ctx, player)
	if err != nil {
		return Reply{}, err
	}
	days, best, err := h.referee.Puzzles.Streak(ctx, user)
	msg := statsMessage(l, player, caller, versus, ranks, titles)
	if best > 0 && !req.left(user) { // a streak belongs to the person, so a server that they have left does not see it
		view.AddField(msg.Embeds[0], l.Text("stats.puzzle"), l.Say("stats.puzzle_streak", words.Args{Number: days, Total: best}))
	}
	return Reply{Kind: Public, Message: msg}, err
}

func latestTitles(l view.Look, titles []monthly.Month) string {
	const named = 6
	var months []string
	for _, month := range titles[:min(len(titles), named)] {
		months = append(months, l.Month(month))
	}
	if len(titles) > named {
		months = append(months, "…")
	}
	return view.Join(", ", months...)
}

// statsEmbed is the heading of a player's record.
func statsEmbed(l view.Look, p standings.Player) *discordgo.MessageEmbed {
	e := view.Embed("📊 "+l.Text("stats.title"), l.Person(p.User, p.Name))
	if p.Guild == match.NoServer {
		e.Description = view.Lines(e.Description, view.Small(l.Text("stats.away")))
	}
	return e
}

// statsMessage shows a player's record, and the caller's results against them if the caller is someone else.
func statsMessage(l view.Look, p, caller standings.Player, versus standings.Tally, ranks map[standings.Ladder]int, titles []monthly.Month) Message {
	e := statsEmbed(l, p)
	switch {
	case p.Guild == match.NoServer:
		view.AddField(e, l.Text("stats.people"), tally(l, p.Tally))
	case p.Tally.Games() == 0:
		e.Description = l.Say("stats.no_results", words.Args{Name: l.Person(p.User, p.Name)})
	default:
		view.AddField(e, l.Text("stats.people"), tally(l, p.Tally), l.Say("stats.winning_streak", words.Args{Number: p.Streak, Total: p.BestStreak}))
	}
	addRatings(l, e, p, ranks)
	if len(titles) > 0 {
		view.AddField(e, l.Say("stats.titles", words.Args{Number: len(titles)}), "👑 "+latestTitles(l, titles))
	}
	if p.BestLevel > 0 {
		view.AddField(e, l.Text("stats.computer"), l.Say("stats.best_level", words.Args{Level: p.BestLevel, Total: match.MaxLevel}))
	}
	if caller.User != p.User {
		headToHead(l, e, caller, versus)
	}
	return view.Embedded(e)
}

// addRatings gives each ladder that the player has played on a field of its own.
func addRatings(l view.Look, e *discordgo.MessageEmbed, p standings.Player, ranks map[standings.Ladder]int) {
	ladders := []standings.Ladder{standings.Overall}
	for _, rules := range mancala.AllRules() {
		ladders = append(ladders, standings.LadderOf(rules))
	}
	for _, ladder := range ladders {
		s, played := p.Ladders[ladder]
		if !played {
			continue
		}
		line := l.Say("stats.rating", words.Args{Number: s.Points()})
		if rank, listed := ranks[ladder]; rank > 0 {
			line = view.Dotted(line, l.Say("stats.rank", words.Args{Number: rank}))
		} else if listed {
			line = view.Dotted(line, whyUnranked(l, s))
		}
		view.AddField(e, ladderTitle(l, ladder), line, ratedResults(l, s))
		if s.Provisional() {
			e.Footer = &discordgo.MessageEmbedFooter{Text: provisionalNote(l)}
		}
	}
}

func headToHead(l view.Look, e *discordgo.MessageEmbed, caller standings.Player, versus standings.Tally) {
	name := l.Person(caller.User, caller.Name)
	text := l.Say("stats.never_met", words.Args{Name: name})
	if versus.Games() > 0 {
		text = view.Lines(l.Say("stats.versus", words.Args{Name: name}), tally(l, versus))
	}
	view.AddField(e, l.Text("stats.head_to_head"), text)
}
