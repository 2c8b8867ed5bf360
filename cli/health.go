package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"mancalabot/cli/internal/settings"
)

type healthCmd struct{}

// Run asks the running bot, for a container that has no other program to ask with.
func (healthCmd) Run(ctx context.Context, env Env) error {
	s, err := settings.Load(env.Dir, env.Getenv)
	if err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(s.Listen)
	if err != nil {
		return errors.New("set MANCALA_LISTEN, here and for the bot, to an address such as 127.0.0.1:8080")
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return err
	}
	direct := http.Client{Timeout: 4 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	resp, err := direct.Do(req)
	if err != nil {
		return fmt.Errorf("the bot does not answer: %w", err)
	}
	defer resp.Body.Close()
	said, _ := io.ReadAll(io.LimitReader(resp.Body, 200)) // the status is what counts
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("unhealthy: %s", bytes.TrimSpace(said))
	}
	_, err = env.Stdout.Write(said)
	return err
}
