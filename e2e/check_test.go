package e2e

import (
	"context"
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

func TestAMemberWhoIsTimedOutCannotBeChallenged(t *testing.T) {
	w := running(t)
	ada, ben, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	ben.TimedOutUntil = w.clock.Now().Add(7 * day)
	w.UpdateUser(ben)
	w.private(w.command(ada, c, "challenge", fake.Opt("opponent", ben)), "timed them out")
	w.pass(8 * day)
	w.public(w.command(ada, c, "challenge", fake.Opt("opponent", ben)))
}
