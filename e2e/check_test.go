package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

// check runs the command, and returns its report once nothing else is left in the channel.
func (w *world) check(c fake.Channel, want ...string) fake.Message {
	w.t.Helper()
	report := w.private(w.admin(w.NewAdmin("Mo"), c, "check"))
	w.comesToSay(report.ID, "What I tried")
	mt.Same(w.t, "messages left", len(w.Messages(c, fake.User{})), 0)
	return w.says(w.current(report.ID), want...)
}

func TestCheckTriesEverythingAndNamesEachCure(t *testing.T) {
	w := newWorld(t)
	w.uploadsUpTo(40)
	sound := w.check(w.NewChannel(w.guild), "<:", "Version", "Last snapshot", "Delay to Discord", "Emoji uploaded: 40 of")
	mt.Same(t, "trials that worked", strings.Count(sound.Text(), "✅"), 5)
	w.lacks(sound, fake.Token)

	for want, spoil := range map[string]func(fake.Guild, fake.Channel){
		"Post a message · **failed**\nGive me **View Channel** and **Send Messages**": func(_ fake.Guild, c fake.Channel) { w.SetPermissions(c, fake.ViewChannel) },
		"Show my own emoji · **failed**\nDiscord replaced":                            func(g fake.Guild, _ fake.Channel) { w.ForbidEmoji(g) },
		"Send a picture · **failed**\nDiscord has limited uploads":                    func(g fake.Guild, _ fake.Channel) { w.LimitUploads(g) },
	} {
		g := w.NewGuild()
		c := w.NewChannel(g)
		spoil(g, c)
		mt.Same(t, "failures", strings.Count(w.check(c, want).Text(), "❌"), 1)
	}
}

func TestCheckBlamesTheCallThatFailed(t *testing.T) {
	w := running(t)
	for _, c := range []struct {
		method string
		fault  fake.Fault
		want   string
		left   int
	}{
		{http.MethodPost, fake.Fault{Status: 400, Code: 200000}, "Post a message · **failed**\nDiscord refused the text", 0},
		{http.MethodPost, fake.Fault{Status: 403, Code: 40333}, "Post a message · **failed**\nDiscord could not be reached", 0},
		{http.MethodPatch, fake.Fault{Status: 403, Code: 50001}, "Edit it · **failed**\nGive me **View Channel**", 0},
		{http.MethodDelete, fake.Fault{Status: 403, Code: 50001}, "Delete the message · **failed**\nGive me **View Channel**", 1},
	} {
		channel := w.NewChannel(w.guild)
		w.Intercept(func(r fake.Request) *fake.Fault {
			if r.Method == c.method && strings.HasPrefix(r.Path, "/channels/") {
				return &c.fault
			}
			return nil
		})
		report := w.private(w.admin(w.NewAdmin("Mo"), channel, "check"))
		w.comesToSay(report.ID, "What I tried")
		report = w.says(w.current(report.ID), c.want, fmt.Sprintf("status %d and code %d", c.fault.Status, c.fault.Code))
		mt.Same(t, "failures", strings.Count(report.Text(), "❌"), 1)
		mt.Same(t, "messages left", len(w.Messages(channel, fake.User{})), c.left)
	}
}

func TestCheckGivesTheRealVersionSnapshotAndDelay(t *testing.T) {
	w := running(t)
	var printed strings.Builder
	w.runTo(w.ctx, &printed, newSpyStore(), "--version")
	w.check(w.NewChannel(w.guild), "Version: `"+strings.Fields(printed.String())[1]+"`", "Last snapshot: none yet")

	w.stop()
	w.snapshot()
	w.clock.Advance(time.Hour) // to the time of that snapshot
	w.start()
	w.Intercept(func(r fake.Request) *fake.Fault {
		if isCallback(r) {
			w.clock.Advance(123 * time.Millisecond)
		}
		return nil
	})
	w.check(w.NewChannel(w.guild), "Last snapshot: "+w.in(0), "in milliseconds: 123")
}

func TestAServerWithoutTheBotIsOfferedItsInvite(t *testing.T) {
	w := running(t)
	w.logs("adds its commands to a server, but not the bot", 1)
	ada, c := w.NewUser("Ada"), w.NewChannel(w.NewGuildWithCommandsOnly())
	const invite = "scope=bot+applications.commands"
	w.lacks(w.helpPage(ada, c, "Commands", invite), "View Channel")
	w.lacks(w.private(w.command(ada, c, "tournament"), invite), "View Channel")
	w.check(c, invite)
	w.gameIn(c, ada, w.NewUser("Ben"), kalah).play("3")

	w.SetPortal(fake.Portal{AddsBot: true})
	w.restart()
	mt.Same(t, "warnings", strings.Count(w.log.String(), "but not the bot"), 1)
}

func TestInAPrivateThreadTheBotAsksToBeMentioned(t *testing.T) {
	w := running(t)
	w.within("the bot to know its server", func(ctx context.Context) error {
		return w.store.await(ctx, func() bool { s, _ := w.store.Server(ctx, idOf[match.GuildID](w.guild.ID)); return s.Joined })
	})
	ada, c := w.NewUser("Ada"), w.NewPrivateThread(w.NewChannel(w.guild))
	w.helpPage(ada, c, "Commands", "Mention me")
	w.private(w.command(ada, c, "tournament"), "Mention me")
	w.check(c, "Mention me")
	w.MentionBot(c)
	w.public(w.command(ada, c, "tournament"), "1 of 8")
}

func TestAnEntryPointCommandIsKept(t *testing.T) {
	for _, inOneServer := range []bool{false, true} {
		t.Run("", func(t *testing.T) {
			w := newWorld(t)
			w.allow("Launch an activity")
			w.SetPortal(fake.Portal{Activities: true})
			w.start()
			if inOneServer {
				w.env["DISCORD_GUILD_ID"] = w.guild.ID
				w.restart()
			}
			w.private(w.command(w.NewUser("Ada"), w.NewChannel(w.guild), "help"))
			mt.Same(t, "the first global command", w.Commands()[0].Type, fake.EntryPoint)
			mt.Same(t, "it is alone", len(w.Commands()) == 1, inOneServer)
		})
	}
}

func TestAReplyThatDiscordMakesPrivateDoesNotBecomeTheBoard(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.players[0].Permissions &^= fake.SendMessages
	mute := g.players[0]

	hidden := w.private(w.command(mute, g.channel, "sow", fake.Opt("pit", 1)))
	w.comesToSay(hidden.ID, "Only you can see this copy")
	mt.Same(t, "its buttons", len(w.current(hidden.ID).Buttons()), 0)
	g.advance("1")
	g.shown()

	for _, command := range []string{"challenge", "tournament"} {
		c := w.NewChannel(w.guild)
		w.comesToSay(w.private(w.command(mute, c, command)).ID, "you may not send messages")
		w.pass(time.Minute)
		w.public(w.command(g.players[1], c, command))
		mt.Same(t, "public messages", len(w.Messages(c, fake.User{})), 1)
	}
}

func TestARefusedPictureOrLinkIsLeftOut(t *testing.T) {
	w := running(t)
	start := opening(0, 3, 1)
	g := w.newGame(start)
	g.play(lineTo(start, toTheEnd))
	w.LimitUploads(w.guild)
	review := w.public(w.command(g.players[0], g.channel, "review"), "Accuracy")
	mt.Same(t, "pictures", len(review.Attachments), 0)

	w.FilterLinks(w.guild)
	w.lacks(w.private(w.command(g.players[0], g.channel, "games"), "against Ben"), "https")
}

func TestARefusedReviewIsNotLeftThinking(t *testing.T) {
	w := running(t)
	start := opening(0, 3, 1)
	g := w.newGame(start)
	g.play(lineTo(start, toTheEnd))
	deferredReview := func() *fake.Interaction {
		g.wait(time.Minute)
		held := newGate(t)
		w.store.listing.Store(held)
		it := w.must(w.Command(g.players[0], g.channel, "mancala review"))
		<-held.reached
		w.clock.Advance(time.Second)
		w.await("the deferral", func() bool { m, _ := it.Original(); return m.Loading() })
		held.open()
		return it
	}
	for fault, want := range map[fake.Fault]string{
		{Status: 403, Code: 400001}: "Accuracy",
		{Status: 400, Code: 240000}: "Accuracy",
		{Status: 400, Code: 200000}: "Discord refused my reply",
		{Status: 403, Code: 50013}:  "Discord did not take my reply",
	} {
		w.Intercept(func(r fake.Request) *fake.Fault {
			if strings.Contains(string(r.Body), "review.png") {
				return &fault
			}
			return nil
		})
		it := deferredReview()
		w.pass(0)
		made := it.Messages()
		mt.Same(t, "messages", len(made), 1)
		w.says(made[0], want)
	}
}

func TestAMemberWhoIsTimedOutCannotBeChallenged(t *testing.T) {
	w := running(t)
	ada, ben, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	ben.TimedOutUntil = w.clock.Now().Add(7 * day)
	w.UpdateUser(ben)
	w.private(w.command(ada, c, "challenge", fake.Opt("opponent", ben)), "timed them out")
	w.pass(8 * day)
	w.public(w.command(ada, c, "challenge", fake.Opt("opponent", ben)))
}
