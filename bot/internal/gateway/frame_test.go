package gateway

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
)

// unread lists the events that Discord sends to this bot and that the bot does not use.
var unread = strings.Fields(`GUILD_UPDATE GUILD_ROLE_CREATE GUILD_ROLE_UPDATE GUILD_ROLE_DELETE GUILD_MEMBER_UPDATE
	CHANNEL_CREATE CHANNEL_UPDATE CHANNEL_DELETE CHANNEL_PINS_UPDATE THREAD_CREATE THREAD_UPDATE THREAD_DELETE THREAD_LIST_SYNC
	THREAD_MEMBER_UPDATE THREAD_MEMBERS_UPDATE STAGE_INSTANCE_CREATE STAGE_INSTANCE_UPDATE STAGE_INSTANCE_DELETE
	VOICE_CHANNEL_STATUS_UPDATE VOICE_CHANNEL_START_TIME_UPDATE VOICE_STATE_UPDATE VOICE_SERVER_UPDATE USER_UPDATE
	APPLICATION_COMMAND_PERMISSIONS_UPDATE ENTITLEMENT_CREATE ENTITLEMENT_UPDATE ENTITLEMENT_DELETE
	SUBSCRIPTION_CREATE SUBSCRIPTION_UPDATE SUBSCRIPTION_DELETE GUILD_MEMBERS_CHUNK RATE_LIMITED
	NOT_INVENTED_YET __CONNECT__ __EVENT__`)

// malformed lists data that is invalid for every kind of event that the bot uses.
var malformed = []string{
	`{}`, `null`, `7`, `"text"`, `[null]`, `{"id":5}`, `{"id":null}`, `{"session_id":"s","guilds":[null]}`, `{"session_id":"s","guilds":{"id":1}}`,
	`{"id":"1","unavailable":"yes","type":3}`, `{"id":"1","unavailable":0,"type":2,"data":{"options":7}}`,
}

func dispatchFrame(seq int, kind, data string) string {
	return fmt.Sprintf(`{"op":0,"s":%d,"t":%q,"d":%s}`, seq, kind, data)
}

func eventOf(text string) (string, error) {
	f, err := readFrame([]byte(text))
	if err != nil {
		return "", err
	}
	event, err := f.event()
	return string(event), err
}

var trimmed = map[string]string{
	`{"t":"INTERACTION_CREATE","s":7,"op":0,"d":{"locale":"en","id":"1","type":3,"member":{"nick":"\"}","user":{"id":"2","x":1}},` +
		`"message":{"components":[{"type":17}],"id":"3"},"data":{"custom_id":"a"}}}`: dispatchFrame(7, "INTERACTION_CREATE",
		`{"locale":"en","id":"1","type":3,"member":{"nick":"\"}","user":{"id":"2"}},"message":{"id":"3"},"data":{"custom_id":"a"}}`),
	dispatchFrame(8, "INTERACTION_CREATE", `{"id":"1","type":99,"member":null}`): dispatchFrame(8, "INTERACTION_CREATE", `{"id":"1","type":99,"member":null}`),
	dispatchFrame(1, "READY", `{"v":10,"session_id":"s","guilds":[{"id":"1","roles":[null]},{"id":"2"}]}`): dispatchFrame(1, "READY",
		`{"session_id":"s","guilds":[{"id":"1"},{"id":"2"}]}`),
	dispatchFrame(2, "GUILD_DELETE", `{"id":"1","unavailable":true}`): dispatchFrame(2, "GUILD_DELETE", `{"id":"1","unavailable":true}`),
	dispatchFrame(3, "GUILD_CREATE", `{"id":"1","channels":[null]}`):  dispatchFrame(3, "GUILD_CREATE", `{"id":"1"}`),
	dispatchFrame(4, "RESUMED", `null`):                               dispatchFrame(4, "RESUMED", `{}`),
}

func TestDiscordgoGetsOnlyWhatTheBotReads(t *testing.T) {
	for text, want := range trimmed {
		if got, err := eventOf(text); got != want {
			t.Errorf("%s\n got %s (err %v)\nwant %s", text, got, err, want)
		}
	}
	for _, kind := range unread {
		if got, err := eventOf(dispatchFrame(1, kind, `{"id":"1"}`)); got != "" || err != nil {
			t.Errorf("%s: got %s (err %v), want nothing", kind, got, err)
		}
	}
}

func TestDiscordgoGetsNothingMalformed(t *testing.T) {
	for _, kind := range []string{"READY", "GUILD_DELETE", "INTERACTION_CREATE"} {
		for _, data := range malformed {
			if got, err := eventOf(dispatchFrame(1, kind, data)); got != "" || err == nil {
				t.Errorf("%s with %s: got %s (err %v), want an error", kind, data, got, err)
			}
		}
	}
}

func TestEveryEventCountsForHeartbeatsAndResumes(t *testing.T) {
	t.Parallel()
	s, b := scripted(t, quick)
	p, seq := s.identifies().ready(), 1
	for _, kind := range append([]string{"GUILD_CREATE", "GUILD_DELETE", "INTERACTION_CREATE"}, unread...) {
		for _, data := range malformed {
			seq++
			p.send(dispatchFrame(seq, kind, data))
		}
	}
	p.send(`{"op":10,"d":{"heartbeat_interval":-1}}`, `{"op":1}`).expect(fmt.Sprintf(`{"op":1,"d":%d}`, seq)).Close()
	s.resumes(seq).send(interaction(seq+1, "a"))
	want(t, b.interactions, "a")
}

func TestAnUnreadableReadyCostsOnlyTheConnection(t *testing.T) {
	t.Parallel()
	s, b := scripted(t, quick)
	for _, data := range malformed {
		s.identifies().send(dispatchFrame(1, "READY", data))
	}
	s.identifies().ready()
	want(t, b.online, true)
}

// FuzzFrames gives every frame that passes the checks to a real discordgo session. If that panics, the process
// ends and the test fails.
func FuzzFrames(f *testing.F) {
	for text := range trimmed {
		f.Add(text)
		f.Add(text[:len(text)/2])
	}
	for _, kind := range []string{"READY", "GUILD_CREATE", "GUILD_DELETE", "INTERACTION_CREATE", "GUILD_UPDATE", "VOICE_STATE_UPDATE"} {
		for _, data := range malformed {
			f.Add(dispatchFrame(2, kind, data))
		}
	}
	f.Add(dispatchFrame(2, "INTERACTION_CREATE", `{"id":"1","type":5,"data":{"components":[{"type":1,"components":[null]}]}}`))
	f.Add(dispatchFrame(2, "INTERACTION_CREATE", `{"id":"1","type":2,"data":{"options":[null],"resolved":{"messages":{"1":null}}}}`))
	for member := range strings.FieldsSeq(`"type":259 "type":3.0 "type":2 "id":"" "token":1 "token":"\x" "app_permissions":8 "app_permissions":"+8"
		"member":{"permissions":"9223372036854775808"} "member":{"user":[]} "message":{"flags":"64"} "data":{"values":1}`) {
		f.Add(dispatchFrame(2, "INTERACTION_CREATE", `{`+member+`,"id":"1","type":3,"data":{}}`))
		f.Add(dispatchFrame(2, "INTERACTION_CREATE", `{"id":"1","type":3,"data":{},`+member+`}`))
	}
	f.Add(hello)

	s := &shard{fleet: &fleet{count: 1}, Log: slog.New(slog.DiscardHandler)}
	local, err := s.openSession(f.Context(), func(error) {})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(local.close)
	go func() {
		for err := error(nil); err == nil; {
			_, _, err = local.conn.ReadMessage()
		}
	}()
	if err := local.send(fmt.Appendf(nil, `{"op":10,"d":{"heartbeat_interval":%d}}`, (24 * time.Hour).Milliseconds())); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = DecodeInteraction([]byte(text))
		passed, _ := eventOf(text)
		if passed == "" {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		event, err := local.dispatch(ctx, []byte(passed))
		if err != nil {
			t.Fatalf("%s: %v", passed, err)
		}
		if err := json.Unmarshal(event.RawData, event.Struct); err != nil {
			t.Errorf("discordgo could not decode %s: %v", passed, err)
		}
		var whole bool
		switch e := event.Struct.(type) {
		case *discordgo.Ready:
			whole = e.SessionID != ""
		case *discordgo.Resumed:
			whole = true
		case *discordgo.GuildCreate:
			whole = e.Guild != nil && e.ID != ""
		case *discordgo.GuildDelete:
			whole = e.Guild != nil && e.ID != ""
		case *discordgo.InteractionCreate:
			whole = e.Interaction != nil && e.Type != 0
		}
		if !whole {
			t.Errorf("discordgo made %#v of %s", event.Struct, passed)
		}
	})
}
