package gateway

import (
	"io"
	"log/slog"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
)

func TestTheLibrarysLinesReachARunningBotWithoutTokens(t *testing.T) {
	var log strings.Builder
	defer libraryLog.attach(quiet, "first-secret")()
	detach := libraryLog.attach(slog.New(slog.NewTextHandler(&log, nil)), "second-secret")
	discordgo.Logger(discordgo.LogError, 0, "a first-secret b %s c /%s/", "second-secret", strings.Repeat("secret", 30))
	detach()
	discordgo.Logger(discordgo.LogError, 0, "too late")
	if got := log.String(); !strings.HasSuffix(got, `"a [token] b [token] c /[token]/"`+"\n") {
		t.Errorf("got %q", got)
	}
}

// discordgo sends its first heartbeat from a new goroutine, which may run after the connection has been closed.
func TestAHeartbeatIntoAClosedSessionIsNotAProblem(t *testing.T) {
	var log strings.Builder
	detach := libraryLog.attach(slog.New(slog.NewTextHandler(&log, nil)), "secret")
	discordgo.Logger(discordgo.LogError, 0, "error sending heartbeat to gateway %s, %s", "ws://pipe", io.ErrClosedPipe)
	detach()
	if log.Len() > 0 {
		t.Errorf("got %q", &log)
	}
}
