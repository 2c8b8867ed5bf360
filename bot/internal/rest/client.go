// Package rest owns every HTTP call to Discord: what is sent, when it may be
// sent, when it is sent again, and what a refusal means. Its errors never hold
// the bot's token or an interaction's.
package rest

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	apiVersion = "/v10"
	userAgent  = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ")"

	// maxConnections limits the connections to Discord. It matters only over HTTP/1, where each call in flight
	// needs a connection of its own.
	maxConnections = 1024
)

var versioned = regexp.MustCompile(`/v\d+$`)

// Config says where Discord is and who calls it.
type Config struct {
	Token   string // without "Bot "
	BaseURL string // such as https://discord.com/api
}

// Client calls Discord. It is safe for concurrent use.
type Client struct {
	base, token string
	transport   http.RoundTripper
	limits      *limits
}

// New returns a client. It makes no call.
func New(cfg Config) (*Client, error) {
	return newClient(cfg, &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSHandshakeTimeout: 10 * time.Second,
		MaxConnsPerHost:     maxConnections,
		MaxIdleConnsPerHost: maxConnections,
		IdleConnTimeout:     90 * time.Second,
		ForceAttemptHTTP2:   true,
		// Without pings, a dead HTTP/2 connection would go unnoticed for minutes, and every reply sent on it would
		// be lost.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second},
	})
}

func newClient(cfg Config, transport http.RoundTripper) (*Client, error) {
	if cfg.Token == "" || strings.ContainsFunc(cfg.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the bot token is empty or holds characters that no token has")
	}
	base := strings.TrimRight(cfg.BaseURL, "/")
	u, err := url.Parse(base)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || strings.ContainsAny(base, "?#") {
		return nil, errors.New("the API address must look like https://discord.com/api")
	}
	if !versioned.MatchString(u.Path) {
		base += apiVersion
	}
	return &Client{base: base, token: cfg.Token, transport: transport, limits: newLimits()}, nil
}

// Close drops the connections that are not in use.
func (c *Client) Close() {
	(&http.Client{Transport: c.transport}).CloseIdleConnections()
}

// scrub makes an error safe to log. It removes the bot's token, the given interaction token, and the URL, which
// can contain a token.
func (c *Client) scrub(err error, token string) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if _, ok := errors.AsType[*Error](err); ok {
		return err
	}
	if clean := c.redact(err.Error(), token); clean != err.Error() {
		err = errors.New(clean)
	}
	return fmt.Errorf("call Discord: %w", err)
}

func (c *Client) redact(text, token string) string {
	for _, secret := range []string{c.token, token, url.PathEscape(token)} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[token]")
		}
	}
	return text
}
