package rest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// These are the kinds of refusal that callers act on. With errors.Is, an *Error matches at most one of them.
var (
	ErrUnauthorized = errors.New("the bot token was refused")
	ErrTooLate      = errors.New("the interaction was not answered in time")
	// ErrAnswered can also follow a retry, if the first attempt reached Discord but Discord's response was lost.
	ErrAnswered    = errors.New("the interaction already has an answer")
	ErrTokenDead   = errors.New("the interaction's token is no longer valid")
	ErrMessageGone = errors.New("the message is gone")
	ErrArchived    = errors.New("the thread is archived")
	ErrForbidden   = errors.New("the bot may not do that here")
	ErrDMsRefused  = errors.New("the user takes no DMs from the bot")
	ErrFiltered    = errors.New("the server does not allow the message's picture or link")
	ErrEntryPoint  = errors.New("the list of commands lacks the Entry Point command")
	ErrEditLimit   = errors.New("the message is too old to edit so often")
	ErrRejected    = errors.New("the content was rejected")
	ErrRateLimited = errors.New("the rate limit outlasts the time allowed")
)

var byCode = map[int]error{
	10003:  ErrForbidden, // unknown channel
	10008:  ErrMessageGone,
	10013:  ErrDMsRefused, // unknown user
	10015:  ErrTokenDead,  // unknown webhook
	10062:  ErrTooLate,
	30046:  ErrEditLimit,
	40060:  ErrAnswered,
	50001:  ErrForbidden, // missing access
	50007:  ErrDMsRefused,
	50013:  ErrForbidden, // missing permissions
	50027:  ErrTokenDead, // a 401, though the bot token is fine
	50035:  ErrRejected,  // invalid body
	50083:  ErrArchived,
	50240:  ErrEntryPoint,
	50278:  ErrDMsRefused, // the user shares no server with the bot
	160005: ErrForbidden,  // locked thread
	200000: ErrRejected,   // AutoMod
	240000: ErrFiltered,   // the filter for harmful links
	400001: ErrFiltered,   // uploads are limited in this server
}

// codeBlocked means that the network in front of Discord has blocked the request.
const codeBlocked = 40333

// defaultRetryAfter is the wait after a rate-limit refusal (HTTP 429) that does not say how long to wait.
const defaultRetryAfter = time.Second

// Error is a refusal by Discord.
type Error struct {
	Status     int // the HTTP status
	Code       int // Discord's error code, or 0
	Message    string
	RetryAfter time.Duration // set when Status is 429
	Repeated   bool          // an earlier attempt failed, and may have taken effect
	// Blocked is set if the network in front of Discord refused the host's address. That is an outage, and says nothing
	// of what the bot may do.
	Blocked bool

	interaction bool // no bot token was sent, so a 401 is not about it
}

func (e *Error) Error() string {
	s := fmt.Sprintf("Discord: %s (HTTP %d", e.Message, e.Status)
	if e.Code != 0 {
		s += fmt.Sprintf(", code %d", e.Code)
	}
	if e.RetryAfter > 0 {
		s += fmt.Sprintf(", retry after %v", e.RetryAfter.Round(time.Millisecond))
	}
	return s + ")"
}

// Is reports whether target is the sentinel for this refusal.
func (e *Error) Is(target error) bool {
	if kind, ok := byCode[e.Code]; ok {
		return target == kind
	}
	switch e.Status {
	case http.StatusUnauthorized:
		if e.interaction {
			return target == ErrTokenDead
		}
		return target == ErrUnauthorized
	case http.StatusForbidden:
		return target == ErrForbidden && !e.Blocked
	case http.StatusTooManyRequests:
		return target == ErrRateLimited
	}
	return false
}

// refusal turns a failed response into an *Error. global reports a rate limit that applies to the whole bot, and
// not just to this route.
func (c *Client) refusal(r request, resp *http.Response, body []byte) (e *Error, global bool) {
	var answer struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		Errors     json.RawMessage `json:"errors"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
	}
	// A body that is not JSON comes from the proxy in front of Discord. Its rate limit is on the host's IP
	// address, and so covers every route.
	fromProxy := json.Unmarshal(body, &answer) != nil
	message := cmp.Or(answer.Message, http.StatusText(resp.StatusCode))
	if len(answer.Errors) > 0 {
		message += " " + string(answer.Errors)
	}
	e = &Error{
		Status:      resp.StatusCode,
		Code:        answer.Code,
		Message:     fmt.Sprintf("%.500s", c.redact(message, r.token)),
		Blocked:     answer.Code == codeBlocked || fromProxy && (resp.StatusCode == http.StatusForbidden || resp.StatusCode == http.StatusTooManyRequests),
		interaction: r.interaction,
	}
	if e.Status != http.StatusTooManyRequests {
		return e, false
	}
	// Prefer the wait given in the body. The header's is rounded up to whole seconds, and an interaction must be
	// answered within three.
	e.RetryAfter = cmp.Or(seconds(answer.RetryAfter), headerSeconds(resp.Header, "Retry-After"), defaultRetryAfter)
	return e, fromProxy || answer.Global ||
		resp.Header.Get("X-Ratelimit-Global") == "true" || resp.Header.Get("X-Ratelimit-Scope") == "global"
}
