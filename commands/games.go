package commands

import (
	"context"
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/emoji"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/internal/words"
	"mancalabot/mancala"
)

var watchedOption = userOption("player", "Whose games to list (default: yours)")

var gamesCommand = subcommand{
	action:      action{name: "games", kind: Private},
	description: "List your games here, or another player's: unfinished ones, then results",
	options:     []*option{watchedOption}, handle: (*Handlers).games,
	buttons: []button{gamesButton{}, watchButton{}, replayButton{}, replayAtButton{}, stepButton{}},
}

const errBotsGames match.Refusal = "Games are listed under the people who played them. Name a person, or leave `player` out for your own."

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
	name := view.Person(user, req.name(user, ""))
	for i, m := range matches {
		matches[i] = h.referee.Players.WithNames(ctx, m)
		name = view.Name(matches[i], user)
	}
	list := ownGames(user)
	if user != req.User {
		list = watchedGames(user, name)
	}
	if req.Place.Away() && user != req.User {
		list.empty = "No games to show. Here I list only those played in this channel."
	} else if req.Place.Away() && req.Place.Kind != match.BotChat {
		list.intro = "-# Only those played here. Ask in a direct message to me for your games everywhere."
		list.oneChannel = true
	}
	return Reply{Kind: kind, Message: gamesMessage(list, page, matches)}, err
}

const gamesPerPage = 8

// gameList is whose games are listed, and how that is put to the reader.
type gameList struct {
	user                          match.UserID
	title, intro, awaiting, empty string
	oneChannel                    bool // so no game need say where it is
	turnTo                        func(page int) button
}

func ownGames(u match.UserID) gameList {
	return gameList{
		user: u, title: "Your games", awaiting: "Waiting for you", empty: "Nothing here. Start a game with `/mancala challenge`.",
		turnTo: func(page int) button { return gamesButton{page} },
	}
}

func watchedGames(u match.UserID, name string) gameList {
	return gameList{
		user: u, title: "Games", awaiting: "Waiting for them", empty: "No games to show. Find a player with `/mancala leaderboard`.",
		intro:  "Played by " + name + "\n-# A link opens the board. A replay leads on to the review.",
		turnTo: func(page int) button { return watchButton{u, page} },
	}
}

// gamesMessage shows one page of a user's games. A game beyond the page's last means that there is another.
func gamesMessage(list gameList, page int, matches []match.Match) Message {
	u, more := list.user, len(matches) > gamesPerPage
	var lines []string
	var replays []discordgo.Button
	section := ""
	for _, m := range matches[:min(len(matches), gamesPerPage)] {
		side, _ := m.SideOf(u)
		against := "against " + view.Name(m, m.User(side.Other()))
		heading, line := "Waiting for the other side", view.Link("Game", m)
		switch {
		case m.Over():
			label := fmt.Sprintf("#%d", len(replays)+1)
			replays = append(replays, grey("Replay "+label, replayButton{m.ID}))
			heading, line = "Results", fmt.Sprintf("`%s` %s %s %s", label, view.Link(result(m, u), m), view.Relative(m.Changed), against)
		case m.Stage == match.Challenged:
			line = view.Dotted(view.Link("Challenge", m), "lapses "+view.Relative(m.Deadline), against)
		case m.Deadline.IsZero():
			line = view.Dotted(line, against)
		default:
			line = view.Dotted(line, "time runs out "+view.Relative(m.Deadline), against)
		}
		if m.Awaits(u) {
			heading = list.awaiting
		}
		if heading != section {
			section, lines = heading, append(lines, "### "+heading)
		}
		if !m.Over() {
			line = "- " + line
			if !list.oneChannel {
				line += " in " + view.Where(m)
			}
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		lines = []string{list.empty}
	}
	var rows []buttonRow
	for chunk := range slices.Chunk(replays, 2) { // a third would wrap on a phone
		rows = append(rows, row(chunk...))
	}
	return view.Embedded(view.Embed(list.title, list.intro, view.Lines(lines...)), append(rows, pager(page, more, list.turnTo)...)...)
}

// result says in a few plain words how a finished game went for a player.
func result(m match.Match, u match.UserID) string {
	side, _ := m.SideOf(u)
	m.Result = m.Scored()
	outcome := map[match.Outcome]string{match.Win: "Won", match.Loss: "Lost", match.Draw: "Drew"}[m.Outcome(side)]
	switch p := m.Position(); {
	case outcome == "":
		return "No result"
	case m.Ending == match.PlayedOut:
		return fmt.Sprintf("%s %d–%d", outcome, p.Store(side), p.Store(side.Other()))
	case m.Ending == match.TimedOut:
		return outcome + " on time"
	case m.Ending == match.Resigned:
		return outcome + " by resignation"
	default:
		return outcome + " by agreement"
	}
}

// gameChoice names a finished game where neither mentions nor timestamps are drawn.
func gameChoice(m match.Match, u match.UserID) string {
	var level string
	if m.Has(match.Computer) {
		level = fmt.Sprintf("computer level %d", m.Level)
	}
	return view.Dotted(result(m, u), words.Title(m.Position().Rules()), level, words.Count(m.Ply(), "move"), m.Changed.Format("2 Jan 15:04 UTC"))
}

type replayButton struct{ Match match.ID }

func (replayButton) action() action { return action{name: "replay", kind: Private} }

func (b replayButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.replay(ctx, Private, req, b.Match, 0)
}

// replayAtButton opens a replay after that many moves.
type replayAtButton struct {
	Match match.ID
	Ply   int
}

func (replayAtButton) action() action { return action{name: "replay-at", kind: Private} }

func (b replayAtButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.replay(ctx, Private, req, b.Match, b.Ply)
}

type stepButton struct {
	Match     match.ID
	Ply, Slot int
}

func (stepButton) action() action { return action{name: "step", kind: Update} }

func (b stepButton) press(ctx context.Context, h *Handlers, req request) (Reply, error) {
	return h.replay(ctx, Update, req, b.Match, b.Ply)
}

func (h *Handlers) replay(ctx context.Context, kind Kind, req request, id match.ID, ply int) (Reply, error) {
	m, err := h.referee.Games.Finished(ctx, req.Act, id)
	if err != nil {
		return h.refuse(ctx, req, m, err)
	}
	reader, err := h.referee.Players.Profile(ctx, req.User)
	return Reply{Kind: kind, Message: replayMessage(h.referee.Players.WithNames(ctx, m), ply, reader, h.emoji)}, err
}

// replayMessage shows a finished game after some of its moves, with buttons to step through it.
func replayMessage(m match.Match, ply int, reader prefs.Profile, own *emoji.Set) Message {
	ply = min(ply, m.Ply())
	p, news := m.Game.At(ply), "The start."
	var last *mancala.Move
	if ply > 0 {
		last = &m.Game.History()[ply-1]
		news = view.Lines(words.Move(view.Name(m, m.User(last.Side)), *last), words.Ending(view.Names(m), p.Rules(), *last))
	}
	// Two buttons can lead to the same ply, and the slot keeps their ids apart.
	var steps []discordgo.Button
	for slot, to := range []int{0, max(ply-1, 0), min(ply+1, m.Ply()), m.Ply()} {
		id := stepButton{m.ID, to, slot}
		steps = append(steps, enabledIf(to != ply, grey([]string{"Start", "Back", "Next", "End"}[slot], id)))
	}
	return view.Painted(view.Look{Plain: reader.Plain, Own: own}, func(l view.Look) Message {
		told := news
		if ply == m.Ply() {
			told = view.Lines(news, view.Verdict(m, l))
		}
		return Message{
			Content: view.Lines(view.Scene(m, p, last, told, l), view.Dotted(fmt.Sprintf("-# Move %d of %d", ply, m.Ply()), view.FairLabel(m.Game.Start()))),
			Rows:    []buttonRow{row(steps...), row(enabledIf(m.Ply() > 0, grey("Post the review", reviewButton{m.ID})))},
		}
	})
}
