package gateway

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
)

// libraryLog replaces discordgo's logger, which is one global variable for the whole process.
var libraryLog logRouter

// logRouter sends discordgo's log lines to the logger of the most recently started bot. A process may run several
// bots, as tests do, and a line does not say which of them it is about.
type logRouter struct {
	install sync.Once
	mu      sync.Mutex
	bots    []*botLog
}

type botLog struct {
	log   *slog.Logger
	token string
}

// attach adds a bot's logger, and its token to be hidden in log lines. The logger is not used after detach
// returns.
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
	if slices.ContainsFunc(args, isClosedPipe) {
		return
	}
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

// isClosedPipe reports whether a value in a log line is the error that a Session gets after session.close. Closing
// the pipe is how every Session is ended, so it is not a problem.
func isClosedPipe(arg any) bool {
	err, _ := arg.(error)
	return errors.Is(err, io.ErrClosedPipe)
}

// tokenLike matches any long run of token characters. The log cannot know each interaction's token, so it hides
// everything that might be one.
var tokenLike = regexp.MustCompile(`[\w.-]{50,}`)

func redact(text, token string) string {
	return tokenLike.ReplaceAllString(strings.ReplaceAll(text, token, "[token]"), "[token]")
}
