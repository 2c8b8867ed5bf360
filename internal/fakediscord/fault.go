package fakediscord

import (
	"bytes"
	"cmp"
	"maps"
	"net/http"
	"time"
)

// Request is a REST request as an interceptor sees it.
type Request struct {
	Method string
	// Path has no /api/vN prefix and no query: "/channels/1/messages/2".
	Path string
	// Body is the JSON body, or the payload_json of a multipart one.
	Body []byte
}

// Fault is an injected failure.
type Fault struct {
	// Status is the HTTP status, such as 429 or 503.
	Status int
	// Code is Discord's JSON error code, if any.
	Code int
	// RetryAfter goes with a 429 and defaults to a second. Coming back sooner
	// is a violation.
	RetryAfter time.Duration
	// Global extends a 429 to every route but the interaction ones.
	Global bool
	// HTML answers with a web page, as Discord's proxy does.
	HTML bool
	// After lets the request take effect before its answer is replaced.
	After bool
}

// Intercept has hook see every REST request before it is served; nil removes
// it. The hook runs concurrently and outside the lock, so it may block or call
// the server. It returns nil to let the request through.
func (s *Server) Intercept(hook func(Request) *Fault) { s.update(func() { s.intercept = hook }) }

// Translate has the JSON body of every REST request rewritten before anything else reads it.
func (s *Server) Translate(rewrite func(body []byte) []byte) {
	s.update(func() { s.translate = rewrite })
}

func (f *Fault) refusal() *refusal {
	r := &refusal{status: f.Status, Message: http.StatusText(f.Status)}
	if f.Status == http.StatusTooManyRequests {
		r = rateLimited(cmp.Or(f.RetryAfter, time.Second), f.Global)
	}
	r.Code, r.html = f.Code, f.HTML
	return r
}

// inFlight is how long after a 429 other requests may still have been on their
// way. They are refused without blame.
const inFlight = 250 * time.Millisecond

const globalHold = "global"

// A hold is a 429 that the bot has yet to wait out.
type hold struct {
	until pause
	since time.Time
	cause Request
}

func (s *Server) startHold(c *call, r *refusal) {
	maps.DeleteFunc(s.holds, func(_ string, h hold) bool { return s.left(h.until) <= 0 })
	wait := time.Duration(r.RetryAfter * float64(time.Second))
	// A millisecond is forgiven for rounding.
	h := hold{s.pauseFor(wait - time.Millisecond), time.Now(), c.Request}
	s.holds[c.Method+c.Path] = h
	if r.Global {
		s.holds[globalHold] = h
	}
}

func (s *Server) throttle(c *call) *refusal {
	keys := []string{c.Method + c.Path}
	if c.needsToken {
		keys = append(keys, globalHold)
	}
	for _, key := range keys {
		h, ok := s.holds[key]
		if !ok || s.left(h.until) <= 0 {
			continue
		}
		r := rateLimited(s.left(h.until)+time.Millisecond, key == globalHold)
		retry := c.Method == h.cause.Method && c.Path == h.cause.Path && bytes.Equal(c.Body, h.cause.Body)
		if it := s.interactions[c.http.PathValue("token")]; it != nil && it.twice {
			retry = false // it may be the answer to the other delivery
		}
		if retry || time.Since(h.since) > inFlight {
			return r.blame("sent before retry_after had passed")
		}
		return r
	}
	return s.countGlobally(c)
}

// globalLimit is how many requests a bot may make in a second, apart from those on an interaction's routes.
const globalLimit = 50

// A window is a second's worth of requests.
type window struct {
	until pause
	used  int
}

// countGlobally refuses without blame, as one process cannot know what the bot's others have sent.
func (s *Server) countGlobally(c *call) *refusal {
	if !c.needsToken {
		return nil
	}
	left := s.left(s.second.until)
	if left <= 0 {
		s.second = window{until: s.pauseFor(time.Second)}
	}
	s.second.used++
	if s.second.used > globalLimit {
		return rateLimited(left+time.Millisecond, true)
	}
	return nil
}
