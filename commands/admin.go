package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/internal/words"
)

var (
	defaultRulesOption = rulesChoice("The rules of games that name none")
	defaultClockOption = clockChoice("The clock of challenges that name none")
	defaultStartOption = startChoice("The start of games that name none")
	stoppedOption      = userOption("player", "Whose game to end (leave out to end the tournament)")
	targetOption       = required(userOption("player", "Which player"))
)

var adminCommand = command{
	name: "mancala-admin", description: "Manage Mancala in this server", forManagers: true,
	subcommands: []subcommand{
		{
			action:      action{name: "defaults", kind: Private, offBoard: true},
			description: "See or set this server's default rules, clock and start",
			options:     []*option{defaultRulesOption, defaultClockOption, defaultStartOption}, handle: (*Handlers).defaults,
		},
		{
			action:      action{name: "end", kind: Private, offBoard: true},
			description: "End a player's game, or the tournament, in this channel with no result",
			options:     []*option{stoppedOption}, handle: (*Handlers).askStop, buttons: []button{stopButton{}, stopTournamentButton{}},
		},
		{
			action:      action{name: "unlist", kind: Private, offBoard: true},
			description: "Take a player off the leaderboard",
			options:     []*option{targetOption}, handle: (*Handlers).askUnlist, buttons: []button{unlistButton{}},
		},
		{
			action:      action{name: "relist", kind: Private, offBoard: true},
			description: "Put a player back on the leaderboard",
			options:     []*option{targetOption}, handle: (*Handlers).relist,
		},
		{
			action:      action{name: "reset", kind: Private, offBoard: true},
			description: "Empty the leaderboard and start all ratings afresh",
			handle:      (*Handlers).askReset, buttons: []button{resetButton{}},
		},
	},
}

func (h *Handlers) defaults(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Change(ctx, req.Guild, func(s *prefs.Server) {
		s.Rules, s.Clock = req.rules(defaultRulesOption, s.Rules), req.clock(defaultClockOption, s.Clock)
		s.Start = req.startKind(defaultStartOption, s.Start)
	})
	start := "They begin from the **standard** start."
	if server.Start == match.FairStart {
		start = "Classic and Kalah on the usual board begin from a **fair** start, and other games from the standard one."
	}
	return private(fmt.Sprintf("Games here default to **%s** rules, with **%s** for each move. %s",
		words.Title(server.Rules), view.ClockName(cmp.Or(server.Clock, match.DefaultClock)), start)), err
}

func (h *Handlers) askStop(ctx context.Context, req request) (Reply, error) {
	seat := req.Act
	if seat.User, _ = req.user(stoppedOption, match.Anyone); seat.User == match.Anyone {
		return h.askStopTournament(ctx, req)
	}
	m, err := h.referee.Games.Seated(ctx, seat)
	if errors.Is(err, match.ErrNoGame) || err == nil && m.Guild != req.Guild { // one begun by a user's install is not the server's
		return private("They have no game here. Use this command in the channel or thread of their game."), nil
	}
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: Private, Message: confirmStop(h.referee.Players.WithNames(ctx, m))}, nil
}

type stopButton struct{ Match match.ID }

func (stopButton) action() action { return action{name: "stop!", kind: Update} }

func (b stopButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if m, err := h.referee.Games.Act(ctx, req.Act, b.Match, match.Match.Stop); err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return updated("The game has ended with no result."), nil
}

func (h *Handlers) askUnlist(_ context.Context, req request) (Reply, error) {
	user, _ := req.user(targetOption, req.User)
	question := "Take " + view.Person(user, req.name(user, "")) + " off the leaderboard until they are relisted? They can still play."
	return Reply{Kind: Private, Message: confirm(question, "Yes, unlist", unlistButton{user})}, nil
}

type unlistButton struct{ User match.UserID }

func (unlistButton) action() action { return action{name: "unlist!", kind: Update, offBoard: true} }

func (b unlistButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if _, err := h.referee.Ladders.SetListed(ctx, req.Guild, b.User, false); err != nil {
		return Reply{}, err
	}
	return updated("They are off the leaderboard. `/mancala-admin relist` puts them back."), nil
}

func (h *Handlers) relist(ctx context.Context, req request) (Reply, error) {
	user, _ := req.user(targetOption, req.User)
	switch ranked, err := h.referee.Ladders.SetListed(ctx, req.Guild, user, true); {
	case err != nil:
		return Reply{}, err
	case !ranked:
		return private("They have no rating at present. Their next rated game will put them on the leaderboard."), nil
	}
	return private("They are on the leaderboard."), nil
}

func (h *Handlers) askReset(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	return Reply{Kind: Private, Message: confirmReset(server)}, err
}

type resetButton struct{ Season int }

func (resetButton) action() action { return action{name: "reset!", kind: Public, offBoard: true} }

// finalLines is as many as fit in an embed, whatever the names.
const finalLines = 20

func (b resetButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if server, err := h.referee.Servers.Get(ctx, req.Guild); err != nil || server.Season != b.Season {
		return Reply{}, cmp.Or(err, error(match.ErrAlreadyReset))
	}
	table, err := h.referee.Ladders.Table(ctx, req.Guild, standings.Overall, 0, finalLines)
	msg := view.Embedded(ladderEmbed("Final standings", table, "Nobody was listed."))
	msg.Content = "A moderator is resetting the leaderboard. Every rating starts afresh."
	return Reply{Kind: Public, Message: msg, Then: func(ctx context.Context) (Reply, error) {
		if err := h.referee.Ladders.Reset(ctx, req.Guild, b.Season); err != nil && !errors.Is(err, match.ErrAlreadyReset) {
			return private("I couldn't confirm the reset. If `/mancala leaderboard` still lists players, reset it again."), err
		}
		return private("The leaderboard is now empty."), nil
	}}, err
}

func confirmStop(m match.Match) Message {
	players := view.Names(m)
	return confirm(fmt.Sprintf("End %s between %s and %s with no result?", view.Link("the game", m), players[0], players[1]),
		"Yes, end it", stopButton{m.ID})
}

func confirmReset(s prefs.Server) Message {
	return confirm("Empty the leaderboard and start every rating in this server afresh? The final standings will be posted here. Past games and the monthly race are kept. This cannot be undone.",
		"Yes, reset", resetButton{s.Season})
}
