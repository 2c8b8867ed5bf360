package commands

import (
	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
)

// TournamentCard returns the one message that stands for a tournament: who has joined, then its table.
// It is plain content, which needs no permission to embed links.
func TournamentCard(t tournament.Tournament) Message {
	l := view.Look{Language: t.Locale.Language()}.InTournament(t)
	leave := grey(l.Text("button.leave"), leaveButton{t.ID})
	rules := grey(l.Text("button.rules"), rulesButton{t.Game.Start().Rules()})
	switch {
	case t.Stage == tournament.Open:
		return Message{Content: invitation(l, t), Rows: append(
			crowded(l, row(styled(discordgo.SuccessButton, l.Text("button.join"), joinButton{t.ID}), leave, rules)),
			row(styled(discordgo.PrimaryButton, l.Text("button.start"), startButton{t.ID}), grey(l.Text("button.cancel"), callOffButton{t.ID})),
		)}
	case t.Stage == tournament.Running:
		return Message{Rows: []buttonRow{row(leave, rules)}, Content: view.Lines(
			"🏆 "+l.Say("tournament.progress", words.Args{Number: t.Played(), Total: len(t.Pairings)}),
			l.CrossTable(t), view.Small(tournamentTerms(l, t)), view.Small(l.Text("tournament.how")))}
	case len(t.Pairings) == 0:
		return view.Text(tournamentVerdict(l, t, 0))
	}
	return view.Text(view.Lines(tournamentVerdict(l, t, 0), l.CrossTable(t), view.Small(tournamentTerms(l, t))))
}

// Announcement returns the message that tells the channel how a tournament ended. It pings a sole winner.
func Announcement(t tournament.Tournament) (msg Message) {
	if winners := t.Winners(); len(winners) == 1 && match.IsPerson(winners[0].User) && !winners[0].Quiet {
		msg.Ping = winners[0].User
	}
	l := view.Look{Language: t.Locale.Language()}.InTournament(t)
	msg.Content = view.Lines(tournamentVerdict(l, t, msg.Ping), l.CrossTable(t))
	return msg
}

func invitation(l view.Look, t tournament.Tournament) string {
	var names []string
	for _, e := range t.Entrants {
		names = append(names, l.InTable(e.User, e.Name))
	}
	return view.Lines(
		"🏆 "+l.Text("tournament.invitation"),
		tournamentTerms(l, t),
		view.Small(l.Summary(t.Game.Start().Rules())),
		view.Small(l.StartNote(t.Game.Start())),
		"\n"+l.Say("tournament.joined", words.Args{Number: len(t.Entrants), Total: tournament.MaxPlayers}),
		view.Bullets(names...),
		"\n"+l.Say("tournament.host_starts", words.Args{Name: names[0], Count: tournament.MinPlayers}),
		view.Small(words.Sentences(l.Text("tournament.scoring"), l.Say("tournament.expires", words.Args{Time: view.Relative(t.LapsesAt())}))))
}

func tournamentTerms(l view.Look, t tournament.Tournament) string {
	start := l.StartLabel(t.Game.Start())
	if match.KindOf(t.Game.Start()) == match.FairStart {
		start = l.Text("tournament.fair")
	}
	return view.Dotted(l.Title(t.Game.Start().Rules()), start, l.Text(view.ClockKey(t.Clock)), l.Stakes(t.Terms().Unrated(), 0))
}

// tournamentVerdict says how a tournament ended. The winner is written as a mention if they are to be pinged.
func tournamentVerdict(l view.Look, t tournament.Tournament, pinged match.UserID) string {
	switch t.Stage {
	case tournament.Cancelled:
		return l.Text("tournament.cancelled")
	case tournament.Lapsed:
		return l.Text("tournament.expired")
	case tournament.Stopped:
		return l.Text("tournament.stopped")
	case tournament.Stalled:
		return l.Text("tournament.stalled")
	default:
	}
	winners := t.Winners()
	switch {
	case len(winners) == 0:
		return l.Text("tournament.nobody_scored")
	case len(winners) > 1:
		return "🏆 " + l.Say("tournament.shared", words.Args{Count: len(winners)})
	}
	name := l.InTable(winners[0].User, winners[0].Name)
	if pinged != 0 {
		name = view.Mention(pinged)
	}
	var tieBreak string
	switch second := t.Table()[1]; {
	case second.Points < winners[0].Points:
	case second.Mutual < winners[0].Mutual:
		tieBreak = l.Text("tournament.by_games")
	default:
		tieBreak = l.Text("tournament.by_seeds")
	}
	return view.Lines("🏆 "+l.Say("tournament.winner", words.Args{Name: name}), tieBreak)
}
