package commands

import (
	"context"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

var (
	opponentOption = userOption("opponent", "Who to play (leave out to let anyone accept)")
	clockOption    = clockChoice("Time for each move (default: this server's, usually a day)")
	ratedOption    = boolOption("rated", "Whether the game counts for the leaderboard (default: yes)")
)

// challengeMenu is the same command in the menu of a user.
const challengeMenu = "Challenge to Mancala"

var challengeCommand = subcommand{
	action:      action{name: "challenge", kind: Public},
	description: "Challenge a friend, or anyone in the channel",
	options:     []*option{opponentOption, rulesOption, pitsOption, seedsOption, firstOption, clockOption, ratedOption, startOption}, handle: (*Handlers).challenge,
	buttons: []button{acceptButton{}, casualButton{}, declineButton{}, withdrawButton{}, rematchButton{}},
}

func (h *Handlers) challenge(ctx context.Context, req request) (Reply, error) {
	opponent, isBot := req.user(opponentOption, match.Anyone)
	if isBot {
		return private("Bots don't accept challenges. Name a person, or play me with `/mancala computer`."), nil
	}
	if req.left(opponent) {
		return private("They aren't in this server, so they couldn't answer. Name a member, or leave `opponent` out so that anyone may accept."), nil
	}
	return h.create(ctx, req, match.Terms{Opponent: opponent, Casual: !value(req, ratedOption, true)})
}

// create makes a match, taking the rest of its terms from the options and the server's defaults.
func (h *Handlers) create(ctx context.Context, req request, terms match.Terms) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if err != nil {
		return Reply{}, err
	}
	if terms.Start, err = req.start(server); err != nil {
		return Reply{}, err
	}
	terms.Side, terms.Clock = req.side(), req.clock(clockOption, server.Clock)
	m, err := h.referee.Challenges.Create(ctx, req.Act, terms)
	return h.show(ctx, Public, req, m, err)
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
func card(m match.Match) Message {
	challenger, rules := view.Name(m, m.User(m.Challenger)), m.Position().Rules()
	invitation := fmt.Sprintf("%s challenges %s to Mancala!", challenger, view.Mention(m.Invited()))
	if m.Invited() == match.Anyone {
		invitation = challenger + " is looking for a game of Mancala. Anyone may accept!"
	}
	first := view.Name(m, m.User(mancala.A))
	if m.User(mancala.A) == match.Anyone {
		first = "Whoever accepts"
	}

	answers := []discordgo.Button{styled(discordgo.SuccessButton, "Accept", acceptButton{m.ID})}
	if m.Rated() {
		answers = append(answers, grey("Accept unrated", casualButton{m.ID}))
	}
	msg := view.Embedded(
		view.Embed(view.Dotted(words.Title(rules), view.Size(m.Game.Start())),
			words.Summary(rules)+"\n",
			view.FairNote(m.Game.Start()),
			"🔵 "+first+" moves first",
			"⏳ "+view.ClockName(m.Clock)+" for each move",
			"🏆 "+view.Stakes(m),
			"\nThis challenge lapses "+view.Relative(m.Deadline)+".",
		),
		row(answers...),
		row(
			grey("Decline", declineButton{m.ID}),
			grey("Withdraw", withdrawButton{m.ID}),
			grey("Rules", rulesButton{rules}),
		),
	)
	msg.Content, msg.Ping = invitation, m.Invited()
	return msg
}

// calledOff is what remains of a challenge that led to no game.
func calledOff(m match.Match) Message {
	challenger := view.Name(m, m.User(m.Challenger))
	if m.Has(match.Forgotten) { // erasing one's data answers for neither side
		return view.Text("This challenge was called off.")
	}
	switch m.Ending {
	case match.Declined:
		return view.Text(fmt.Sprintf("%s declined a challenge from %s.", view.Name(m, m.Invited()), challenger))
	case match.Lapsed:
		return view.Text("A challenge from " + challenger + " lapsed unanswered.")
	default:
		return view.Text(challenger + " withdrew a challenge.")
	}
}
