package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	maxFailures    = 3 // a call gives up after this many server or network errors
	maxRateLimits  = 5 // a call gives up after this many answers of 429, Too Many Requests
	retryDelay     = 100 * time.Millisecond
	attemptTimeout = 15 * time.Second
	maxAnswerSize  = 8 << 20
)

// request is one call to Discord.
type request struct {
	method, path string
	bucket       string // shared by the calls that share a rate limit
	token        string // the interaction's token, if the path holds one; it is hidden in errors
	interaction  bool   // the route takes no bot token and is outside the global limit
	once         bool   // do not retry after a server or network error: it could take effect twice
	body         any    // sent as JSON unless nil
	files        []File
	timeout      time.Duration // for all attempts together, if set
}

// do makes a call and decodes the answer into out, unless that is nil.
func (c *Client) do(ctx context.Context, r request, out any) error {
	contentType, body, err := r.encode()
	if err != nil {
		return fmt.Errorf("encode a request to Discord: %w", err)
	}
	if r.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.timeout)
		defer cancel()
	}
	answer, err := c.call(ctx, r, contentType, body)
	if err != nil {
		return c.scrub(err, r.token)
	}
	if out == nil || len(answer) == 0 {
		return nil
	}
	if err := json.Unmarshal(answer, out); err != nil {
		return fmt.Errorf("decode Discord's answer: %w", err)
	}
	return nil
}

func (r request) encode() (contentType string, body []byte, err error) {
	if r.body == nil {
		return "", nil, nil
	}
	if len(r.files) == 0 {
		body, err = json.Marshal(r.body)
		return "application/json", body, err
	}
	files := make([]*discordgo.File, len(r.files))
	for i, f := range r.files {
		files[i] = &discordgo.File{Name: f.Name, ContentType: http.DetectContentType(f.Data), Reader: bytes.NewReader(f.Data)}
	}
	return discordgo.MultipartBodyWithJSON(r.body, files)
}

// call returns the body of a successful answer. It waits out rate limits, retries, and turns a refusal into an *Error.
func (c *Client) call(ctx context.Context, r request, contentType string, payload []byte) ([]byte, error) {
	for failures, rateLimits := 0, 0; ; {
		if err := c.limits.wait(ctx, r.bucket, r.interaction); err != nil {
			return nil, err
		}
		resp, body, err := c.attempt(ctx, r, contentType, payload) //nolint:bodyclose // attempt has read and closed it
		if err == nil {
			c.limits.observe(r.bucket, resp.Header)
			if resp.StatusCode/100 == 2 {
				return body, nil
			}
			refusal, global := c.refusal(r, resp, body)
			refusal.Repeated = failures > 0
			if refusal.Is(ErrRateLimited) {
				c.limits.hold(r.bucket, refusal.RetryAfter, global)
				rateLimits++
				if rateLimits < maxRateLimits && allows(ctx, refusal.RetryAfter) {
					continue
				}
			}
			if refusal.Status < http.StatusInternalServerError {
				return nil, refusal
			}
			err = refusal
		}
		delay := retryDelay<<failures + rand.N(retryDelay)
		failures++
		if r.once || failures == maxFailures || !allows(ctx, delay) {
			return nil, err
		}
		if err := sleep(ctx, delay); err != nil {
			return nil, err
		}
	}
}

// attempt sends the request once and reads the whole answer.
func (c *Client) attempt(ctx context.Context, r request, contentType string, payload []byte) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, r.method, c.base+r.path, bytes.NewReader(payload))
	if err != nil {
		return nil, nil, err
	}
	req.Header.Set("User-Agent", userAgent)
	if payload != nil { // Discord refuses a type without a body
		req.Header.Set("Content-Type", contentType)
	}
	if !r.interaction {
		req.Header.Set("Authorization", "Bot "+c.token)
	}
	// Use the transport directly, because an http.Client would follow a redirect and could send the tokens
	// elsewhere.
	resp, err := c.transport.RoundTrip(req)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode == http.StatusNoContent {
		return resp, nil, nil
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxAnswerSize))
	return resp, body, err
}
