package fakediscord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"math"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
)

const (
	maxFile    = 10 << 20
	maxRequest = 25 << 20
)

// A call is one REST request, read in full.
type call struct {
	Request
	http       *http.Request
	route      string // names the call in violations, without its tokens
	version    int
	needsToken bool
	uploads    []upload
	status     int // of a success, where that is not the usual one
}

type upload struct {
	id   scalar
	name string
	data []byte
}

// A handler runs under the lock and returns a body that shares nothing
// mutable with the server, or nil for 204.
type handler func(*call) (any, *refusal)

func (s *Server) routes() http.Handler {
	const (
		app     = "/applications/{app}"
		webhook = "/webhooks/{app}/{token}"
		posts   = "/channels/{channel}/messages"
	)
	public := map[string]handler{
		"GET /gateway": s.getGateway,
		"POST /interactions/{id}/{token}/callback":  s.callback,
		"POST " + webhook:                           s.followUp,
		"GET " + webhook + "/messages/{message}":    s.webhookMessage,
		"PATCH " + webhook + "/messages/{message}":  s.webhookMessage,
		"DELETE " + webhook + "/messages/{message}": s.webhookMessage,
	}
	private := map[string]handler{
		"GET /gateway/bot":             s.getGatewayBot,
		"GET /users/@me":               func(*call) (any, *refusal) { return botUser, nil },
		"GET /applications/@me":        s.getApplication,
		"GET /oauth2/applications/@me": s.getApplication,
		"GET /users/@me/guilds":        s.listGuilds,
		"POST /users/@me/channels":     s.createDM,

		"GET " + app + "/commands":                s.getCommands,
		"GET " + app + "/guilds/{guild}/commands": s.getCommands,
		"PUT " + app + "/commands":                s.putCommands,
		"PUT " + app + "/guilds/{guild}/commands": s.putCommands,
		"GET " + app + "/emojis":                  s.listEmoji,
		"POST " + app + "/emojis":                 s.createEmoji,
		"DELETE " + app + "/emojis/{emoji}":       s.deleteEmoji,

		"GET /channels/{channel}":        s.getChannel,
		"POST " + posts:                  s.post,
		"GET " + posts + "/{message}":    s.channelMessage,
		"PATCH " + posts + "/{message}":  s.channelMessage,
		"DELETE " + posts + "/{message}": s.channelMessage,
	}
	mux := http.NewServeMux()
	for _, version := range []int{9, 10} {
		prefix := "/api/v" + strconv.Itoa(version)
		for needsToken, table := range map[bool]map[string]handler{false: public, true: private} {
			for route, h := range table {
				mux.HandleFunc(strings.Replace(route, " ", " "+prefix, 1), func(w http.ResponseWriter, r *http.Request) {
					req := Request{Method: r.Method, Path: strings.TrimPrefix(r.URL.Path, prefix)}
					s.serve(w, &call{Request: req, http: r, route: route, version: version, needsToken: needsToken}, h)
				})
			}
		}
	}
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		c := &call{Request: Request{Method: r.Method, Path: r.URL.Path}, http: r, route: r.Method + " " + r.URL.Path}
		s.serve(w, c, func(*call) (any, *refusal) { return nil, unknownRoute })
	})
	mux.HandleFunc("GET /attachments/{id}/{name}", s.serveFile)
	mux.HandleFunc("GET /emojis/{id}", s.serveFile)
	mux.HandleFunc("GET /ws", s.serveGateway)
	mux.HandleFunc("GET /ws/", s.serveGateway)
	return mux
}

func (s *Server) serve(w http.ResponseWriter, c *call, h handler) {
	raw, err := io.ReadAll(io.LimitReader(c.http.Body, maxRequest+1))
	if err != nil {
		return // The bot went away mid-request.
	}
	malformed := c.parse(raw)

	s.mu.Lock()
	hook, translate, throttled := s.intercept, s.translate, s.throttle(c)
	s.mu.Unlock()
	if translate != nil {
		c.Body = translate(c.Body)
	}
	var fault *Fault
	if hook != nil {
		fault = hook(Request{c.Method, c.Path, bytes.Clone(c.Body)})
	}

	var body any
	r := cmp.Or(throttled, c.authorize(), malformed)
	s.update(func() {
		if r == nil && (fault == nil || fault.After) {
			body, r = h(c)
		}
		if r != nil && r.breach != "" {
			s.violate("%s: %s", c.route, r.breach)
		}
		if fault != nil {
			r = fault.refusal()
			if it := s.interactions[c.http.PathValue("token")]; it != nil {
				it.confused = true
			}
		}
		if r != nil && r != throttled && r.status == http.StatusTooManyRequests {
			s.startHold(c, r)
		}
	})
	switch {
	case r != nil:
		r.write(w)
	case body == nil:
		w.WriteHeader(http.StatusNoContent)
	default:
		writeJSON(w, cmp.Or(c.status, http.StatusOK), body)
	}
}

func (c *call) authorize() *refusal {
	if c.needsToken && c.http.Header.Get("Authorization") != "Bot "+Token {
		return unauthorized
	}
	if app := c.http.PathValue("app"); app != "" && app != AppID {
		return missingAccess.blame("application %q is not the bot's", app)
	}
	return nil
}

func (c *call) parse(raw []byte) *refusal {
	kind, params, _ := mime.ParseMediaType(c.http.Header.Get("Content-Type"))
	switch {
	case len(raw) > maxRequest:
		return tooLarge
	case len(raw) == 0 || kind == "application/json":
		c.Body = raw
		return nil
	case kind != "multipart/form-data":
		return invalid("Content-Type is %q", kind)
	}
	c.Body = []byte("{}")
	form := multipart.NewReader(bytes.NewReader(raw), params["boundary"])
	for {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return invalid("multipart: %v", err)
		}
		data, err := io.ReadAll(part)
		index, isFile := strings.CutPrefix(part.FormName(), "files[")
		switch {
		case err != nil:
			return invalid("multipart: %v", err)
		case len(data) > maxFile:
			return tooLarge
		case part.FormName() == "payload_json":
			c.Body = data
		case isFile && part.FileName() != "":
			c.uploads = append(c.uploads, upload{scalar(strings.TrimSuffix(index, "]")), part.FileName(), data})
		default:
			return invalid("part %q is neither payload_json nor a named files[n]", part.FormName())
		}
	}
}

func (c *call) decode(into any) *refusal {
	err := json.Unmarshal(c.Body, into)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return invalidJSON
	} else if err != nil {
		return invalid("%v", err)
	}
	return nil
}

func (r *refusal) write(w http.ResponseWriter) {
	h := w.Header()
	if r.status == http.StatusTooManyRequests {
		h.Set("Retry-After", strconv.Itoa(int(math.Ceil(r.RetryAfter))))
		if r.Global && !r.html {
			h.Set("X-RateLimit-Global", "true")
			h.Set("X-RateLimit-Scope", "global")
		} else if !r.html {
			h.Set("X-RateLimit-Scope", "user")
			h.Set("X-RateLimit-Remaining", "0")
			h.Set("X-RateLimit-Reset-After", strconv.FormatFloat(r.RetryAfter, 'f', 3, 64))
		}
	}
	if !r.html {
		writeJSON(w, r.status, r)
		return
	}
	w.Header().Set("Content-Type", "text/html")
	w.WriteHeader(r.status)
	_, _ = io.WriteString(w, "<!DOCTYPE html><title>"+http.StatusText(r.status)+"</title>")
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(encode(body))
}

// encode marshals the package's own types, which cannot fail.
func encode(v any) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

// A scalar is a JSON value that Discord takes as a string or a number.
type scalar string

func (v *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, (*string)(v))
	}
	return json.Unmarshal(data, (*json.Number)(v))
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	data := s.File(strings.TrimSuffix(r.PathValue("id"), ".png"))
	if data == nil {
		http.NotFound(w, r)
		return
	}
	_, _ = w.Write(data)
}
