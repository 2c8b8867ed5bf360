package rest

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/url"
)

const maxNonce = 25

// Post sends a message as the bot. For a few minutes Discord answers a repeat
// of the nonce with the first message; a post without one is never retried
// after a server or network error. The nonce may be of any length.
func (c *Client) Post(ctx context.Context, channel, nonce string, m Message) (Sent, error) {
	if len(nonce) > maxNonce {
		sum := sha256.Sum256([]byte(nonce))
		nonce = base64.RawURLEncoding.EncodeToString(sum[:])[:maxNonce]
	}
	body := m.body()
	body.Nonce, body.EnforceNonce = nonce, nonce != ""
	r := inChannel(http.MethodPost, channel, "")
	r.body, r.files, r.once = body, m.Files, nonce == ""
	return c.send(ctx, r, m)
}

// Edit replaces one of the bot's public messages.
func (c *Client) Edit(ctx context.Context, channel, message string, m Message) (Sent, error) {
	r := inChannel(http.MethodPatch, channel, "/"+url.PathEscape(message))
	r.body, r.files = m.body(), m.Files
	return c.send(ctx, r, m)
}

// Delete deletes one of the bot's public messages.
func (c *Client) Delete(ctx context.Context, channel, message string) error {
	return c.do(ctx, inChannel(http.MethodDelete, channel, "/"+url.PathEscape(message)), nil)
}

func inChannel(method, channel, suffix string) request {
	return request{
		method: method,
		path:   "/channels/" + url.PathEscape(channel) + "/messages" + suffix,
		bucket: method + " " + channel,
	}
}
