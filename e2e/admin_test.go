package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	"mancalabot/internal/prefs"
	"mancalabot/persistence"
)

func (w *world) admin(u fake.User, c fake.Channel, sub string, options ...fake.Option) *fake.Interaction {
	w.t.Helper()
	return w.answered(w.Command(u, c, "mancala-admin "+sub, options...))
}

// confirm answers yes to the question that an interaction raised.
func (w *world) confirm(u fake.User, it *fake.Interaction, want string) {
	w.t.Helper()
	question := w.private(it)
	w.click(u, question, "Yes")
	w.says(w.current(question.ID), want)
}

func TestOnlyThoseWhoManageTheServerMayAdminister(t *testing.T) {
	w := running(t)
	mod, c := w.NewAdmin("Mo"), w.NewChannel(w.guild)
	if _, err := w.Command(w.NewUser("Ada"), c, "mancala-admin reset"); err == nil {
		t.Error("the command is offered to everyone")
	}
	w.SkipClientChecks(true)
	w.private(w.admin(w.NewUser("Ada"), c, "defaults", fake.Opt("rules", "oware")), "Manage Server")
	question := w.private(w.admin(mod, c, "reset"))
	mod.Permissions = fake.DefaultPermissions
	w.private(w.click(mod, question, "Yes"), "Manage Server")
}

func TestServerDefaultsApplyUnlessPlayersChoose(t *testing.T) {
	w := running(t)
	mod, ada, c := w.NewAdmin("Mo"), w.NewUser("Ada"), w.NewChannel(w.guild)
	w.private(w.admin(mod, c, "defaults", fake.Opt("rules", "oware")), "Oware", "1 day")
	w.private(w.admin(mod, c, "defaults", clock("1h")), "Oware", "1 hour")
	w.public(w.command(ada, c, "challenge"), "Oware", "1 hour")
	w.public(w.command(ada, c, "challenge", fake.Opt("rules", "kalah"), clock("3d")), "Kalah", "3 days")
	w.public(w.command(ada, w.NewChannel(w.NewGuild()), "challenge"), "Classic", "1 day")
}

func TestModeratorEndsAGameWithNoResult(t *testing.T) {
	w := running(t)
	mod, g := w.NewAdmin("Mo"), w.newGame(kalah)
	g.play(twoTurnsEach)
	w.private(w.admin(mod, g.channel, "end", fake.Opt("player", mod)), "no game here")
	asked := w.admin(mod, g.channel, "end", fake.Opt("player", g.waiter()))
	g.play("4") // asking changes nothing
	w.confirm(mod, asked, "no result")
	w.comesToSay(g.boardID, "a moderator ended")
	w.public(w.command(mod, g.channel, "leaderboard"), nobodyListed)
}

func TestModeratorUnlistsAPlayerAndResetsTheLeaderboard(t *testing.T) {
	w := running(t)
	mod, ada, ben, c := w.NewAdmin("Mo"), w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	w.beats(ada, ben, kalah)
	w.confirm(mod, w.admin(mod, c, "unlist", fake.Opt("player", ada)), "off the leaderboard")
	w.beats(ada, ben, kalah)
	w.lacks(w.public(w.command(mod, c, "leaderboard"), "Ben · rating **1280**"), ada.Name)
	w.lacks(w.public(w.command(ada, c, "stats"), "Rating **1720**"), "rank")
	w.confirm(mod, w.admin(mod, c, "unlist", fake.Opt("player", ben)), "off the leaderboard")
	w.lacks(w.public(w.command(mod, c, "leaderboard"), nobodyListed), ada.Name, ben.Name)
	w.private(w.admin(mod, c, "relist", fake.Opt("player", ben)))
	w.private(w.admin(mod, c, "relist", fake.Opt("player", ada)), "are on the leaderboard")
	w.public(w.command(mod, c, "leaderboard"), "Ada · rating **1720**")

	forgotten := w.private(w.admin(mod, c, "reset"))
	w.says(w.resets(mod, w.private(w.admin(mod, c, "reset"))), "Final standings", "Ada · rating **1720**")
	w.public(w.command(mod, c, "leaderboard", thisMonth), "🥇 Ada · **4 points**")
	w.public(w.command(mod, c, "leaderboard"), nobodyListed)
	w.private(w.admin(mod, c, "relist", fake.Opt("player", ada)), "no rating")
	w.lacks(w.public(w.command(ada, c, "stats"), "Won 2"), "Rating")
	w.says(w.beats(ben, ada, kalah), "1500 → **1662**")
	w.private(w.click(mod, forgotten, "Yes"), "has been reset since")
	w.public(w.command(mod, c, "leaderboard"), "Ben · rating **1662**")
}

// resets confirms a reset, waits to be told that it is done, and returns what was posted before that.
func (w *world) resets(mod fake.User, question fake.Message) fake.Message {
	w.t.Helper()
	it := w.click(mod, question, "Yes")
	w.await("the reset", func() bool { return len(it.Messages()) == 2 })
	posted, done := it.Messages()[0], w.says(it.Messages()[1], "now empty")
	if posted.Ephemeral() || !done.Ephemeral() {
		w.t.Errorf("private = %v and %v, want the standings in public and the rest in private", posted.Ephemeral(), done.Ephemeral())
	}
	return posted
}

func TestNoResetUntilTheFinalStandingsArePosted(t *testing.T) {
	w := running(t)
	mod, ada, c := w.NewAdmin("Mo"), w.NewUser("Ada"), w.NewChannel(w.guild)
	w.beats(ada, w.NewUser("Ben"), kalah)
	question, lost := w.private(w.admin(mod, c, "reset")), make(chan struct{})
	w.Intercept(func(r fake.Request) *fake.Fault {
		if !strings.HasSuffix(r.Path, "/callback") {
			return nil
		}
		w.Intercept(nil)
		close(lost)
		return &fake.Fault{Status: http.StatusNotFound, Code: 10062}
	})
	_, err := w.Click(mod, question, "Yes")
	w.succeeds(err)
	<-lost
	w.public(w.command(mod, c, "leaderboard"), ada.Name)
	w.says(w.resets(mod, question), "Final standings", ada.Name)
}

func idOf[ID any, P interface {
	*ID
	Set(string) error
}](text string) (id ID) {
	if err := P(&id).Set(text); err != nil {
		panic(err)
	}
	return id
}

func TestForgetErasesAUserAndLeavesOpponentsWhole(t *testing.T) {
	w := running(t)
	ada, ben, c, away := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild), w.NewGuild()
	w.beats(ada, ben, kalah)
	w.private(w.command(ada, c, "settings", fake.Opt("notices", false)))
	invited := w.challenge(w.NewChannel(away), ben, ada, kalah)
	invited.settled()
	playing := w.gameIn(c, ada, ben, kalah)
	playing.play(twoTurnsEach)

	w.confirm(ada, w.command(ada, c, "forget"), "Done")
	playing.settled()
	w.says(playing.board(), ben.Name+" **wins")
	w.comesToSay(invited.boardID, "was cancelled")
	w.public(w.command(ben, c, "stats"), "Won 1 · Lost 1")
	w.private(w.command(ben, c, "games"), "Won by resignation", "Lost by resignation", "Former player")
	w.private(w.click(ben, playing.board(), "Rematch"), "no longer plays")
	w.public(w.command(ada, c, "stats"), "no results")
	w.private(w.command(ada, c, "settings"), "Reminders are on")
	for _, guild := range []fake.Guild{w.guild, away} {
		left, err := w.store.Residue(w.ctx, idOf[match.GuildID](guild.ID), 100)
		stored, jsonErr := json.Marshal(left)
		if err := errors.Join(err, jsonErr); err != nil || len(left.Matches) == 0 || strings.Contains(string(stored), ada.ID) || strings.Contains(string(stored), ada.Name) {
			t.Errorf("want the matches without %s, got %s (err %v)", ada.ID, stored, err)
		}
	}
}

func TestServersDataGoesThirtyDaysAfterTheBotIsRemoved(t *testing.T) {
	w := running(t)
	removed, whileDown, invitedBack, unavailable := w.NewGuild(), w.NewGuild(), w.NewGuild(), w.NewGuild()
	server := func(g fake.Guild) prefs.Server {
		s, _ := w.store.Server(w.ctx, idOf[match.GuildID](g.ID))
		return s
	}
	stored := func(g fake.Guild) persistence.Records {
		left, _ := w.store.Residue(w.ctx, idOf[match.GuildID](g.ID), 100)
		return left
	}
	until := func(what string, done func() bool) {
		w.within(what, func(ctx context.Context) error { return w.store.await(ctx, done) })
	}
	for _, w.guild = range []fake.Guild{removed, whileDown, invitedBack, unavailable} {
		w.beats(w.NewUser("Ada"), w.NewUser("Ben"), kalah)
		until("the server to be known", func() bool { return server(w.guild).Joined })
	}
	w.MakeUnavailable(unavailable)
	w.RemoveGuild(removed)
	w.RemoveGuild(invitedBack)
	until("the removal to be noted", func() bool { return !server(invitedBack).Removed.IsZero() })
	w.stop()
	w.RemoveGuild(whileDown)
	w.start()
	until("the removal to be found", func() bool { return !server(whileDown).Removed.IsZero() })

	w.pass(30*day - 2*time.Hour)
	w.RestoreGuild(invitedBack)
	until("the return to be noted", func() bool { return server(invitedBack).Joined })
	if len(stored(removed).Players) != 2 {
		t.Fatal("the data went early")
	}
	w.pass(2 * time.Hour)
	until("the purge", func() bool { return server(removed).Revision+server(whileDown).Revision == 0 })
	for guild, want := range map[fake.Guild]int{removed: 0, whileDown: 0, invitedBack: 4, unavailable: 4} {
		if left := stored(guild); len(left.Matches)+len(left.Players)+len(left.Scores) != want {
			t.Errorf("server %s has %+v, want %d records", guild.ID, left, want)
		}
	}
}
