package commands

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
)

var (
	defaultRulesOption = rulesChoice("The rules of games that name none")
	defaultClockOption = clockChoice("The clock of challenges that name none")
	targetOption       = required(userOption("player", "Which player"))
)

var adminCommand = command{
	name: "mancala-admin", description: "Manage Mancala in this server", permissions: discordgo.PermissionManageServer,
	subcommands: []subcommand{
		{
			name: "defaults", description: "See or set this server's default rules and clock",
			options: []*option{defaultRulesOption, defaultClockOption}, handle: forAdmins((*Handlers).defaults),
		},
		{
			name: "end", description: "End a player's game in this channel with no result",
			options: []*option{targetOption}, handle: forAdmins((*Handlers).askStop),
		},
		{
			name: "unlist", description: "Take a player off the leaderboard",
			options: []*option{targetOption}, handle: forAdmins((*Handlers).askUnlist),
		},
		{
			name: "relist", description: "Put a player back on the leaderboard",
			options: []*option{targetOption}, handle: forAdmins((*Handlers).relist),
		},
		{name: "reset", description: "Empty the leaderboard and start all ratings afresh", handle: forAdmins((*Handlers).askReset)},
	},
}

// forAdmins checks the permission again, as a server can open a command to anyone and a button outlives a role.
func forAdmins(handle handler) handler {
	return func(h *Handlers, ctx context.Context, req request) (Reply, error) {
		if req.held&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) == 0 {
			return private("That takes the Manage Server permission. Ask someone who has it."), nil
		}
		return handle(h, ctx, req)
	}
}

func (h *Handlers) defaults(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Change(ctx, req.Guild, func(s *match.Server) {
		s.Rules, s.Clock = req.rules(defaultRulesOption, s.Rules), req.clock(defaultClockOption, s.Clock)
	})
	return Reply{Kind: Private, Message: view.Defaults(server)}, err
}

func (h *Handlers) askStop(ctx context.Context, req request) (Reply, error) {
	seat := req.Act
	seat.User, _ = req.user(targetOption, req.User)
	m, err := h.referee.Games.Seated(ctx, seat)
	if errors.Is(err, match.ErrNoGame) {
		return private("They have no game here. Use this command in the channel or thread of their game."), nil
	}
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: Private, Message: view.ConfirmStop(h.referee.Players.WithNames(ctx, m))}, nil
}

func (h *Handlers) stop(ctx context.Context, req request) (Reply, error) {
	if m, err := h.referee.Games.Act(ctx, req.Act, req.button.Match, match.Match.Stop); err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return updated("The game has ended with no result."), nil
}

func (h *Handlers) askUnlist(_ context.Context, req request) (Reply, error) {
	user, _ := req.user(targetOption, req.User)
	return Reply{Kind: Private, Message: view.ConfirmUnlist(user, req.name(user, ""))}, nil
}

func (h *Handlers) unlist(ctx context.Context, req request) (Reply, error) {
	if _, err := h.referee.Ladders.SetListed(ctx, req.Guild, req.button.User, false); err != nil {
		return h.refuse(ctx, req, match.Match{}, err)
	}
	return updated("They are off the leaderboard. `/mancala-admin relist` puts them back."), nil
}

func (h *Handlers) relist(ctx context.Context, req request) (Reply, error) {
	user, _ := req.user(targetOption, req.User)
	switch ranked, err := h.referee.Ladders.SetListed(ctx, req.Guild, user, true); {
	case err != nil:
		return h.refuse(ctx, req, match.Match{}, err)
	case !ranked:
		return private("They have no rating at present. Their next rated game will put them on the leaderboard."), nil
	}
	return private("They are on the leaderboard."), nil
}

func (h *Handlers) askReset(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	return Reply{Kind: Private, Message: view.ConfirmReset(server)}, err
}

func (h *Handlers) reset(ctx context.Context, req request) (Reply, error) {
	if err := h.referee.Ladders.Reset(ctx, req.Guild, req.button.Season); err != nil {
		return h.refuse(ctx, req, match.Match{}, err)
	}
	return updated("The leaderboard is empty, and every rating starts afresh."), nil
}
