package fakediscord

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

type client struct {
	fixture
	ws *websocket.Conn
}

func (f fixture) logIn(op int, fields string) client {
	f.t.Helper()
	f.DeliverBy(nil)
	ws, res, err := websocket.DefaultDialer.DialContext(f.ctx, f.gatewayURL(), nil)
	f.must(err)
	f.must(res.Body.Close())
	f.t.Cleanup(func() { _ = ws.Close() })
	f.must(ws.SetReadDeadline(time.Now().Add(time.Minute)))
	c := client{f, ws}
	c.expect(opHello, "")
	f.must(ws.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"op":%d,"d":{"token":%q,%s}}`, op, Token, fields)))
	return c
}

func (c client) expect(op int, event string) json.RawMessage {
	c.t.Helper()
	var got frame
	c.must(c.ws.ReadJSON(&got))
	if got.Op != op || got.Type != event {
		c.t.Fatalf("got op %d %s, want op %d %s", got.Op, got.Type, op, event)
	}
	return got.Data
}

func (c client) expectClose(code int) {
	c.t.Helper()
	if _, _, err := c.ws.ReadMessage(); !websocket.IsCloseError(err, code) {
		c.t.Fatalf("got %v, want close %d", err, code)
	}
}

func TestResumeReplaysUntilTheBotClosesNormally(t *testing.T) {
	f := setUp(t)
	var ready login
	f.must(json.Unmarshal(f.logIn(opIdentify, `"intents":0`).expect(opDispatch, "READY"), &ready))
	f.DropConnections()
	f.start()
	resume := `"seq":1,"session_id":"` + ready.SessionID + `"`
	c := f.logIn(opResume, resume)
	c.expect(opDispatch, "INTERACTION_CREATE")
	c.expect(opDispatch, "RESUMED")
	f.must(c.ws.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(1000, "")))
	c.expectClose(1000)
	f.logIn(opResume, resume).expect(opInvalidSession, "")
	f.blamed()
}

func TestBadIdentifiesAreBlamed(t *testing.T) {
	f := setUp(t)
	f.logIn(opIdentify, `"intents":0,"token":"wrong"`).expectClose(4004)
	f.logIn(opIdentify, `"intents":32768`).expectClose(4014)
	f.logIn(opIdentify, `"intents":0`).expect(opDispatch, "READY")
	f.logIn(opIdentify, `"intents":0`).expect(opInvalidSession, "")
	f.SetLimits(Limits{Remaining: 0})
	f.logIn(opIdentify, `"intents":0`).expectClose(4004)
	f.blamed("privileged", "within 5 s", "no logins left")
}

func TestEventsGoToTheGuildsShard(t *testing.T) {
	f := setUp(t)
	f.SetLimits(Limits{Shards: 2, MaxConcurrency: 2, Remaining: 2})
	even, odd := f.logIn(opIdentify, `"intents":1,"shard":[0,2]`), f.logIn(opIdentify, `"intents":1,"shard":[1,2]`)
	f.must(f.AwaitReady(f.ctx))
	f.RemoveGuild(f.NewGuild())
	f.start()
	for _, event := range []string{"READY", "GUILD_CREATE", "INTERACTION_CREATE"} {
		even.expect(opDispatch, event)
	}
	for _, event := range []string{"READY", "GUILD_CREATE", "GUILD_DELETE"} {
		odd.expect(opDispatch, event)
	}
}

func TestOnlyADuplicateExcusesASecondAnswer(t *testing.T) {
	f := setUp(t)
	f.logIn(opIdentify, `"intents":0`).expect(opDispatch, "READY")
	for _, twice := range []bool{true, false} {
		f.DeliverTwice(twice)
		it := f.start()
		f.want(0, "POST", callbackOf(it), `{"type":5}`)
		f.want(40060, "POST", callbackOf(it), `{"type":5}`)
	}
	f.blamed("acknowledged twice")
}

func TestDiscordgoReadsThePayloads(t *testing.T) {
	f := setUp(t)
	c := f.logIn(opIdentify, `"intents":1`)
	f.must(json.Unmarshal(c.expect(opDispatch, "READY"), new(discordgo.Ready)))
	f.must(json.Unmarshal(c.expect(opDispatch, "GUILD_CREATE"), new(discordgo.GuildCreate)))
	bo := f.NewUser("Bo")
	it, err := f.Command(f.ann, f.room, "game start", Opt("pits", 4), Opt("with", bo))
	f.must(err)
	var got discordgo.Interaction
	f.must(json.Unmarshal(c.expect(opDispatch, "INTERACTION_CREATE"), &got))
	data := got.ApplicationCommandData()
	if data.Options[0].Options[0].IntValue() != 4 || data.Resolved.Users[bo.ID].GlobalName != "Bo" || got.AppPermissions != int64(DefaultPermissions) {
		t.Errorf("command read as %+v", got)
	}

	f.want(0, "POST", callbackOf(it), `{"type":4,"data":`+board+`}`)
	outdated, _ := it.Original()
	f.want(0, "PATCH", f.posts+"/"+outdated.ID, `{"components":[],`+quiet+`}`)
	_, err = f.Click(bo, outdated, "1")
	f.must(err)
	f.must(json.Unmarshal(c.expect(opDispatch, "INTERACTION_CREATE"), &got))
	if got.MessageComponentData().CustomID != "a" || got.Message.ID != outdated.ID || got.Member.User.ID != bo.ID {
		t.Errorf("click read as %+v", got)
	}
}
