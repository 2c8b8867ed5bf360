package rest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	whole    = `"content":"hi","embeds":[],"components":[],"attachments":[],"allowed_mentions":{"parse":[],"users":["7","8"]}`
	callback = "POST /interactions/2/click-secret/callback"
)

var (
	hi      = Message{Content: "hi", Ping: []string{"8", "7", "8"}, Private: true}
	command = &discordgo.ApplicationCommand{Name: "m"}
)

var calls = []struct {
	name        string
	call        func(context.Context, *Client) error
	route, body string
	once        bool
}{
	{"Reply", func(ctx context.Context, c *Client) error { return errOf(c.Reply(ctx, click, hi)) },
		callback, `{"type":4,"data":{` + whole + `,"flags":64}}`, false},
	{"Reply in public", func(ctx context.Context, c *Client) error {
		return sentNine(c.Reply(ctx, click, Message{Content: hi.Content, Ping: hi.Ping}))
	}, callback + "?with_response=true", `{"type":4,"data":{` + whole + `}}`, false},
	{"Update", func(ctx context.Context, c *Client) error { return errOf(c.Update(ctx, click, hi)) },
		callback, `{"type":7,"data":{` + whole + `}}`, false},
	{"DeferReply", func(ctx context.Context, c *Client) error { return c.DeferReply(ctx, click, true) },
		callback, `{"type":5,"data":{"flags":64}}`, false},
	{"DeferUpdate", func(ctx context.Context, c *Client) error { return c.DeferUpdate(ctx, click) },
		callback, `{"type":6}`, false},
	{"EditReply", func(ctx context.Context, c *Client) error { return sentNine(c.EditReply(ctx, click, Original, hi)) },
		"PATCH /webhooks/1/click-secret/messages/@original", `{` + whole + `}`, false},
	{"DeleteOriginal", func(ctx context.Context, c *Client) error { return c.DeleteOriginal(ctx, click) },
		"DELETE /webhooks/1/click-secret/messages/@original", "", false},
	{"FollowUp", func(ctx context.Context, c *Client) error { return sentNine(c.FollowUp(ctx, click, hi)) },
		"POST /webhooks/1/click-secret", `{` + whole + `,"flags":64}`, true},
	{"Post", func(ctx context.Context, c *Client) error { return sentNine(c.Post(ctx, "3", "n", hi)) },
		"POST /channels/3/messages", `{` + whole + `,"nonce":"n","enforce_nonce":true}`, false},
	{"Post with a long nonce", func(ctx context.Context, c *Client) error {
		return sentNine(c.Post(ctx, "3", "The quick brown fox jumps over the lazy dog", hi))
	}, "POST /channels/3/messages", `{` + whole + `,"nonce":"16j7swfXgJRpypq8sAguT41WU","enforce_nonce":true}`, false},
	{"Post without a nonce", func(ctx context.Context, c *Client) error { return sentNine(c.Post(ctx, "3", "", hi)) },
		"POST /channels/3/messages", `{` + whole + `}`, true},
	{"Edit", func(ctx context.Context, c *Client) error { return errOf(c.Edit(ctx, "3", "4", Message{})) },
		"PATCH /channels/3/messages/4", `{"content":"","embeds":[],"components":[],"attachments":[],"allowed_mentions":{"parse":[]}}`, false},
	{"Delete", func(ctx context.Context, c *Client) error { return c.Delete(ctx, "3", "4") },
		"DELETE /channels/3/messages/4", "", false},
	{"Application", func(ctx context.Context, c *Client) error {
		app, err := c.Application(ctx)
		return nine(app.ID, err)
	},
		"GET /applications/@me", "", false},
	{"GatewayBot", func(ctx context.Context, c *Client) error { return errOf(c.GatewayBot(ctx)) },
		"GET /gateway/bot", "", false},
	{"PutCommands", func(ctx context.Context, c *Client) error {
		_, err := c.PutCommands(ctx, "1", "", []Command{{command, []Surface{InServer}, []Install{ServerInstall}}})
		return err
	},
		"PUT /applications/1/commands", `[{"name":"m","options":null,"contexts":[0],"integration_types":[0]}]`, false},
	{"PutCommands in a server", func(ctx context.Context, c *Client) error {
		_, err := c.PutCommands(ctx, "1", "5", []Command{{ApplicationCommand: command}})
		return err
	},
		"PUT /applications/1/guilds/5/commands", `[{"name":"m","options":null}]`, false},
}

func sentNine(sent Sent, err error) error { return nine(sent.ID, err) }

func nine(id string, err error) error {
	if err == nil && id != "9" {
		return fmt.Errorf("got id %q, want 9", id)
	}
	return err
}

func TestEachCallSendsItsWholeBodyAndOnlyOneToken(t *testing.T) {
	for _, tc := range calls {
		t.Run(tc.name, func(t *testing.T) {
			c, s := stubbed(t)
			if err := tc.call(t.Context(), c); err != nil {
				t.Fatal(err)
			}
			got := s.sent[0]
			if route, want := got.Method+" "+got.URL.String(), strings.Replace(tc.route, " ", " https://discord.test/api/v10", 1); route != want {
				t.Errorf("got %s, want %s", route, want)
			}
			if got.body != tc.body {
				t.Errorf("got  %s\nwant %s", got.body, tc.body)
			}
			want := "Bot " + botToken
			if strings.Contains(tc.route, click.Token) {
				want = ""
			}
			if auth := got.Header.Get("Authorization"); auth != want {
				t.Errorf("got authorization %q, want %q", auth, want)
			}
		})
	}
}

func TestOnlySafeCallsAreRepeatedAndNotForEver(t *testing.T) {
	for _, failure := range []answer{{status: 500}, {status: 502, body: "<html>"}, {err: io.ErrUnexpectedEOF}, {delay: 2 * attemptTimeout}} {
		for _, tc := range calls {
			synctest.Test(t, func(t *testing.T) {
				c, s := stubbed(t, failure)
				late := failure.delay > 0 && strings.HasPrefix(tc.route, callback) // Discord would refuse a repeat by then
				if err := tc.call(t.Context(), c); (err != nil) != (tc.once || late) || s.sent[len(s.sent)-1].body != tc.body {
					t.Errorf("%s after %+v: got %v, sent %v", tc.name, failure, err, s.sent)
				}
				c, s = stubbed(t, failure, failure, failure, failure)
				if err := tc.call(t.Context(), c); err == nil || len(s.sent) > maxFailures {
					t.Errorf("%s, always %+v: got %v after %d tries", tc.name, failure, err, len(s.sent))
				}
			})
		}
	}
}

func TestFilesAreUploadedAndListed(t *testing.T) {
	c, s := stubbed(t)
	const png = "\x89PNG\r\n\x1a\n"
	if _, err := c.Update(t.Context(), click, Message{Files: []File{{Name: "board.png", Data: []byte(png)}}}); err != nil {
		t.Fatal(err)
	}
	_, params, err := mime.ParseMediaType(s.sent[0].Header.Get("Content-Type"))
	if err != nil {
		t.Fatal(err)
	}
	form, err := multipart.NewReader(strings.NewReader(s.sent[0].body), params["boundary"]).ReadForm(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	if payload := form.Value["payload_json"][0]; !strings.Contains(payload, `"attachments":[{"id":"0","filename":"board.png"}]`) {
		t.Errorf("the file is not listed in %s", payload)
	}
	if f := form.File["files[0]"][0]; f.Filename != "board.png" || f.Size != int64(len(png)) || f.Header.Get("Content-Type") != "image/png" {
		t.Errorf("got upload %+v", f)
	}
}

func TestARefusalMatchesOneSentinel(t *testing.T) {
	sentinels := []error{ErrUnauthorized, ErrTooLate, ErrAnswered, ErrTokenDead, ErrMessageGone,
		ErrArchived, ErrForbidden, ErrEditLimit, ErrRejected, ErrRateLimited}
	for _, tc := range []struct {
		status, code int
		want         error
	}{
		{401, 0, ErrUnauthorized}, {401, 50027, ErrTokenDead}, {404, 10015, ErrTokenDead}, {404, 10062, ErrTooLate},
		{400, 40060, ErrAnswered}, {404, 10008, ErrMessageGone}, {403, 50083, ErrArchived}, {404, 10003, ErrForbidden},
		{403, 50001, ErrForbidden}, {403, 50013, ErrForbidden}, {400, 160005, ErrForbidden}, {403, 1, ErrForbidden},
		{429, 30046, ErrEditLimit}, {400, 50035, ErrRejected}, {403, 200000, ErrRejected}, {404, 0, nil}, {302, 0, nil},
	} {
		c, s := stubbed(t, answer{status: tc.status, body: fmt.Sprintf(`{"code":%d,"message":"no"}`, tc.code)})
		_, err := c.Edit(t.Context(), "3", "4", hi)
		if e, ok := errors.AsType[*Error](err); !ok || e.Status != tc.status || e.Code != tc.code || len(s.sent) != 1 {
			t.Errorf("%v: got %v after %d tries", tc, err, len(s.sent))
		}
		for _, sentinel := range sentinels {
			if got := errors.Is(err, sentinel); got != errors.Is(tc.want, sentinel) {
				t.Errorf("%v: Is(%q) = %v", tc, sentinel, got)
			}
		}
	}
}

func TestAnInteractionsRefusalNeverBlamesTheBotToken(t *testing.T) {
	c, _ := stubbed(t, answer{status: 401})
	if err := c.DeleteOriginal(t.Context(), click); !errors.Is(err, ErrTokenDead) || errors.Is(err, ErrUnauthorized) {
		t.Errorf("got %v", err)
	}
}

func TestErrorsHoldNoToken(t *testing.T) {
	echo := botToken + " " + click.Token
	for _, a := range []answer{
		{err: io.EOF},
		{err: errors.New(echo)},
		{status: 502, body: echo},
		{status: 400, body: `{"message":"` + echo + `","errors":{"at":"` + echo + `"}}`},
	} {
		c, _ := stubbed(t, a)
		_, err := c.FollowUp(t.Context(), click, hi)
		if err == nil || strings.Contains(fmt.Sprintf("%v %#v", err, err), "secret") {
			t.Errorf("got %v", err)
		}
	}
}

func TestNewRefusesBadSettingsWithoutQuotingThem(t *testing.T) {
	for _, cfg := range []Config{
		{"", "https://discord.test/api"},
		{"a secret\n", "https://discord.test/api"},
		{botToken, ""},
		{botToken, "discord.test/api"},
		{botToken, "https://discord.test/api?secret"},
	} {
		if _, err := New(cfg); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %v", cfg, err)
		}
	}
}

func TestRepliesRunAtOnceAndKeepTheirConnections(t *testing.T) {
	const games = 40
	var dialled atomic.Int32
	var arrived [2]sync.WaitGroup
	var served atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		burst := &arrived[(served.Add(1)-1)/games]
		burst.Done()
		burst.Wait()
		_, _ = io.WriteString(w, `{"id":"9"}`)
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			dialled.Add(1)
		}
	}
	arrived[0].Add(games)
	arrived[1].Add(games)
	server.Start()
	defer server.Close()
	c, err := New(Config{Token: botToken, BaseURL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	for range len(arrived) {
		var wg sync.WaitGroup
		for game := range games {
			wg.Go(func() {
				if _, err := c.EditReply(t.Context(), Interaction{"1", "2", fmt.Sprint("token", game)}, Original, hi); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
	}
	if n := dialled.Load(); n != games {
		t.Errorf("two bursts of %d opened %d connections", games, n)
	}
}

func BenchmarkUpdate(b *testing.B) {
	c, s := stubbed(b)
	var row []discordgo.Button
	for pit := range 3 {
		row = append(row, discordgo.Button{Label: fmt.Sprint(pit), CustomID: "sow:123456789:12:3"})
	}
	board := Message{Content: strings.Repeat("🟤", 100), Buttons: [][]discordgo.Button{row, row, row}}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := c.Update(b.Context(), click, board); err != nil {
			b.Fatal(err)
		}
		s.sent = s.sent[:0]
	}
}

func TestTimeIsTheDateOfDiscordsAnswer(t *testing.T) {
	want := time.Date(2020, time.May, 4, 3, 2, 1, 0, time.UTC)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Date", want.Format(http.TimeFormat))
	}))
	defer server.Close()
	c, err := New(Config{Token: "t", BaseURL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if got, err := c.Time(t.Context()); err != nil || !got.Equal(want) {
		t.Errorf("got %v (err %v), want %v", got, err, want)
	}
}
