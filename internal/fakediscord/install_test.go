package fakediscord

import (
	"strings"
	"testing"
)

const (
	commandsPath = "/applications/" + AppID + "/commands"
	anywhere     = `[{"name":"game","description":"d","integration_types":[0,1],"contexts":[0,1,2]},
		{"name":"admin","description":"d","integration_types":[0],"contexts":[0]},{"type":2,"name":"Play With"}]`
	reply = `{"type":4,"data":` + board + `}`
)

// setUpAway has Ann install the application, and keeps the last payload.
func setUpAway(t *testing.T) (f fixture, bob User, sent *string) {
	f, sent = setUp(t), new("")
	f.want(0, "PUT", commandsPath, anywhere)
	f.DeliverBy(func(p []byte) { *sent = string(p) })
	f.Install(f.ann)
	return f, f.NewUser("Bob"), sent
}

func (f fixture) answered(u User, c Channel) (*Interaction, Message) {
	f.t.Helper()
	it, err := f.Command(u, c, "game")
	f.must(err)
	f.want(0, "POST", callbackOf(it), reply)
	m, _ := it.Original()
	return it, m
}

func TestEachPlaceHasItsOwnCommandsAndPayload(t *testing.T) {
	f, bob, sent := setUpAway(t)
	elsewhere, ann := f.NewChannel(f.NewGuildWithoutBot()), `"1":"`+f.ann.ID+`"}`
	for name, c := range map[string]struct {
		channel         Channel
		forAnn, forBob  int
		context, owners string
	}{
		"guild":       {f.room, 3, 3, "0", `{"0":"` + f.room.GuildID + `",` + ann},
		"without bot": {elsewhere, 2, 0, "0", "{" + ann},
		"bot's DM":    {f.BotDM(f.ann), 2, 0, "1", `{"0":"0",` + ann},
		"DM":          {f.NewChat(f.ann, bob), 2, 0, "2", "{" + ann},
		"group":       {f.NewChat(f.ann, bob, f.NewUser("Cy")), 2, 0, "2", "{" + ann},
	} {
		if a, b := len(f.Offered(f.ann, c.channel)), len(f.Offered(bob, c.channel)); a != c.forAnn || b != c.forBob {
			t.Errorf("%s: Ann is offered %d commands and Bob %d", name, a, b)
		}
		_, err := f.UserMenu(f.ann, c.channel, "Play With", bob)
		f.must(err)
		inGuild := c.context == "0"
		for part, want := range map[string]bool{
			`"context":` + c.context: true, `"authorizing_integration_owners":` + c.owners: true, `"target_id":"` + bob.ID: true,
			`"member":`: inGuild, `"members":`: inGuild, `"guild_id":`: inGuild, `"user":{"id":"` + f.ann.ID: true,
		} {
			if strings.Contains(*sent, part) != want {
				t.Errorf("%s: has %s is not %v in %s", name, part, want, *sent)
			}
		}
	}
}

func TestCommandsAskOnlyForWhatIsAllowed(t *testing.T) {
	f := setUp(t)
	f.want(50035, "PUT", "/applications/"+AppID+"/guilds/"+f.room.GuildID+"/commands", anywhere)
	f.want(50035, "PUT", commandsPath, `[{"type":2,"name":"Play With","description":"d"}]`)
	f.SetPortal(Portal{NoUserInstall: true})
	f.want(50035, "PUT", commandsPath, anywhere)
	f.want(50035, "PUT", commandsPath, `[{"name":"game","description":"d","contexts":[2]}]`)
	f.blamed("only a global command", "no description", "does not allow", "needs integration type 1")
}

func TestAUserInstallGivesOnlyTheToken(t *testing.T) {
	f, bob, sent := setUpAway(t)
	chat := f.NewChat(f.ann, bob)
	it, m := f.answered(f.ann, chat)
	for range maxFollowUps {
		f.want(0, "POST", webhookOf(it), hello)
	}
	f.want(40094, "POST", webhookOf(it), hello)
	f.want(50001, "PATCH", "/channels/"+chat.ID+"/messages/"+m.ID, hello)
	f.blamed("follow-ups", "no channel routes")

	_, err := f.Click(bob, m, "a")
	f.must(err)
	if !strings.Contains(*sent, `"authorizing_integration_owners":{"1":"`+f.ann.ID+`"},"attachment_size_limit"`) {
		t.Errorf("Bob's press is not on Ann's installation: %s", *sent)
	}
	if _, err := f.Click(f.NewUser("Cy"), m, "a"); err == nil {
		t.Error("a stranger to the chat pressed a button")
	}
}

func TestRepliesArePrivateWithoutUseExternalAppsUntilTheBotIsAdded(t *testing.T) {
	f, _, _ := setUpAway(t)
	g := f.NewGuildWithoutBot()
	room, limited := f.NewChannel(g), f.ann
	limited.Permissions &^= UseExternalApps
	_, allowed := f.answered(f.ann, room)
	_, forced := f.answered(limited, room)
	f.RestoreGuild(g)
	it, added := f.answered(limited, room)
	if allowed.Ephemeral() || !forced.Ephemeral() || added.Ephemeral() {
		t.Errorf("flags are %d, %d and %d; want only the second private", allowed.Flags, forced.Flags, added.Flags)
	}
	for range maxFollowUps + 1 {
		f.want(0, "POST", webhookOf(it), hello)
	}
	f.want(0, "POST", "/channels/"+room.ID+"/messages", hello)
	f.blamed()
}

func TestDMsFromTheBotCanBeRefused(t *testing.T) {
	f, bob, _ := setUpAway(t)
	opened := f.want(0, "POST", "/users/@me/channels", `{"recipient_id":"`+bob.ID+`"}`)
	if opened.ID != f.BotDM(bob).ID {
		t.Fatalf("opened %s, not Bob's DM", opened.ID)
	}
	posts := "/channels/" + opened.ID + "/messages"
	f.RefuseDMs(bob, DMsClosed)
	f.want(50007, "POST", posts, hello)
	f.RefuseDMs(bob, DMsOpen)
	f.want(0, "POST", posts, hello)
	f.RemoveGuild(Guild{f.room.GuildID})
	f.want(50278, "POST", posts, hello)
	f.blamed()
}
