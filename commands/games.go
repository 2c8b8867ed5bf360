package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	"mancalabot/internal/tournament"
	"mancalabot/internal/words"
)

var watchedOption = userOption("player", "option.games_player")

var gamesCommand = subcommand{
	action:      action{name: "games", kind: Private},
	description: "command.games",
	options:     []*option{watchedOption}, handle: (*Handlers).games,
	buttons: []button{gamesButton{}, watchButton{}, playButton{}, playNextButton{}, playSowButton{}, replayButton{}, replayAtButton{}, stepButton{}},
}

const errBotsGames match.Refusal = "refusal.bots_games"

func (h *Handlers) games(ctx context.Context, req request) (Reply, error) {
	user, isBot := req.user(watchedOption, req.User)
	if isBot {
		return Reply{}, errBotsGames
	}
	return h.gamesPage(ctx, Private, req, user, 0)
}

type gamesButton struct{ Page int }

func (gamesButton) action() action { return action{name: "games", kind: Update} }

func (b gamesButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.gamesPage(ctx, Update, req, req.User, b.Page)
}

// watchButton turns the pages of someone else's games.
type watchButton struct {
	User match.UserID
	Page int
}

func (watchButton) action() action { return action{name: "watch", kind: Update} }

func (b watchButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.gamesPage(ctx, Update, req, b.User, b.Page)
}

func (h *Handlers) gamesPage(ctx context.Context, kind Kind, req request, user match.UserID, page int) (Reply, error) {
	matches, err := h.referee.Games.ListGames(ctx, req.as(user), page*gamesPerPage, gamesPerPage+1)
	l := req.reader
	name := l.Person(user, req.name(user, ""))
	for _, m := range h.withNames(ctx, matches) {
		if m.Has(user) {
			name = l.Name(m, user)
		}
	}
	list := ownGames(user)
	if user != req.User {
		list = watchedGames(l, user, name)
	}
	if req.Place.Away() && user != req.User {
		list.empty = "games.none_here"
	} else if req.Place.Away() && req.Place.Kind != match.BotChat {
		list.intro, list.oneChannel = view.Small(l.Text("games.only_here")), true
	}
	if user == req.User && err == nil {
		var joined []tournament.Tournament
		joined, err = h.referee.Tournaments.Joined(ctx, req.Act)
		for _, t := range joined {
			if _, waiting := t.Between(user); waiting && len(list.intro) < maxIntro {
				list.intro = view.Lines(list.intro, l.Between(h.referee.Tournaments.WithPlayers(ctx, t), user))
			}
		}
	}
	msg := gamesMessage(l, list, page, matches)
	if user == req.User && slices.ContainsFunc(matches, func(m match.Match) bool { return m.Stage == match.Playing && m.Awaits(user) }) {
		msg.Rows = slices.Insert(msg.Rows, 0, row(styled(discordgo.SuccessButton, l.Text("button.play"), playButton{})))
	}
	return Reply{Kind: kind, Message: msg}, err
}

const (
	// gamesPerPage leaves room for a row of buttons above the replays, and one below.
	gamesPerPage = 6
	// maxIntro is the length after which no more news of tournaments is put above a list.
	maxIntro = 600
)

// gameList is whose games are listed, and how that is put to the reader.
type gameList struct {
	user                   match.UserID
	title, awaiting, empty words.Key
	intro                  string
	oneChannel             bool // so no game need say where it is
	turnTo                 func(page int) button
}

func ownGames(u match.UserID) gameList {
	return gameList{
		user: u, title: "games.title_own", awaiting: "games.waiting_you", empty: "games.none_own",
		turnTo: func(page int) button { return gamesButton{page} },
	}
}

func watchedGames(l view.Look, u match.UserID, name string) gameList {
	return gameList{
		user: u, title: "games.title_watched", awaiting: "games.waiting_them", empty: "games.none_watched",
		intro:  view.Lines(l.Say("games.played_by", words.Args{Name: name}), view.Small(l.Text("games.watch_tip"))),
		turnTo: func(page int) button { return watchButton{u, page} },
	}
}

// gamesMessage shows one page of a user's games. A game beyond the page's last means that there is another.
func gamesMessage(l view.Look, list gameList, page int, matches []match.Match) Message {
	var lines []string
	var replays []discordgo.Button
	var section words.Key
	l = l.InMatches(matches)
	for _, m := range matches[:min(len(matches), gamesPerPage)] {
		if heading := list.heading(m); heading != section {
			section, lines = heading, append(lines, "### "+l.Text(heading))
		}
		if !m.Over() {
			lines = append(lines, list.unfinished(l, m))
			continue
		}
		number := len(replays) + 1
		replays = append(replays, grey(l.Say("button.replay_number", words.Args{Number: number}), replayButton{m.ID}))
		line := l.Say("games.finished", words.Args{Text: result(l, m, list.user), Link: view.Link(m.Link()), Name: list.opponent(l, m)})
		lines = append(lines, fmt.Sprintf("`#%d` %s", number, line), view.Small(view.Dotted(l.Kind(m), view.Relative(m.Changed))))
	}
	if len(lines) == 0 {
		lines = []string{l.Text(list.empty)}
	}
	rows := slices.Collect(slices.Chunk(replays, 2)) // a third would wrap on a phone
	rows = append(rows, pager(l, page, len(matches) > gamesPerPage, list.turnTo)...)
	return view.Embedded(view.Embed(l.Text(list.title), list.intro, view.Lines(lines...)), rows...)
}

func (list gameList) heading(m match.Match) words.Key {
	switch {
	case m.Over():
		return "games.results"
	case !m.Has(list.user):
		return "games.seeking"
	case m.Awaits(list.user):
		return list.awaiting
	}
	return "games.waiting_opponent"
}

func (list gameList) opponent(l view.Look, m match.Match) string {
	if !m.Has(list.user) { // someone else's open challenge
		return l.Name(m, m.User(m.Challenger))
	}
	return l.Name(m, m.Opponent(list.user))
}

// unfinished is the list's line for a challenge, or for a game that is being played.
func (list gameList) unfinished(l view.Look, m match.Match) string {
	what, when := words.Key("games.game"), words.Key("board.deadline")
	if m.Stage == match.Challenged {
		what, when = "games.challenge", "challenge.expires"
	}
	if !m.Has(list.user) {
		what = "games.seeker"
	} else if m.Has(match.Anyone) {
		what = "games.open_challenge"
	}
	args := words.Args{Link: view.Link(m.Link()), Name: list.opponent(l, m), Time: view.Relative(m.Deadline)}
	parts := []string{l.Kind(m)}
	if m.Stage == match.Challenged {
		parts = append(parts, l.Text(view.ClockKey(m.Clock)))
	}
	if !m.Deadline.IsZero() {
		parts = append(parts, l.Say(when, args))
	}
	if !list.oneChannel {
		parts = append(parts, l.Where(m))
	}
	return view.Lines(l.Say(what, args), view.Small(view.Dotted(parts...)))
}

// result says in a few plain words how a finished game went for a player.
func result(l view.Look, m match.Match, u match.UserID) string {
	side, _ := m.SideOf(u)
	keys := map[match.Ending]map[match.Outcome]words.Key{
		match.PlayedOut: {match.Win: "games.won", match.Loss: "games.lost", match.Draw: "games.drew"},
		match.TimedOut:  {match.Win: "games.won_on_time", match.Loss: "games.lost_on_time"},
		match.Resigned:  {match.Win: "games.won_by_resignation", match.Loss: "games.lost_by_resignation"},
		match.Agreed:    {match.Draw: "games.drew_by_agreement"},
	}
	key := cmp.Or(keys[m.Ending][m.Scored().Outcome(side)], "games.no_result")
	return l.Say(key, words.Args{Score: words.Score(m.Position().Store(side), m.Position().Store(side.Other()))})
}

// gameChoice names a finished game where neither mentions nor timestamps are drawn.
func gameChoice(l view.Look, m match.Match, u match.UserID) string {
	const maxLength = 100 // Discord's limit
	against := l.Say("button.against", words.Args{Name: l.Label(m, m.Opponent(u))})
	choice := []rune(view.Dotted(result(l, m, u), against, l.Kind(m), m.Changed.Format("2006-01-02 15:04 UTC")))
	for len(utf16.Encode(choice)) > maxLength {
		choice = choice[:len(choice)-1]
	}
	return string(choice)
}
