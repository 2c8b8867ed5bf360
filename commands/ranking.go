package commands

import (
	"context"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var ladderOption = rulesChoice("Rank by one rule set (default: all rated games)")

var leaderboardCommand = subcommand{
	name: "leaderboard", description: "Show this server's best players",
	options: []*option{ladderOption},
	kind:    Public, handle: (*Handlers).leaderboard,
}

func (h *Handlers) leaderboard(ctx context.Context, req request) (Reply, error) {
	ladder := match.Ladder(value(req, ladderOption, ""))
	if ladder.Validate() != nil {
		ladder = match.Overall
	}
	return h.leaderboardPage(ctx, Public, req.Guild, ladder, 0)
}

func (h *Handlers) turnLeaderboard(ctx context.Context, req request) (Reply, error) {
	return h.leaderboardPage(ctx, Update, req.Guild, req.button.Ladder, req.button.Page)
}

func (h *Handlers) leaderboardPage(ctx context.Context, kind Kind, guild match.GuildID, ladder match.Ladder, page int) (Reply, error) {
	players, err := h.referee.Ladders.Ranking(ctx, guild, ladder, page*view.LeaderboardPage, view.LeaderboardPage+1)
	place := 1
	if err == nil && page > 0 && len(players) > 0 { // a tie may have begun on an earlier page
		place, err = h.referee.Ladders.Place(ctx, players[0], ladder)
	}
	return Reply{Kind: kind, Message: view.Leaderboard(ladder, page, place, players)}, err
}

var playerOption = userOption("player", "Whose record to show (default: yours)")

var statsCommand = subcommand{
	name: "stats", description: "Show a player's ratings, streaks and record against you",
	options: []*option{playerOption},
	kind:    Public, handle: (*Handlers).stats,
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
	places, err := h.referee.Ladders.Places(ctx, player)
	player.Name = req.name(user, player.Name)
	caller := match.Player{User: req.User, Name: req.names[req.User]}
	return Reply{Kind: Public, Message: view.Stats(player, caller, versus, places)}, err
}
