package commands

import (
	"context"
	"errors"
	"slices"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

var opponentOption = userOption("opponent", "option.opponent")

const (
	errBotOpponent  match.Refusal = "refusal.bot_opponent"
	errOpponentLeft match.Refusal = "refusal.opponent_left"
	errTimedOut     match.Refusal = "refusal.opponent_timed_out"
)

// challengeMenu is the same command in the menu of a user.
const challengeMenu = "Challenge to Mancala"

var challengeCommand = subcommand{
	action:      action{name: "challenge", kind: Public},
	description: "command.challenge",
	options:     []*option{opponentOption, rulesOption, pitsOption, seedsOption, firstOption, clockOption, ratedOption, startOption}, handle: (*Handlers).challenge,
	buttons: []button{acceptButton{}, casualButton{}, declineButton{}, withdrawButton{}, rematchButton{}},
}

func (h *Handlers) challenge(ctx context.Context, req request) (Reply, error) {
	opponent, isBot := req.user(opponentOption, match.Anyone)
	if isBot {
		return Reply{}, errBotOpponent
	}
	if req.left(opponent) {
		return Reply{}, errOpponentLeft
	}
	if req.timedOut(opponent) {
		return Reply{}, errTimedOut
	}
	return h.create(ctx, req, match.Terms{Opponent: opponent, Casual: !value(req, ratedOption, true)})
}

// create makes a match, taking the rest of its terms from the options and the server's defaults.
func (h *Handlers) create(ctx context.Context, req request, terms match.Terms) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if err != nil {
		return Reply{}, err
	}
	terms.Start, err = req.start(server)
	if errors.Is(err, match.ErrBoardSize) {
		return private(req.reader.OnlyBoard(req.rules(rulesOption, server.Rules))), nil
	}
	if err != nil {
		return Reply{}, err
	}
	terms.Side, terms.AnySide = req.side()
	terms.Clock = req.clock(clockOption, server.Clock)
	m, err := h.referee.Challenges.Create(ctx, req.Act, terms)
	reply, err := h.show(ctx, Public, req, m, err)
	if reply.Match != nil && m.Has(match.Anyone) && server.Role != 0 {
		if role := h.referee.Servers.ClaimRolePing(ctx, req.Guild); role != 0 {
			reply.Message.PingRole, reply.Message.Content = role, words.Sentences(view.RoleMention(role), reply.Message.Content)
		}
	}
	return reply, err
}

type acceptButton struct{ Match match.ID }

func (acceptButton) action() action { return action{name: "accept", kind: Update} }

func (b acceptButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Challenges.Accept(ctx, req.Act, b.Match, false)
	return h.show(ctx, Update, req, m, err)
}

type casualButton struct{ Match match.ID }

func (casualButton) action() action { return action{name: "casual", kind: Update} }

func (b casualButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Challenges.Accept(ctx, req.Act, b.Match, true)
	return h.show(ctx, Update, req, m, err)
}

type declineButton struct{ Match match.ID }

func (declineButton) action() action { return action{name: "decline", kind: Update} }

func (b declineButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, b.Match, match.By(req.User, match.Match.Decline))
	return h.show(ctx, Update, req, m, err)
}

type withdrawButton struct{ Match match.ID }

func (withdrawButton) action() action { return action{name: "withdraw", kind: Update} }

func (b withdrawButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, b.Match, match.By(req.User, match.Match.Withdraw))
	return h.show(ctx, Update, req, m, err)
}

type rematchButton struct{ Match match.ID }

func (rematchButton) action() action { return action{name: "rematch", kind: Public} }

func (b rematchButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	m, err := h.referee.Challenges.Rematch(ctx, req.Act, b.Match)
	return h.show(ctx, Public, req, m, err)
}

// card shows a challenge that awaits an answer.
func card(l view.Look, m match.Match) Message {
	challenger, rules := l.Name(m, m.User(m.Challenger)), m.Position().Rules()
	invitation := l.Say("challenge.named", words.Args{Name: challenger, Other: view.Mention(m.Invited())})
	if m.Invited() == match.Anyone {
		invitation = l.Say("challenge.open", words.Args{Name: challenger})
	} else if m.Series.Games > 0 {
		invitation = view.Lines(l.Say("challenge.rematch", words.Args{Name: challenger, Other: view.Mention(m.Invited())}), l.Series(m))
	}
	first := l.Say("challenge.first", words.Args{Name: l.Name(m, m.User(mancala.A))})
	if m.User(mancala.A) == match.Anyone {
		first = l.Text("challenge.first_accepts")
	}

	answers := row(styled(discordgo.SuccessButton, l.Text("button.accept"), acceptButton{m.ID}))
	if m.Rated() {
		answers = append(answers, grey(l.Text("button.accept_unrated"), casualButton{m.ID}))
	}
	others := row(grey(l.Text("button.withdraw"), withdrawButton{m.ID}), grey(l.Text("button.rules"), rulesButton{rules}))
	if m.Invited() != match.Anyone {
		others = slices.Insert(others, 0, grey(l.Text("button.decline"), declineButton{m.ID}))
	}
	msg := view.Embedded(
		view.Embed(view.Dotted(l.Title(rules), l.Size(m.Game.Start())),
			l.Summary(rules)+"\n",
			l.StartNote(m.Game.Start()),
			"🔵 "+first,
			"⏳ "+l.Text(view.ClockKey(m.Clock)),
			"🏆 "+l.Stakes(m.Unrated, m.Level),
			"\n"+l.Say("challenge.expires", words.Args{Time: view.Relative(m.Deadline)}),
		),
		slices.Concat([]buttonRow{answers}, crowded(l, others))...,
	)
	if m.Newcomer {
		msg.Rows = append(msg.Rows, row(learnLink(l, rules)))
	}
	msg.Content, msg.Ping = invitation, m.Invited()
	return msg
}

// calledOff is what remains of a challenge that led to no game.
func calledOff(l view.Look, m match.Match) Message {
	switch challenger := l.Name(m, m.User(m.Challenger)); {
	case m.Has(match.Forgotten): // erasing one's data is not declining or withdrawing
		return view.Text(l.Text("challenge.called_off"))
	case m.Ending == match.Declined:
		return view.Text(l.Say("challenge.declined", words.Args{Name: l.Name(m, m.Invited()), Other: challenger}))
	case m.Ending == match.Lapsed:
		return view.Text(l.Say("challenge.expired", words.Args{Name: challenger}))
	default:
		return view.Text(l.Say("challenge.withdrawn", words.Args{Name: challenger}))
	}
}
