package commands

import (
	"context"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
)

var (
	opponentOption = userOption("opponent", "Who to play (leave out to let anyone accept)")
	clockOption    = clockChoice("Time for each move (default: this server's, usually a day)")
	ratedOption    = boolOption("rated", "Whether the game counts for the leaderboard (default: yes)")
)

var challengeCommand = subcommand{
	name: "challenge", description: "Challenge a friend, or anyone in the channel",
	options: []*option{opponentOption, rulesOption, pitsOption, seedsOption, firstOption, clockOption, ratedOption},
	kind:    Public, handle: (*Handlers).challenge,
}

func (h *Handlers) challenge(ctx context.Context, req request) (Reply, error) {
	opponent, isBot := req.user(opponentOption, match.Anyone)
	if isBot {
		return private("Bots don't accept challenges. Name a person, or play me with `/mancala computer`."), nil
	}
	if req.left(opponent) {
		return private("They aren't in this server, so they couldn't answer. Name a member, or leave `opponent` out so that anyone may accept."), nil
	}
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if err != nil {
		return Reply{}, err
	}
	start, err := req.start(server.Rules)
	if err != nil {
		return noSuchBoard(err), nil
	}
	m, err := h.referee.Challenges.Create(ctx, req.Act, match.Terms{
		Opponent: opponent, Start: start, Side: req.side(), Clock: req.clock(clockOption, server.Clock), Casual: !value(req, ratedOption, true),
	})
	return h.show(ctx, Public, req, m, err)
}

func (h *Handlers) accept(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Challenges.Accept(ctx, req.Act, req.button.Match, req.button.Verb == button.AcceptCasual)
	return h.show(ctx, Update, req, m, err)
}

func (h *Handlers) decline(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, req.button.Match, match.By(req.User, match.Match.Decline))
	return h.show(ctx, Update, req, m, err)
}

func (h *Handlers) withdraw(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Games.Act(ctx, req.Act, req.button.Match, match.By(req.User, match.Match.Withdraw))
	return h.show(ctx, Update, req, m, err)
}

func (h *Handlers) rematch(ctx context.Context, req request) (Reply, error) {
	m, err := h.referee.Challenges.Rematch(ctx, req.Act, req.button.Match)
	return h.show(ctx, Public, req, m, err)
}
