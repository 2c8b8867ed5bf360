package boards

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

// board is the message that shows the game at first. New ones count up from it.
const board match.MessageID = 100

// answer is how Discord takes a call.
type answer struct {
	delay     time.Duration
	err       error
	lostEmoji bool
}

// fixture is a service with one stored game, and a Discord that gives its answers in order and then succeeds.
type fixture struct {
	*Service
	t *testing.T

	mu      sync.Mutex
	match   match.Match
	commits int
	script  []answer
	calls   []string // in the order in which they landed
	nonces  []string
	newest  match.MessageID
}

// play runs a test in a bubble, on a game that has just begun and has an empty outbox.
func play(t *testing.T, test func(*testing.T, *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		m := mt.Setup{At: time.Now()}.Playing("").Outbox().ShownIn(board)
		f := &fixture{t: t, match: m.Outbox().Shown(m.Display.Edition), newest: board}
		f.Service = &Service{
			Webhooks: webhooks{fixture: f}, Channels: f, Games: f, Clock: clockwork.NewRealClock(), Log: slog.New(slog.DiscardHandler),
			WithNames: func(_ context.Context, m match.Match) match.Match { return m },
			Draw:      func(m match.Match) commands.Message { return commands.Message{Content: fmt.Sprint("ply ", m.Ply())} },
		}
		test(t, f)
	})
}

func (f *fixture) Get(context.Context, match.ID) (match.Match, error) { return f.stored(), nil }

func (f *fixture) Update(ctx context.Context, id match.ID, step match.Step) (match.Match, error) {
	m, _, err := f.IfDue(ctx, id, func(m match.Match, now time.Time) (match.Match, bool) {
		m, err := step(m, now)
		return m, err == nil
	})
	return m, err
}

func (f *fixture) IfDue(ctx context.Context, _ match.ID, step func(match.Match, time.Time) (match.Match, bool)) (match.Match, bool, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return f.match, false, err
	}
	next, taken := step(f.match, time.Now())
	if taken {
		f.match = next
		f.commits++
	}
	return f.match, taken, nil
}

func (f *fixture) stored() match.Match {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.match
}

func (f *fixture) change(step func(match.Match) match.Match) match.Match {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.match = step(f.match)
	return f.match
}

// move stores a move that awaits its reply.
func (f *fixture) move() match.Match {
	return f.change(func(m match.Match) match.Match {
		return mt.Must(m.Sow(m.Mover(), m.Position().Legal()[0], time.Now())).Outbox().AwaitReply(time.Now())
	})
}

// reply answers an interaction with m, as a click on the board or as a new message.
func (f *fixture) reply(kind commands.Kind, m match.Match) error {
	req := &Request{ix: rest.Interaction{Token: fmt.Sprint("token", m.Ply())}, discord: f.Webhooks, guild: m.Guild.String(), pressed: board, received: time.Now()}
	return f.Reply(f.t.Context(), req, commands.Reply{Kind: kind, Message: f.Draw(m), Match: &m})
}

func (f *fixture) click(m match.Match) {
	f.t.Helper()
	if err := f.reply(commands.Update, m); err != nil {
		f.t.Errorf("the reply failed: %v", err)
	}
}

func (f *fixture) deliver() {
	f.t.Helper()
	if err := f.Deliver(f.t.Context(), f.stored().ID); err != nil {
		f.t.Errorf("the delivery failed: %v", err)
	}
}

func (f *fixture) deliverRedraw() {
	f.t.Helper()
	f.change(match.Match.Stale)
	f.deliver()
}

// deliverUntil delivers at each time that the match falls due, before end.
func (f *fixture) deliverUntil(end time.Time) {
	f.t.Helper()
	for range 1000 {
		due := f.stored().DueAt()
		if due.IsZero() || !due.Before(end) {
			return
		}
		time.Sleep(time.Until(due))
		f.deliver()
	}
	f.t.Fatal("the match stays due")
}

// want checks the calls since it was last called.
func (f *fixture) want(calls ...string) {
	f.t.Helper()
	f.mu.Lock()
	defer f.mu.Unlock()
	mt.Same(f.t, "calls", f.calls, calls)
	f.calls = nil
}

func (f *fixture) wantSettled() {
	f.t.Helper()
	if d := f.stored().Display; d.Redraw || !d.ShowBy.IsZero() || len(d.ToDelete) > 0 || d.Tries > 0 {
		f.t.Errorf("the outbox is not empty: %+v", d)
	}
}

func (f *fixture) call(route string, m rest.Message, isNew bool) (rest.Sent, error) {
	var a answer
	f.mu.Lock()
	if len(f.script) > 0 {
		a, f.script = f.script[0], f.script[1:]
	}
	f.mu.Unlock()
	time.Sleep(a.delay)
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(m.Ping) > 0 {
		m.Content = "ping " + strings.Join(m.Ping, " ")
	}
	f.calls = append(f.calls, strings.TrimSpace(route+" "+m.Content))
	if isNew && a.err == nil {
		f.newest++
	}
	return rest.Sent{ID: f.newest.String(), LostEmoji: a.lostEmoji}, a.err
}

// webhooks is the fixture's Discord as a token reaches it. No request here is ever deferred.
type webhooks struct {
	*fixture
	unexpected
}

// unexpected panics on any call.
type unexpected interface {
	DeferReply(context.Context, rest.Interaction, bool) error
	DeferUpdate(context.Context, rest.Interaction) error
	Suggest(context.Context, rest.Interaction, []*discordgo.ApplicationCommandOptionChoice) error
}

func (w webhooks) Reply(_ context.Context, _ rest.Interaction, m rest.Message) (rest.Sent, error) {
	if m.Private {
		return w.call("private", m, false)
	}
	return w.call("public", m, true)
}

func (w webhooks) FollowUp(ctx context.Context, ix rest.Interaction, m rest.Message) (rest.Sent, error) {
	return w.Reply(ctx, ix, m)
}

func (w webhooks) Update(_ context.Context, _ rest.Interaction, m rest.Message) (rest.Sent, error) {
	return w.call("update", m, false)
}

func (f *fixture) EditReply(_ context.Context, ix rest.Interaction, _ string, m rest.Message) (rest.Sent, error) {
	return f.call("edit by "+ix.Token, m, false)
}

func (f *fixture) DeleteOriginal(_ context.Context, ix rest.Interaction) error {
	_, err := f.call("delete by "+ix.Token, rest.Message{}, false)
	return err
}

func (f *fixture) Post(_ context.Context, _, nonce string, m rest.Message) (rest.Sent, error) {
	f.mu.Lock()
	f.nonces = append(f.nonces, nonce)
	f.mu.Unlock()
	return f.call("post", m, true)
}

func (f *fixture) Edit(_ context.Context, _, message string, m rest.Message) (rest.Sent, error) {
	return f.call("edit "+message, m, false)
}

func (f *fixture) Delete(_ context.Context, _, message string) error {
	_, err := f.call("delete "+message, rest.Message{}, false)
	return err
}
