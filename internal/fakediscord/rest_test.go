package fakediscord

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestBadMessagesAreBlamed(t *testing.T) {
	button := `{"type":2,"style":1,"label":"x","custom_id":"a"}`
	row := func(s string) string { return `{"components":[{"type":1,"components":[` + s + `]}]}` }
	for _, c := range []struct {
		blame, body string
		code        int
	}{
		{"content length", `{"content":"` + strings.Repeat("é", 2001) + `"}`, 50035},
		{"in a row: 6", row(strings.Repeat(button+",", 5) + button), 50035},
		{"is repeated", row(button + "," + button), 50035},
		{"not an emoji", row(`{"type":2,"style":1,"custom_id":"a","emoji":{}}`), 50035},
		{"parses and lists", `{"content":"x","allowed_mentions":{"parse":["users"],"users":["1"]}}`, 50035},
		{"not attached", `{"embeds":[{"image":{"url":"attachment://a.png"}}]}`, 50035},
		{"empty", `{}`, 50006},
		{"invalid JSON", `{`, 50109},
		{"allowed_mentions is missing", `{"content":"x"}`, 0},
	} {
		t.Run(c.blame, func(t *testing.T) {
			f := setUp(t)
			f.want(c.code, "POST", f.posts, c.body)
			f.blamed(c.blame)
		})
	}
}

func TestBadCommandsAreBlamed(t *testing.T) {
	f := setUp(t)
	f.want(50035, "PUT", commandsPath, `[{"name":"Game","description":"d"}]`)
	f.want(50035, "PUT", commandsPath, strings.Replace(registration, `"name":"with"`, `"name":"with","required":true`, 1))
	f.blamed("not a valid name", "follows an optional")
}

func TestClientSendsOnlyWhatIsRegistered(t *testing.T) {
	f := setUp(t)
	for command, options := range map[string][]Option{"game": nil, "game stop": nil, "other": nil, "game start": {Opt("pits", 7)}} {
		if _, err := f.Command(f.ann, f.room, command, options...); err == nil {
			t.Errorf("%s %v was sent", command, options)
		}
	}
	f.want(0, "PUT", "/applications/"+AppID+"/commands", `[{"name":"admin","description":"d","default_member_permissions":"32"}]`)
	if _, err := f.Command(f.ann, f.room, "admin"); err == nil {
		t.Error("an ordinary member ran an admin command")
	}
	_, err := f.Command(f.NewAdmin("Mod"), f.room, "admin")
	f.must(err)
}

func TestInteractionsKeepTheirPairingAndDeadlines(t *testing.T) {
	f := setUp(t)
	it, late := f.start(), f.start()
	f.want(50035, "POST", callbackOf(it), `{"type":6}`)
	f.want(0, "POST", callbackOf(it), `{"type":4,"data":`+hello+`}`)
	f.want(40060, "POST", callbackOf(it), `{"type":5}`)
	f.clock.Advance(4 * time.Second)
	f.want(10062, "POST", callbackOf(late), `{"type":5}`)
	f.want(10015, "POST", webhookOf(late), hello)
	f.want(0, "PATCH", webhookOf(it)+"/messages/@original", hello)
	f.clock.Advance(15 * time.Minute)
	f.want(50027, "PATCH", webhookOf(it)+"/messages/@original", hello)
	f.blamed("callback 6 cannot answer")
}

func TestDeferFixesWhoSeesTheReply(t *testing.T) {
	f := setUp(t)
	it := f.start()
	f.want(0, "POST", callbackOf(it), `{"type":5,"data":{"flags":64}}`)
	m := f.want(0, "POST", webhookOf(it), hello)
	f.must(it.Wait(f.ctx))
	if len(f.Messages(f.room, f.ann)) != 1 || len(f.Messages(f.room, f.NewUser("Bo"))) != 0 {
		t.Error("the first follow-up did not fill in the private reply")
	}
	f.want(10008, "PATCH", f.posts+"/"+m.ID, hello)
	f.blamed()
}

func TestOnlyAllowedMentionsInNewMessagesPing(t *testing.T) {
	f := setUp(t)
	id := f.want(0, "POST", f.posts, `{"content":"<@1> <@2> @everyone","allowed_mentions":{"users":["2","3"]}}`).ID
	f.want(0, "PATCH", f.posts+"/"+id, `{"content":"<@1>","allowed_mentions":{"parse":["users"]}}`)
	if m, _ := f.Message(id); !slices.Equal(m.Pinged, []string{"2"}) {
		t.Errorf("pinged %v, want only 2", m.Pinged)
	}
}

func TestTheWorldRefusesWithoutBlame(t *testing.T) {
	f := setUp(t)
	thread := f.NewThread(f.room)
	posts := "/channels/" + thread.ID + "/messages"
	m := f.want(0, "POST", posts, hello)
	f.ArchiveThread(thread)
	f.want(50083, "PATCH", posts+"/"+m.ID, hello)
	f.want(0, "POST", posts, hello)
	f.want(0, "PATCH", posts+"/"+m.ID, hello)
	f.LimitOldEdits(true)
	f.clock.Advance(2 * time.Hour)
	f.want(30046, "PATCH", posts+"/"+m.ID, hello)
	f.LockThread(thread)
	f.want(160005, "POST", posts, hello)
	f.SetPermissions(thread, ViewChannel|SendMessages)
	f.want(50013, "POST", posts, hello)
	f.SetPermissions(thread, 0)
	f.want(50001, "POST", posts, hello)
	f.DeleteChannel(thread)
	f.want(10003, "POST", posts, hello)
	f.blamed()
}

func TestNonceMakesARetryAfterALostAnswerHarmless(t *testing.T) {
	f := setUp(t)
	body := `{"content":"x","nonce":7,"enforce_nonce":true,` + quiet + `}`
	f.Intercept(func(Request) *Fault { return &Fault{Status: 502, After: true} })
	f.want(502, "POST", f.posts, body)
	f.Intercept(nil)
	first := f.Messages(f.room, f.ann)
	if again := f.want(0, "POST", f.posts, body); len(first) != 1 || again.ID != first[0].ID {
		t.Errorf("the retry made message %s beside %v", again.ID, first)
	}
	f.blamed()
}

func TestRetryingEarlyIsBlamed(t *testing.T) {
	f := setUp(t)
	f.Intercept(func(Request) *Fault { return &Fault{Status: 429, RetryAfter: time.Hour} })
	f.want(429, "POST", f.posts, hello)
	f.Intercept(nil)
	f.want(429, "POST", f.posts, hello)
	f.clock.Advance(time.Hour)
	f.want(0, "POST", f.posts, hello)
	f.blamed("before retry_after")
}

func TestEditsAppendFilesUnlessAttachmentsAreListed(t *testing.T) {
	f := setUp(t)
	upload := func(method, path, fields, file string) Message {
		form := "--b\r\nContent-Disposition: form-data; name=\"payload_json\"\r\n\r\n{" + fields + "}\r\n" +
			"--b\r\nContent-Disposition: form-data; name=\"files[0]\"; filename=\"a.png\"\r\n\r\n" + file + "\r\n--b--\r\n"
		return f.send(0, method, path, "multipart/form-data; boundary=b", []byte(form))
	}
	path := f.posts + "/" + upload("POST", f.posts, quiet, "one").ID
	if m := upload("PATCH", path, quiet, "two"); len(m.Attachments) != 2 {
		t.Errorf("after appending: %v", m.Attachments)
	}
	m := upload("PATCH", path, quiet+`,"attachments":[{"id":0}]`, "three")
	if len(m.Attachments) != 1 || string(f.File(m.Attachments[0].ID)) != "three" {
		t.Errorf("after replacing: %v", m.Attachments)
	}
}

func TestEmojiAreCheckedAndCanBeRefused(t *testing.T) {
	f := setUp(t)
	var picture bytes.Buffer
	f.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 128, 128))))
	path := "/applications/" + AppID + "/emojis"
	f.want(50035, "POST", path, `{"name":"p1","image":"data:image/png;base64,AAAA"}`)
	id := f.want(0, "POST", path, `{"name":"p1","image":"data:image/png;base64,`+base64.StdEncoding.EncodeToString(picture.Bytes())+`"}`).ID
	use := `{"content":"<:p1:` + id + `>",` + quiet + `}`
	f.want(0, "POST", f.posts, use)
	f.ForbidEmoji(Guild{ID: f.room.GuildID})
	if m, _ := f.Message(f.want(0, "POST", f.posts, use).ID); m.Content != ":p1:" {
		t.Errorf("a forbidden emoji became %q", m.Content)
	}
	f.AutoMod(Guild{ID: f.room.GuildID}, "p1")
	f.want(200000, "POST", f.posts, use)
	f.blamed("not a picture")
}
