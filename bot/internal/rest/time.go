package rest

import (
	"context"
	"net/http"
	"time"
)

// Time returns the time by Discord's clock, to the second. It reads a response's Date header, so it works even if
// Discord refuses the request.
func (c *Client) Time(ctx context.Context) (time.Time, error) {
	r := get("/applications/@me")
	if err := c.limits.wait(ctx, r.bucket, r.interaction); err != nil {
		return time.Time{}, err
	}
	resp, _, err := c.attempt(ctx, r, "", nil) //nolint:bodyclose // attempt has read and closed it
	if err != nil {
		return time.Time{}, err
	}
	return http.ParseTime(resp.Header.Get("Date"))
}
