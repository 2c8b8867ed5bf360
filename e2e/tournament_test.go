package e2e

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
	"mancalabot/persistence"
)

// contest follows a tournament from its players' side. The first of them opened it.
type contest struct {
	*world
	channel fake.Channel
	players []fake.User
	cardID  string
}

func (w *world) newContest(n int, options ...fake.Option) *contest {
	w.t.Helper()
	c := &contest{world: w, channel: w.NewChannel(w.guild)}
	for _, name := range []string{"Ada", "Ben", "Cleo", "Dev"}[:n] {
		c.players = append(c.players, w.NewUser(name))
	}
	c.cardID = w.public(w.command(c.players[0], c.channel, "tournament", options...), "1 of 8").ID
	for _, u := range c.players[1:] {
		c.press(u, "Join")
		w.comesToSay(c.cardID, u.Name)
	}
	return c
}

func (c *contest) press(u fake.User, label string) *fake.Interaction {
	c.t.Helper()
	return c.click(u, c.current(c.cardID), label)
}

func (c *contest) begin() *contest {
	c.t.Helper()
	c.press(c.players[0], "Start")
	c.comesToSay(c.cardID, "**Tournament**")
	return c
}

func (c *contest) saying(text string) []fake.Message {
	return slices.DeleteFunc(c.Messages(c.channel, c.players[0]), func(m fake.Message) bool { return m.Ephemeral() || !strings.Contains(m.Text(), text) })
}

// posted waits for n messages to hold some text, and returns the last.
func (c *contest) posted(text string, n int) fake.Message {
	c.t.Helper()
	var found []fake.Message
	c.await(fmt.Sprint(n, " messages to say ", text), func() bool { found = c.saying(text); return len(found) == n })
	return found[n-1]
}

const summons = "your tournament game is ready"

// next waits for a board that nobody has touched, and returns its players, the earlier to have joined first.
func (c *contest) next() (board fake.Message, pair []fake.User) {
	c.t.Helper()
	c.await("a game", func() bool {
		found := c.saying(summons)
		if len(found) > 0 {
			board = found[0]
		}
		return len(found) > 0
	})
	return board, slices.DeleteFunc(slices.Clone(c.players), func(u fake.User) bool { return !strings.Contains(board.Text(), u.Name) })
}

// playOff has the later to have joined give up each of n games, after one move. It returns how many seeds the
// first player's opponents had stored, which depends on the start.
func (c *contest) playOff(n int) (stored int) {
	c.t.Helper()
	for range n {
		board, pair := c.next()
		first := pair[0]
		if strings.Contains(board.Text(), "Your move,** "+pair[1].Name) {
			first = pair[1]
		}
		c.click(first, board, "1")
		if pair[0].ID == c.players[0].ID {
			c.comesToSay(board.ID, "sowed pit 1")
			store := regexp.MustCompile(`\*\*(\d+)\*\* · ` + pair[1].Name).FindStringSubmatch(c.current(board.ID).Text())
			stored += mt.Must(strconv.Atoi(store[1]))
		}
		if reply, _ := c.command(pair[1], c.channel, "resign").Original(); reply.Ephemeral() {
			c.click(pair[1], reply, "Yes")
		}
		c.await("the board to be closed", func() bool { m, _ := c.Message(board.ID); return !strings.Contains(m.Text(), "Your move") })
	}
	return stored
}

func TestTournamentRunsItselfThroughARestartAndAnImport(t *testing.T) {
	w := running(t)
	c := w.newContest(4, fake.Opt("start", "fair"))
	w.says(w.current(c.cardID), "One fair start for every game", "Rated")
	w.private(w.command(c.players[1], c.channel, "settings", fake.Opt("notices", false)))
	c.begin().posted(summons, 2)
	for _, board := range c.saying(summons) {
		w.says(board, "Tournament game", "Fair start")
		for i, u := range c.players {
			if got, want := slices.Contains(board.Pinged, u.ID), i != 1 && strings.Contains(board.Text(), u.Name); got != want {
				t.Errorf("%s pinged = %v by:\n%s", u.Name, got, board.Text())
			}
		}
	}
	stored := c.playOff(3)
	w.stop()
	export, _ := w.tool(0, "export", w.database(), "")
	w.env["MANCALA_DB"] = w.database() + ".new"
	w.tool(0, "import", w.env["MANCALA_DB"], export)
	w.tool(0, "check", w.env["MANCALA_DB"], "")
	w.start()
	w.pass(time.Minute) // a delivery that the stop cut short is tried again
	stored += c.playOff(3)
	w.says(c.posted("wins the tournament!", 2), mention(c.players[0]), "**6 points** · Ada", "**0 points** · Dev", fmt.Sprint(`1| \ 2 2 2   `, 3*48-stored))
	final := w.says(c.posted("Tournament game", 6), "Ratings are unchanged")
	if _, ok := final.Button("Rematch"); ok {
		t.Error("a tournament game offers a rematch")
	}
	w.lacks(w.public(w.command(c.players[0], c.channel, "leaderboard")), "Ada")
	w.private(w.command(c.players[0], c.channel, "games"), "Won by resignation")
	w.public(w.command(c.players[1], c.channel, "tournament"), "1 of 8")
}

func TestTournamentRefusalsArePrivate(t *testing.T) {
	w := running(t)
	c := w.newContest(2)
	ada, ben, cleo := c.players[0], c.players[1], w.NewUser("Cleo")
	w.private(c.press(ada, "Start"), "at least three")
	w.private(c.press(ben, "Join"), "already joined")
	w.private(c.press(ben, "Cancel"), "Only the player who opened")
	w.private(c.press(ada, "Leave"), "Cancel")
	w.private(c.press(cleo, "Leave"), "aren't in")
	w.private(w.command(cleo, c.channel, "tournament"), "already has a tournament")
	for range 6 {
		c.press(w.NewUser("Guest"), "Join")
	}
	w.private(c.press(cleo, "Join"), "full")
	c.press(ben, "Leave")
	w.comesToSay(c.cardID, "7 of 8")
	w.SetPermissions(c.channel, fake.ViewChannel)
	w.private(c.press(ada, "Start"), "Send Messages")
	c.press(ada, "Cancel")
	w.comesToSay(c.cardID, "cancelled")
	w.private(w.command(ada, c.channel, "tournament"), "Send Messages")
}

func (w *world) erasesTournamentsOf(u fake.User) {
	w.t.Helper()
	id := idOf[match.UserID](u.ID)
	w.within("the tournament to be erased", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool { found, err := w.store.Tournaments(ctx, id); return err == nil && len(found) == 0 })
	})
}

func TestUnstartedTournamentExpiresAndIsErased(t *testing.T) {
	w := running(t)
	c := w.newContest(3)
	w.pass(72 * time.Hour)
	w.comesToSay(c.cardID, "expired")
	w.pass(24 * time.Hour)
	w.erasesTournamentsOf(c.players[0])
}

func TestTournamentGoesWithItsServersData(t *testing.T) {
	w := running(t)
	c := w.newContest(3).begin()
	w.RemoveGuild(w.guild)
	w.within("the removal to be noted", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool { s, _ := w.store.Server(ctx, idOf[match.GuildID](w.guild.ID)); return !s.Removed.IsZero() })
	})
	w.pass(prefs.KeptAfterRemoval)
	w.erasesTournamentsOf(c.players[0])
}

func TestLeavingOrForgettingForfeitsTheRest(t *testing.T) {
	w := running(t)
	c := w.newContest(4).begin()
	c.posted(summons, 2)
	w.confirm(c.players[3], c.press(c.players[3], "Leave"), "You have left")
	w.comesToSay(c.cardID, "3 of 6")
	w.confirm(c.players[0], w.command(c.players[0], c.channel, "forget"), "Done")
	w.comesToSay(c.cardID, "left · Former player")
	w.lacks(w.current(c.cardID), "Ada")
	w.stop()
	if export, _ := w.tool(0, "export", w.database(), ""); strings.Contains(export, c.players[0].ID) || strings.Contains(export, "Ada") {
		t.Errorf("a forgotten player is still stored:\n%s", export)
	}
}

func TestModeratorEndsATournamentGameAndThenTheTournament(t *testing.T) {
	w := running(t)
	mod, c := w.NewAdmin("Mo"), w.newContest(3).begin()
	first, pair := c.next()
	w.confirm(mod, w.admin(mod, c.channel, "end", fake.Opt("player", pair[0])), "no result")
	w.comesToSay(first.ID, "a moderator ended")
	w.comesToSay(c.cardID, "1 of 3")
	w.lacks(w.current(c.cardID), "2 points")
	second, _ := c.next()
	w.confirm(mod, w.admin(mod, c.channel, "end"), "tournament has ended")
	w.comesToSay(second.ID, "a moderator ended")
	c.posted("a moderator ended the tournament", 2)
	w.private(w.admin(mod, c.channel, "end"), "no tournament")
}

func TestUnlistedPlayerPlaysOnAndADeletedCardComesBack(t *testing.T) {
	w := running(t)
	mod, c := w.NewAdmin("Mo"), w.newContest(3)
	w.beats(c.players[0], c.players[1], kalah)
	w.confirm(mod, w.admin(mod, c.channel, "unlist", fake.Opt("player", c.players[0])), "off the leaderboard")
	w.DeleteMessage(c.cardID)
	w.private(w.command(mod, c.channel, "tournament"), "posting it again")
	c.cardID = c.posted("3 of 8", 1).ID
	c.begin().next()
	w.DeleteMessage(c.cardID)
	c.playOff(1)
	c.posted("Games finished: 1 of 3", 1)
	c.playOff(2)
	w.says(c.posted("wins the tournament!", 2), "**4 points** · Ada")
}

// withoutPosting has the next game fall due where the bot may not post, and waits for the try to fail.
func (c *contest) withoutPosting() {
	c.t.Helper()
	board, pair := c.next()
	c.SetPermissions(c.channel, fake.ViewChannel)
	c.confirm(pair[1], c.click(pair[1], board, "Resign"), "You resigned")
	c.failsToPost(1)
}

func (c *contest) failsToPost(tries int) {
	c.t.Helper()
	c.stored(func(m match.Match) bool {
		return m.Unposted() && m.Display.Tries == tries && m.Display.NotBefore.Equal(c.clock.Now().Add(match.RetryAfter(tries)))
	})
}

// stored waits for one of the games under way to be stored as wanted.
func (c *contest) stored(wanted func(match.Match) bool) {
	c.t.Helper()
	guild := idOf[match.GuildID](c.guild.ID)
	c.within("a game to be stored so", func(ctx context.Context) error {
		return c.store.await(ctx, func() bool {
			all, _ := c.store.Residue(ctx, guild, 100)
			return slices.ContainsFunc(all.Matches, func(m match.Match) bool { return !m.Over() && wanted(m) })
		})
	})
}

func TestNoClockRunsOnATournamentGameThatCannotBePosted(t *testing.T) {
	w := running(t)
	c := w.newContest(3, clock("1m")).begin()
	c.withoutPosting()
	w.pass(time.Hour)
	c.failsToPost(2)
	w.SetPermissions(c.channel, fake.DefaultPermissions)
	w.pass(match.RetryAfter(2))
	board, _ := c.next()
	w.says(w.current(c.cardID), "1 of 3")
	w.lacks(board, "ran out of time")
}

func TestTournamentEndsIfItsGamesCannotBePostedForAWeek(t *testing.T) {
	w := running(t)
	c := w.newContest(3).begin()
	c.withoutPosting()
	w.pass(7 * 24 * time.Hour)
	w.comesToSay(c.cardID, "could not post its games")
	w.within("its game to be abandoned", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool {
			all, _ := w.store.Residue(ctx, idOf[match.GuildID](w.guild.ID), 100)
			return slices.ContainsFunc(all.Matches, func(m match.Match) bool { return m.Ending == match.NotShown })
		})
	})
}

func TestTournamentGameLostOnTimeCounts(t *testing.T) {
	w := running(t)
	c := w.newContest(3, clock("1m")).begin()
	board, _ := c.next()
	c.stored(func(m match.Match) bool { return !m.Unposted() })
	w.pass(5 * time.Minute)
	w.comesToSay(board.ID, "ran out of time. It counts in the tournament. Ratings are unchanged")
	w.comesToSay(c.cardID, "**2 points**")
}

func TestReplicasPlayEachTournamentGameOnceWhileOneIsKilled(t *testing.T) {
	f := newFleet(t, 1)
	f.DeliverBy(f.toOne)
	f.grow(2)
	c, store := f.newContest(4).begin(), f.database()
	guild := idOf[match.GuildID](f.guild.ID)
	games := func(u fake.User, stage match.Stage) []match.Match {
		filter := persistence.Filter{Guild: guild, User: idOf[match.UserID](u.ID), Stage: stage, Page: persistence.Page{Limit: 9}}
		found, err := store.Matches(f.ctx, filter)
		f.succeeds(err)
		return found
	}
	// The games are found in the store, as a killed replica's claim holds a board back for longer than a test should wait.
	for played := range 6 {
		var loser int
		f.within("a game", func(ctx context.Context) error {
			for loser = -1; loser < 0 && ctx.Err() == nil; {
				loser = slices.IndexFunc(c.players, func(u fake.User) bool { return len(games(u, match.Playing)) > 0 })
			}
			return ctx.Err()
		})
		f.confirm(c.players[loser], f.command(c.players[loser], c.channel, "resign"), "resigned")
		if played == 2 {
			f.killOldest()
		}
	}
	for _, u := range c.players {
		if done, open := len(games(u, match.Finished)), len(games(u, match.Playing)); done != 3 || open != 0 {
			t.Errorf("%s has finished %d games and has %d open, want 3 and 0", u.Name, done, open)
		}
	}
	if _, err := store.LiveTournament(f.ctx, guild, idOf[match.ChannelID](c.channel.ID)); !errors.Is(err, persistence.ErrNotFound) {
		t.Errorf("the tournament has not ended (err %v)", err)
	}
}
