package fakediscord

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

func TestFiftyRequestsASecond(t *testing.T) {
	f := setUp(t)
	it, routes := f.start(), f.routes()
	get := func(path string) *httptest.ResponseRecorder {
		req, res := httptest.NewRequestWithContext(f.ctx, "GET", "/api/v10"+path, nil), httptest.NewRecorder()
		req.Header.Set("Authorization", "Bot "+Token)
		routes.ServeHTTP(res, req)
		return res
	}
	f.want(0, "POST", callbackOf(it), `{"type":4,"data":`+hello+`}`)
	f.clock.Advance(time.Second)
	synctest.Test(t, func(t *testing.T) { // the wall clock stands still here
		for n := range 50 {
			if res := get("/users/@me"); res.Code != http.StatusOK {
				t.Fatalf("request %d: %d", n+1, res.Code)
			}
		}
		f.clock.Advance(400 * time.Millisecond)
		res := get("/gateway/bot")
		var body refusal
		if err := json.Unmarshal(res.Body.Bytes(), &body); err != nil {
			t.Fatal(err)
		}
		if h := res.Header(); res.Code != http.StatusTooManyRequests || !body.Global || body.RetryAfter != 0.601 ||
			h.Get("Retry-After") != "1" || h.Get("X-RateLimit-Global") != "true" || h.Get("X-RateLimit-Scope") != "global" {
			t.Errorf("the 51st: %d %v %s", res.Code, h, res.Body)
		}
		if res := get(webhookOf(it) + "/messages/@original"); res.Code != http.StatusOK {
			t.Errorf("an interaction's route: %d", res.Code)
		}
		for name, pass := range map[string]func(time.Duration){"handed": f.clock.Advance, "wall": time.Sleep} {
			for range 50 {
				get("/users/@me")
			}
			pass(time.Second)
			if res := get("/users/@me"); res.Code != http.StatusOK {
				t.Errorf("a second later on the %s clock: %d", name, res.Code)
			}
		}
	})
}
