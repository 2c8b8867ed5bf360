package commands

import (
	"context"
	"errors"
	"time"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
)

var tournamentCommand = subcommand{
	action:      action{name: "tournament", kind: Public, offBoard: true},
	description: "command.tournament",
	inServer:    true,
	options:     []*option{rulesOption, clockOption, startOption, ratedOption}, handle: (*Handlers).openTournament,
	buttons: []button{joinButton{}, leaveButton{}, forfeitButton{}, startButton{}, callOffButton{}},
}

func (h *Handlers) openTournament(ctx context.Context, req request) (Reply, error) {
	if why := h.whyShutOut(ctx, req); why != "" {
		return private(view.Lines(req.reader.Text("tournament.must_post"), why)), nil
	}
	server, err := h.referee.Servers.Get(ctx, req.Guild)
	if err != nil {
		return Reply{}, err
	}
	terms := match.Terms{Clock: req.clock(clockOption, server.Clock), Casual: !value(req, ratedOption, true)}
	if terms.Start, err = req.start(server); err != nil {
		return Reply{}, err
	}
	t, err := h.referee.Tournaments.Open(ctx, req.Act, req.names[req.User], terms)
	if errors.Is(err, tournament.ErrOneAtATime) && t.Stage == tournament.Running {
		t = h.referee.Tournaments.WithPlayers(ctx, t)
		t.Locale = req.Language.Locale()
		link := req.reader.Say("tournament.running_here", words.Args{Link: view.Link(t.Link())})
		return private(view.Lines(TournamentCard(t).Content, view.Small(link))), nil
	}
	if errors.Is(err, tournament.ErrOneAtATime) {
		reposting := req.reader.Say("tournament.reposting", words.Args{Link: view.Link(t.Link())})
		return private(view.Lines(req.reader.Text(words.Key(tournament.ErrOneAtATime)), view.Small(reposting))), nil
	}
	reply, err := h.showCard(ctx, Public, t, err)
	reply.IfHidden = func(ctx context.Context) (Message, error) {
		_, err := h.referee.Tournaments.Update(ctx, t.ID, tournament.Tournament.Stop)
		return view.Text(req.reader.Text("refusal.cannot_post")), err
	}
	return reply, err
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
		return t.Join(tournament.Entrant{User: req.User, Name: req.names[req.User], Language: req.Language})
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
		return Reply{Kind: Private, Message: confirm(req.reader, req.reader.Text("tournament.ask_leave"), "button.yes_leave", forfeitButton(b))}, nil
	}
	return reply, err
}

type forfeitButton struct{ Tournament match.ID }

func (forfeitButton) action() action { return action{name: "leave!", kind: Update, offBoard: true} }

func (b forfeitButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	_, err := h.referee.Tournaments.Act(ctx, req.Act, b.Tournament, func(t tournament.Tournament, now time.Time) (tournament.Tournament, error) {
		return t.Leave(req.User, now)
	})
	return updated(req.reader.Text("tournament.left")), err
}

type startButton struct{ Tournament match.ID }

func (startButton) action() action { return action{name: "start", kind: Update, offBoard: true} }

func (b startButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	if why := h.whyShutOut(ctx, req); why != "" {
		return private(view.Lines(req.reader.Text("tournament.must_post"), why)), nil
	}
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
	question := req.reader.Say("admin.ask_end_tournament", words.Args{Link: view.Link(t.Link())})
	return Reply{Kind: Private, Message: confirm(req.reader, question, "button.yes_end", stopTournamentButton{t.ID})}, err
}

type stopTournamentButton struct{ Tournament match.ID }

func (stopTournamentButton) action() action {
	return action{name: "stop-tournament!", kind: Update, offBoard: true}
}

func (b stopTournamentButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	_, err := h.referee.Tournaments.Act(ctx, req.Act, b.Tournament, tournament.Tournament.Stop)
	return updated(req.reader.Text("admin.tournament_ended")), err
}
