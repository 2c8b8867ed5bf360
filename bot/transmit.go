package bot

import (
	"errors"
	"maps"
	"sync"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
)

// unicodeTime is how long a server gets Unicode boards after the bot's own emoji have failed there.
const unicodeTime = time.Hour

// transmit hands a message to send. If Discord refuses the bot's own emoji, the Unicode form is sent in its
// place; if it rewrites them, that form goes to amend.
func (b *bot) transmit(guild string, msg commands.Message, send func(rest.Message) (rest.Sent, error), amend func(id string, out rest.Message) (rest.Sent, error)) (rest.Sent, error) {
	if msg.InUnicode == nil {
		return send(wire(msg))
	}
	if b.unicodeOnly.has(guild, b.Clock.Now()) {
		return send(wire(msg.InUnicode()))
	}
	sent, err := send(wire(msg))
	switch {
	case errors.Is(err, rest.ErrRejected):
		if sent, err = send(wire(msg.InUnicode())); err != nil {
			return sent, err // so the emoji were not the cause
		}
	case err == nil && sent.LostEmoji:
		if _, err := amend(sent.ID, wire(msg.InUnicode())); err != nil {
			b.Log.Warn("a board shows the names of its emoji until it next changes", "err", err)
		}
	default:
		return sent, err
	}
	b.unicodeOnly.add(guild, b.Clock.Now())
	b.Log.Warn("Discord would not show the bot's own emoji; boards in that server use Unicode for an hour", "server", guild)
	return sent, nil
}

// unicodeOnly holds the servers in which the bot's own emoji have lately failed. The zero value is ready to use.
type unicodeOnly struct {
	mu    sync.Mutex
	until map[string]time.Time
}

func (u *unicodeOnly) has(guild string, now time.Time) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return now.Before(u.until[guild])
}

func (u *unicodeOnly) add(guild string, now time.Time) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.until == nil {
		u.until = map[string]time.Time{}
	}
	maps.DeleteFunc(u.until, func(_ string, until time.Time) bool { return !now.Before(until) })
	u.until[guild] = now.Add(unicodeTime)
}
