package bot

import (
	"maps"
	"sync"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/internal/match"
)

// tokenLife stays a minute short of Discord's 15.
const tokenLife = 14 * time.Minute

// token can edit or delete one message without any permission, for a while.
type token struct {
	ix     rest.Interaction
	issued time.Time
}

// tokens holds the latest token for each board in play. They are secrets, and so are never stored.
// The zero value is ready to use.
type tokens struct {
	mu        sync.Mutex
	byMessage map[match.MessageID]token
	swept     time.Time
}

// keep holds on to the token for a message that shows m, for as long as the message may need another edit.
func (ts *tokens) keep(m match.Match, message match.MessageID, t token) {
	if m.Over() {
		ts.drop(message)
		return
	}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.byMessage == nil {
		ts.byMessage = map[match.MessageID]token{}
	}
	ts.byMessage[message] = t
	if t.issued.Sub(ts.swept) > time.Minute {
		ts.swept = t.issued
		maps.DeleteFunc(ts.byMessage, func(_ match.MessageID, old token) bool { return !old.fresh(t.issued) })
	}
}

func (t token) fresh(now time.Time) bool { return now.Sub(t.issued) < tokenLife }

func (ts *tokens) get(message match.MessageID, now time.Time) (rest.Interaction, bool) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t, ok := ts.byMessage[message]
	return t.ix, ok && t.fresh(now)
}

func (ts *tokens) drop(message match.MessageID) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	delete(ts.byMessage, message)
}
