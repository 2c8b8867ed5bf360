package e2e

import (
	"errors"
	"testing"

	"github.com/bwmarrin/discordgo"

	"mancalabot/commands"
	fake "mancalabot/internal/fakediscord"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/persistence"
)

func TestResigningForNoResultAsksAgainOnceItWouldBeALoss(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play("113")
	quitter := g.players[0]
	question := w.private(w.click(quitter, g.board(), "Resign"), "no result")
	g.play("6")
	w.click(quitter, question, "Yes")
	question = w.says(w.current(question.ID), "haven't resigned", "count as a loss")
	w.lacks(g.board(), "resigned")
	w.public(w.command(quitter, g.channel, "leaderboard"), nobodyListed)
	w.click(quitter, question, "Yes")
	w.says(w.current(question.ID), "You resigned", "Ben **wins")

	early := w.newGame(kalah)
	asked := w.click(early.players[1], early.board(), "Resign")
	early.play("1")
	w.confirm(early.players[1], asked, "No result")
}

func TestAPartlySavedSettingSaysSoAndCanBeFinished(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.settled()
	w.store.beforeCommit(func(persistence.Change) error { return errors.New("disk trouble") })
	w.lacks(w.private(w.command(g.mover(), g.channel, "settings", fake.Opt("board", "text")), "are saved", "again"), "nothing has changed")
	w.store.beforeCommit(nil)
	w.private(w.command(g.mover(), g.channel, "settings"), "plain text")
	w.comesToSay(g.boardID, "in store")
}

// A server can open the command to anyone, and then only the bot stands in the way.
func TestTheBotItselfChecksManageServerOnEveryAdminCommandAndButton(t *testing.T) {
	w := running(t)
	mod, g := w.NewAdmin("Mo"), w.newGame(kalah)
	w.beats(g.players[0], g.players[1], kalah)
	demoted := mod
	demoted.Permissions = fake.DefaultPermissions
	w.SkipClientChecks(true)
	asked := 0
	for _, command := range commands.Definitions() {
		for _, sub := range command.Options {
			if command.Name != "mancala-admin" || sub.Type != discordgo.ApplicationCommandOptionSubCommand {
				continue
			}
			var options []fake.Option
			if len(sub.Options) > 0 && sub.Options[0].Name == "player" {
				options = append(options, fake.Opt("player", g.players[0]))
			}
			w.private(w.admin(demoted, g.channel, sub.Name, options...), "need the Manage Server")
			if question := w.private(w.admin(mod, g.channel, sub.Name, options...)); len(question.Buttons()) > 0 {
				w.private(w.click(demoted, question, "Yes"), "need the Manage Server")
				asked++
			}
		}
	}
	mt.Same(t, "confirmations tried", asked, 3)
	g.play("1")
	w.public(w.command(mod, g.channel, "leaderboard"), "Ada · rating **1662**")
}
