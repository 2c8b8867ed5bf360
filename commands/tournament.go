package commands

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
)

var tournamentCommand = subcommand{
	action:      action{name: "tournament", kind: Public, offBoard: true},
	description: "Open a round robin for 3 to 8 players in this channel",
	inServer:    true,
	options:     []*option{rulesOption, clockOption, startOption, ratedOption}, handle: (*Handlers).openTournament,
	buttons: []button{joinButton{}, leaveButton{}, forfeitButton{}, startButton{}, callOffButton{}},
}

func (h *Handlers) openTournament(ctx context.Context, req request) (Reply, error) {
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if err != nil {
		return Reply{}, err
	}
	terms := match.Terms{Clock: req.clock(clockOption, server.Clock), Casual: !value(req, ratedOption, true)}
	if terms.Start, err = req.start(server); err != nil {
		return Reply{}, err
	}
	t, err := h.referee.Tournaments.Open(ctx, req.Act, req.names[req.User], terms)
	if errors.Is(err, tournament.ErrOneAtATime) {
		return private(view.Lines(err.Error(), "-# If "+cardLink("its card", t)+" was deleted, I am posting it again.")), nil
	}
	return h.showCard(ctx, Public, t, err)
}

func (h *Handlers) showCard(ctx context.Context, kind Kind, t tournament.Tournament, err error) (Reply, error) {
	if err != nil {
		return Reply{}, err
	}
	return Reply{Kind: kind, Message: TournamentCard(h.referee.Tournaments.WithPlayers(ctx, t)), Tournament: &t}, nil
}

// pressCard takes a step from one of the card's buttons.
func (h *Handlers) pressCard(ctx context.Context, req request, id match.ID, take tournament.Step) (Reply, error) {
	t, err := h.referee.Tournaments.Act(ctx, req.Act, id, take)
	return h.showCard(ctx, Update, t, err)
}

type joinButton struct{ Tournament match.ID }

func (joinButton) action() action { return action{name: "join", kind: Update, offBoard: true} }

func (b joinButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.pressCard(ctx, req, b.Tournament, func(t tournament.Tournament, _ time.Time) (tournament.Tournament, error) {
		return t.Join(req.User, req.names[req.User])
	})
}

type leaveButton struct{ Tournament match.ID }

func (leaveButton) action() action { return action{name: "leave", kind: Update, offBoard: true} }

// press asks first once leaving would forfeit games.
func (b leaveButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	reply, err := h.pressCard(ctx, req, b.Tournament, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		left, err := t.Leave(req.User, now)
		if err == nil && t.Stage == tournament.Running {
			err = tournament.ErrStarted
		}
		return left, err
	})
	if errors.Is(err, tournament.ErrStarted) {
		return Reply{Kind: Private, Message: confirm("Leave the tournament? You resign any game of it that you are playing, and forfeit the rest.",
			"Yes, leave", forfeitButton(b))}, nil
	}
	return reply, err
}

type forfeitButton struct{ Tournament match.ID }

func (forfeitButton) action() action { return action{name: "leave!", kind: Update, offBoard: true} }

func (b forfeitButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	_, err := h.referee.Tournaments.Act(ctx, req.Act, b.Tournament, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		return t.Leave(req.User, now)
	})
	return updated("You have left the tournament."), err
}

type startButton struct{ Tournament match.ID }

func (startButton) action() action { return action{name: "start", kind: Update, offBoard: true} }

func (b startButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.pressCard(ctx, req, b.Tournament, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		return t.Start(req.Act, now)
	})
}

type callOffButton struct{ Tournament match.ID }

func (callOffButton) action() action { return action{name: "call-off", kind: Update, offBoard: true} }

func (b callOffButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.pressCard(ctx, req, b.Tournament, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		return t.Cancel(req.User, now)
	})
}

func (h *Handlers) askStopTournament(ctx context.Context, req request) (Reply, error) {
	t, err := h.referee.Tournaments.Live(ctx, req.Act)
	question := "End " + cardLink("this channel's tournament", t) + " and its unfinished games with no result? Finished games keep theirs."
	return Reply{Kind: Private, Message: confirm(question, "Yes, end it", stopTournamentButton{t.ID})}, err
}

type stopTournamentButton struct{ Tournament match.ID }

func (stopTournamentButton) action() action {
	return action{name: "stop-tournament!", kind: Update, offBoard: true}
}

func (b stopTournamentButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	_, err := h.referee.Tournaments.Act(ctx, req.Act, b.Tournament, tournament.Tournament.Stop)
	return updated("The tournament has ended with no result."), err
}

func cardLink(text string, t tournament.Tournament) string {
	return view.Link(text, match.Match{Guild: t.Guild, Channel: t.Channel, Display: match.Display{Message: t.Card.Message}})
}

// TournamentCard returns the one message that stands for a tournament: who has joined, then its table.
// It is plain content, which needs no permission to embed links.
func TournamentCard(t tournament.Tournament) Message {
	leave := grey("Leave", leaveButton{t.ID})
	rules := grey("Rules", rulesButton{t.Game.Start().Rules()})
	switch {
	case t.Stage == tournament.Open:
		return Message{Content: invitation(t), Rows: []buttonRow{
			row(styled(discordgo.SuccessButton, "Join", joinButton{t.ID}), leave, rules),
			row(styled(discordgo.PrimaryButton, "Start", startButton{t.ID}), grey("Cancel", callOffButton{t.ID})),
		}}
	case t.Stage == tournament.Running:
		return Message{Rows: []buttonRow{row(leave, rules)}, Content: view.Lines(
			fmt.Sprintf("🏆 **Tournament** · %d of %d done", t.Played(), len(t.Pairings)), view.CrossTable(t), "-# "+tournamentTerms(t),
			"-# I post each game when both players are free here. `/mancala board` finds yours.")}
	case len(t.Pairings) == 0:
		return view.Text(tournamentVerdict(t, 0))
	}
	return view.Text(view.Lines(tournamentVerdict(t, 0), view.CrossTable(t), "-# "+tournamentTerms(t)))
}

// Announcement returns the message that tells the channel how a tournament ended. It pings a sole winner.
func Announcement(t tournament.Tournament) (msg Message) {
	if winners := t.Winners(); len(winners) == 1 && match.IsPerson(winners[0].User) && !winners[0].Quiet {
		msg.Ping = winners[0].User
	}
	msg.Content = view.Lines(tournamentVerdict(t, msg.Ping), view.CrossTable(t))
	return msg
}

func invitation(t tournament.Tournament) string {
	var names []string
	for _, e := range t.Entrants {
		names = append(names, "- "+view.Entrant(e))
	}
	return view.Lines(
		"🏆 **Mancala tournament:** everyone plays everyone once, at their own pace.",
		tournamentTerms(t),
		fmt.Sprintf("\n**%d of %d places taken**", len(t.Entrants), tournament.MaxPlayers), view.Lines(names...),
		fmt.Sprintf("\n%s can start it with %d or more.", view.Entrant(t.Entrants[0]), tournament.MinPlayers),
		"-# A win is 2 points and a draw 1. This card lapses "+view.Relative(t.LapsesAt())+".")
}

func tournamentTerms(t tournament.Tournament) string {
	var fair string
	if match.KindOf(t.Game.Start()) == match.FairStart {
		fair = "One fair start for every game"
	}
	return view.Dotted(words.Title(t.Game.Start().Rules()), fair, view.ClockName(t.Clock)+" for each move", view.Stakes(match.Match{Unrated: t.Terms().Unrated()}))
}

func tournamentVerdict(t tournament.Tournament, pinged match.UserID) string {
	switch t.Stage {
	case tournament.Cancelled:
		return "This tournament was cancelled."
	case tournament.Lapsed:
		return "This tournament lapsed, as nobody started it."
	case tournament.Stopped:
		return "**No result:** a moderator ended the tournament."
	case tournament.Stalled:
		return "**No result:** the tournament ended, as I could not post its games for a week."
	default:
	}
	winners := t.Winners()
	switch {
	case len(winners) == 0:
		return "**The tournament is over,** and nobody scored."
	case len(winners) > 1:
		return fmt.Sprintf("🏆 **The top %d share the tournament!**", len(winners))
	}
	name, how := view.Entrant(winners[0].Entrant), ""
	if pinged != 0 {
		name = view.Mention(pinged)
	}
	if second := t.Table()[1]; second.Points == winners[0].Points {
		if how = "\nThe games between the tied decided it."; second.Mutual == winners[0].Mutual {
			how = "\nSeeds decided it."
		}
	}
	return "🏆 " + name + " **wins the tournament!**" + how
}
