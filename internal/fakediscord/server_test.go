package fakediscord

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
)

const (
	registration = `[{"name":"game","description":"d","options":[{"type":1,"name":"start","description":"d","options":[
		{"type":4,"name":"pits","description":"d","max_value":6,"autocomplete":true},
		{"type":6,"name":"with","description":"d"}]}]}]`
	quiet = `"allowed_mentions":{"parse":[]}`
	hello = `{"content":"hello",` + quiet + `}`
	board = `{"content":"board",` + quiet + `,"components":[{"type":1,"components":[{"type":2,"style":1,"label":"1 go","custom_id":"a"}]}]}`
)

type fixture struct {
	*Server
	t     *testing.T
	ctx   context.Context
	clock *clockwork.FakeClock
	room  Channel
	ann   User
	posts string
}

func setUp(t *testing.T) fixture {
	t.Helper()
	clock := clockwork.NewFakeClock()
	s, err := New(clock)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	room := s.NewChannel(s.NewGuild())
	f := fixture{s, t, ctx, clock, room, s.NewUser("Ann"), "/channels/" + room.ID + "/messages"}
	f.want(0, "PUT", "/applications/"+AppID+"/commands", registration)
	s.DeliverBy(func([]byte) {})
	return f
}

// want makes a request and checks its JSON error code, or failing that its
// error status; 0 is success.
func (f fixture) want(code int, method, path, body string) Message {
	f.t.Helper()
	return f.send(code, method, path, "application/json", []byte(body))
}

func (f fixture) send(code int, method, path, kind string, body []byte) Message {
	f.t.Helper()
	req, err := http.NewRequestWithContext(f.ctx, method, f.URL()+"/api/v10"+path, bytes.NewReader(body))
	f.must(err)
	req.Header.Set("Authorization", "Bot "+Token)
	req.Header.Set("Content-Type", kind)
	res, err := http.DefaultClient.Do(req)
	f.must(err)
	data, err := io.ReadAll(res.Body)
	f.must(err)
	f.must(res.Body.Close())
	var answer struct {
		Message
		Code int
	}
	_ = json.Unmarshal(data, &answer)
	if answer.Code == 0 && res.StatusCode >= 400 {
		answer.Code = res.StatusCode
	}
	if answer.Code != code {
		f.t.Fatalf("%s %s: got %d %s, want %d; violations %q", method, path, res.StatusCode, data, code, f.Violations())
	}
	return answer.Message
}

func (f fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) blamed(parts ...string) {
	f.t.Helper()
	got := f.Violations()
	ok := len(got) == len(parts)
	for i := 0; ok && i < len(got); i++ {
		ok = strings.Contains(got[i], parts[i])
	}
	if !ok {
		f.t.Fatalf("violations %q, want %q", got, parts)
	}
}

func (f fixture) start() *Interaction {
	f.t.Helper()
	it, err := f.Command(f.ann, f.room, "game start")
	f.must(err)
	return it
}

func callbackOf(it *Interaction) string {
	return "/interactions/" + it.ID + "/" + it.Token + "/callback"
}

func webhookOf(it *Interaction) string { return "/webhooks/" + AppID + "/" + it.Token }
