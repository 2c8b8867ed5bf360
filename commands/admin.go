package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/standings"
	"mancalabot/internal/words"
)

var (
	defaultRulesOption    = explainedRules("option.default_rules")
	defaultClockOption    = clockChoice("option.default_clock")
	defaultStartOption    = startChoice("option.default_start")
	defaultLanguageOption = languageChoice("option.default_language")
	roleOption            = &option{kind: discordgo.ApplicationCommandOptionRole, name: "role", description: "option.role"}
	stoppedOption         = userOption("player", "option.end_player")
	targetOption          = required(userOption("player", "option.player"))
)

var adminCommand = command{
	name: "mancala-admin", description: "command.admin", forManagers: true,
	subcommands: []subcommand{
		{
			action:      action{name: "defaults", kind: Private, offBoard: true},
			description: "command.defaults",
			options:     []*option{defaultRulesOption, defaultClockOption, defaultStartOption, defaultLanguageOption, roleOption}, handle: (*Handlers).defaults,
		},
		{
			action:      action{name: "end", kind: Private, offBoard: true},
			description: "command.end",
			options:     []*option{stoppedOption}, handle: (*Handlers).askStop, buttons: []button{askStopButton{}, stopButton{}, stopTournamentButton{}},
		},
		{
			action:      action{name: "unlist", kind: Private, offBoard: true},
			description: "command.unlist",
			options:     []*option{targetOption}, handle: (*Handlers).askUnlist, buttons: []button{unlistButton{}},
		},
		{
			action:      action{name: "relist", kind: Private, offBoard: true},
			description: "command.relist",
			options:     []*option{targetOption}, handle: (*Handlers).relist,
		},
		{
			action:      action{name: "reset", kind: Private, offBoard: true},
			description: "command.reset",
			handle:      (*Handlers).askReset, buttons: []button{resetButton{}, keepRatingsButton{}},
		},
		checkCommand,
	},
}

func (h *Handlers) defaults(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Change(ctx, req.Guild, func(s *prefs.Server) {
		s.Rules, s.Clock = req.rules(defaultRulesOption, s.Rules), req.clock(defaultClockOption, s.Clock)
		s.Start, s.Language = req.startKind(defaultStartOption, s.Start), req.chosenLocale(defaultLanguageOption, s.Language)
		if s.Role.Set(value(req, roleOption, "")) == nil && uint64(s.Role) == uint64(req.Guild) { // that is the id of @everyone
			s.Role = 0
		}
	})
	l := req.reader
	var start words.Key
	switch server.Start {
	case match.FairStart:
		start = "admin.start_fair"
	case match.RandomStart:
		start = "admin.start_random"
	default:
		start = "admin.start_standard"
	}
	language := l.Text("admin.language_automatic")
	if server.Language != "" {
		language = l.Say("admin.language", words.Args{Text: server.Language.Language().Name()})
	}
	return private(view.Lines(
		l.Text("admin.defaults"),
		l.Say("admin.rules", words.Args{Rules: l.Title(server.Rules)}),
		l.Say("admin.clock", words.Args{Text: l.Text(view.ClockKey(cmp.Or(server.Clock, match.DefaultClock)))}),
		l.Text(start),
		language,
		roleLines(req, server.Role),
	)), err
}

// roleLines says which role is pinged for open challenges, and warns if it has just been set and Discord will not ping it.
func roleLines(req request, id match.RoleID) string {
	if id == 0 {
		return req.reader.Text("admin.no_role")
	}
	line := req.reader.Say("admin.role", words.Args{Name: view.RoleMention(id), Count: int(prefs.RolePause.Minutes())})
	if role := req.roles[id.String()]; role != nil && !role.Mentionable && req.lacks(discordgo.PermissionMentionEveryone) {
		return view.Lines(line, "⚠️ "+req.reader.Text("admin.role_silent"))
	}
	return line
}

func (h *Handlers) askStop(ctx context.Context, req request) (Reply, error) {
	seat := req.Act
	seat.User, _ = req.user(stoppedOption, match.Anyone)
	if seat.User == match.Anyone {
		return h.askStopTournament(ctx, req)
	}
	games, err := h.referee.Games.InChannel(ctx, seat)
	games = slices.DeleteFunc(games, func(m match.Match) bool { return m.Guild != req.Guild }) // one begun by a user's install is not the server's
	switch len(games) {
	case 0:
		return private(req.reader.Text("refusal.their_no_game")), err
	case 1:
		return Reply{Kind: Private, Message: confirmStop(req.reader, h.referee.Players.WithNames(ctx, games[0]))}, err
	}
	return h.askWhich(ctx, req, seat.User, games, func(_ request, m match.Match) button { return askStopButton{m.ID} }), err
}

type askStopButton struct{ Match match.ID }

func (askStopButton) action() action { return action{name: "stop", kind: Update} }

func (b askStopButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Get(ctx, b.Match)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: Update, Message: confirmStop(req.reader, h.referee.Players.WithNames(ctx, m))}, nil
}

type stopButton struct{ Match match.ID }

func (stopButton) action() action { return action{name: "stop!", kind: Update} }

func (b stopButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if m, err := h.referee.Games.Act(ctx, req.Act, b.Match, match.Match.Stop); err != nil {
		return h.refuse(ctx, req, m, err)
	}
	return updated(req.reader.Text("admin.ended")), nil
}

func (h *Handlers) askUnlist(_ context.Context, req request) (Reply, error) {
	user, _ := req.user(targetOption, req.User)
	question := req.reader.Say("admin.ask_unlist", words.Args{Name: req.reader.Person(user, req.name(user, ""))})
	return Reply{Kind: Private, Message: confirm(req.reader, question, "button.yes_unlist", unlistButton{user})}, nil
}

type unlistButton struct{ User match.UserID }

func (unlistButton) action() action { return action{name: "unlist!", kind: Update, offBoard: true} }

func (b unlistButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if _, err := h.referee.Ladders.SetListed(ctx, req.Guild, b.User, false); err != nil {
		return Reply{}, err
	}
	return updated(req.reader.Text("admin.unlisted")), nil
}

func (h *Handlers) relist(ctx context.Context, req request) (Reply, error) {
	user, _ := req.user(targetOption, req.User)
	switch ranked, err := h.referee.Ladders.SetListed(ctx, req.Guild, user, true); {
	case err != nil:
		return Reply{}, err
	case !ranked:
		return private(req.reader.Text("admin.relisted_unrated")), nil
	}
	return private(req.reader.Text("admin.relisted")), nil
}

func (h *Handlers) askReset(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	return Reply{Kind: Private, Message: confirmReset(req.reader, server)}, err
}

type resetButton struct{ Season int }

func (resetButton) action() action { return action{name: "reset!", kind: Public, offBoard: true} }

// finalLines is how many players the final standings list: as many as fit in an embed, whatever their names.
const finalLines = 20

func (b resetButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if server, err := h.referee.Servers.Get(ctx, req.Guild); err != nil || server.Season != b.Season {
		return Reply{}, cmp.Or(err, error(match.ErrAlreadyReset))
	}
	table, err := h.referee.Ladders.Table(ctx, req.Guild, standings.Overall, 0, finalLines)
	l := h.shared(ctx, req, words.English)
	msg := view.Embedded(ladderEmbed(l, l.Text("leaderboard.final"), table, "leaderboard.was_empty"))
	msg.Content = l.Text("admin.resetting")
	return Reply{Kind: Public, Message: msg, Then: func(ctx context.Context) (Reply, error) {
		if err := h.referee.Ladders.Reset(ctx, req.Guild, b.Season); err != nil && !errors.Is(err, match.ErrAlreadyReset) {
			return private(req.reader.Text("admin.reset_unsure")), err
		}
		return private(req.reader.Text("admin.reset")), nil
	}}, err
}

func confirmStop(l view.Look, m match.Match) Message {
	players := l.Names(m)
	question := l.Say("admin.ask_end", words.Args{Link: view.Link(m.Link()), Name: players[0], Other: players[1]})
	return confirm(l, question, "button.yes_end", stopButton{m.ID})
}

func confirmReset(l view.Look, s prefs.Server) Message {
	msg := confirm(l, l.Text("admin.ask_reset"), "button.yes_reset", resetButton{s.Season})
	msg.Rows[0][1].CustomID = buttonID(keepRatingsButton{s.Season})
	return msg
}

// keepRatingsButton is Cancel for a reset. The question stays after Yes, so it can still be pressed when it is too late.
type keepRatingsButton struct{ Season int }

func (keepRatingsButton) action() action { return action{name: "reset-cancel", kind: Update} }

func (b keepRatingsButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if server.Season != b.Season {
		return updated(req.reader.Text("admin.reset_already")), err
	}
	return updated(req.reader.Text("confirm.cancelled")), err
}
