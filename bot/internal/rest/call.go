package rest

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"time"
)

const (
	maxFailures    = 3 // server or network errors in one call
	maxRateLimits  = 5 // answers of 429 in one call
	retryDelay     = 100 * time.Millisecond
	attemptTimeout = 15 * time.Second
	maxAnswerSize  = 8 << 20
)

// call is the http.RoundTripper under discordgo for one request. It waits out
// rate limits, retries, and turns a refusal into an *Error, so discordgo sees
// nothing but success and its own retries and sleeps never run.
type call struct {
	client *Client
	request
}

func (c *call) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx := req.Context()
	for failures, rateLimits := 0, 0; ; {
		if err := c.client.limits.wait(ctx, c.bucket, c.interaction); err != nil {
			return nil, err
		}
		resp, body, err := c.attempt(req)
		if err == nil {
			c.client.limits.observe(c.bucket, resp.Header)
			if resp.StatusCode/100 == 2 {
				// No headers: discordgo would fail a good answer over a rate-limit header it cannot parse.
				return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
			}
			refusal, global := c.refusal(resp, body)
			refusal.Repeated = failures > 0
			if refusal.Is(ErrRateLimited) {
				c.client.limits.hold(c.bucket, refusal.RetryAfter, global)
				if rateLimits++; rateLimits < maxRateLimits && allows(ctx, refusal.RetryAfter) {
					continue
				}
			}
			if refusal.Status < http.StatusInternalServerError {
				return nil, refusal
			}
			err = refusal
		}
		delay := retryDelay<<failures + rand.N(retryDelay)
		if failures++; c.once || failures == maxFailures || !allows(ctx, delay) {
			return nil, err
		}
		if err := sleep(ctx, delay); err != nil {
			return nil, err
		}
	}
}

// attempt sends the request once and reads the whole answer.
func (c *call) attempt(req *http.Request) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(req.Context(), attemptTimeout)
	defer cancel()
	req = req.WithContext(ctx)
	var err error
	if req.Body, err = req.GetBody(); err != nil {
		return nil, nil, err
	}
	resp, err := c.client.transport.RoundTrip(req)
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
