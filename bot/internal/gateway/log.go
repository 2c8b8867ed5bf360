package gateway

import (
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
)

// libraryLog takes the place of discordgo's logger, of which a process has only one.
var libraryLog logRouter

// logRouter sends discordgo's lines to the newest running bot, since a line
// does not say which session wrote it.
type logRouter struct {
	install sync.Once
	mu      sync.Mutex
	bots    []*botLog
}

type botLog struct {
	log   *slog.Logger
	token string
}

// attach offers a logger, which is not used once detach has returned.
func (r *logRouter) attach(log *slog.Logger, token string) (detach func()) {
	r.install.Do(func() { discordgo.Logger = r.print })
	bot := &botLog{log, token}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bots = append(r.bots, bot)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.bots = slices.DeleteFunc(r.bots, func(b *botLog) bool { return b == bot })
	}
}

func (r *logRouter) print(_, _ int, format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.bots) == 0 {
		return
	}
	line := fmt.Sprintf(format, args...)
	for _, bot := range r.bots {
		line = redact(line, bot.token)
	}
	r.bots[len(r.bots)-1].log.Warn("discordgo reported a problem", "detail", line)
}

// tokenLike finds interactions' tokens, which are known only by their length.
var tokenLike = regexp.MustCompile(`[\w.-]{50,}`)

func redact(text, token string) string {
	return tokenLike.ReplaceAllString(strings.ReplaceAll(text, token, "[token]"), "[token]")
}
