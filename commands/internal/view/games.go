package view

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands/internal/button"
	"mancalabot/internal/match"
	"mancalabot/internal/words"
)

// GamesPage is the number of games on a page.
const GamesPage = 8

// Games shows one page of a user's games. A game beyond the page's last means that there is another.
func Games(u match.UserID, page int, matches []match.Match) Message {
	more := len(matches) > GamesPage
	var lines []string
	var replays []discordgo.Button
	section := ""
	for _, m := range matches[:min(len(matches), GamesPage)] {
		side, _ := m.SideOf(u)
		against := "against " + name(m, m.User(side.Other()))
		heading, line := "Waiting for the other side", link("Game", m)
		switch {
		case m.Over():
			label := fmt.Sprintf("#%d", len(replays)+1)
			replays = append(replays, grey("Replay "+label, button.ID{Verb: button.Replay, Match: m.ID}))
			heading, line = "Results", fmt.Sprintf("`%s` %s %s %s", label, link(result(m, u), m), relative(m.Changed), against)
		case m.Stage == match.Challenged:
			line = dotted(link("Challenge", m), "lapses "+relative(m.Deadline), against)
		case m.Deadline.IsZero():
			line = dotted(line, against)
		default:
			line = dotted(line, "time runs out "+relative(m.Deadline), against)
		}
		if m.Awaits(u) {
			heading = "Waiting for you"
		}
		if heading != section {
			section, lines = heading, append(lines, "### "+heading)
		}
		if !m.Over() {
			line = fmt.Sprintf("- %s in <#%v>", line, m.Channel)
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		lines = []string{"Nothing here. Start a game with `/mancala challenge`."}
	}
	var rows []buttonRow
	for chunk := range slices.Chunk(replays, 2) { // a third would wrap on a phone
		rows = append(rows, row(chunk...))
	}
	return embedded(embed("Your games", lines...), append(rows, pager(button.ID{Verb: button.Games, Page: page}, more)...)...)
}

// result says in a few plain words how a finished game went for a player.
func result(m match.Match, u match.UserID) string {
	side, _ := m.SideOf(u)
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

// GameChoice names a finished game where neither mentions nor timestamps are drawn.
func GameChoice(m match.Match, u match.UserID) string {
	var level string
	if m.Has(match.Computer) {
		level = fmt.Sprintf("computer level %d", m.Level)
	}
	return dotted(result(m, u), words.Title(m.Position().Rules()), level, words.Count(m.Ply(), "move"), m.Changed.Format("2 Jan 15:04 UTC"))
}
