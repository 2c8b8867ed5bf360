package gateway

import (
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
