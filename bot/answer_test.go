package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/semaphore"

	"mancalabot/bot/internal/admission"
	"mancalabot/bot/internal/boards"
	"mancalabot/bot/internal/gateway"
	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/awaited"
	mt "mancalabot/internal/match/matchtest"
)

// recorder is a fake Discord client that records each call. It returns its errors in order, and then succeeds.
type recorder struct {
	start time.Time
	delay time.Duration

	mu              sync.Mutex
	errs            []error
	calls, outcomes []string
	last            rest.Message
}

func (d *recorder) note(call string, m rest.Message) (_ rest.Sent, err error) {
	time.Sleep(d.delay)
	d.mu.Lock()
	defer d.mu.Unlock()
	if m.Private {
		call += " private"
	}
	d.calls, d.last = append(d.calls, fmt.Sprint(time.Since(d.start), " ", call)), m
	if len(d.errs) > 0 {
		err, d.errs = d.errs[0], d.errs[1:]
	}
	return rest.Sent{ID: "9"}, err
}

func errOf(_ rest.Sent, err error) error { return err }

func (d *recorder) Reply(_ context.Context, _ rest.Interaction, m rest.Message) (rest.Sent, error) {
	return d.note("reply", m)
}

func (d *recorder) Update(_ context.Context, _ rest.Interaction, m rest.Message) (rest.Sent, error) {
	return d.note("update", m)
}

func (d *recorder) FollowUp(_ context.Context, _ rest.Interaction, m rest.Message) (rest.Sent, error) {
	return d.note("follow-up", m)
}

func (d *recorder) EditReply(_ context.Context, _ rest.Interaction, message string, _ rest.Message) (rest.Sent, error) {
	return d.note("edit "+message, rest.Message{})
}

func (d *recorder) DeleteOriginal(context.Context, rest.Interaction) error {
	return errOf(d.note("delete", rest.Message{}))
}

func (d *recorder) DeferReply(_ context.Context, _ rest.Interaction, private bool) error {
	return errOf(d.note("defer", rest.Message{Private: private}))
}

func (d *recorder) DeferUpdate(context.Context, rest.Interaction) error {
	return errOf(d.note("defer update", rest.Message{}))
}

func (d *recorder) Suggest(context.Context, rest.Interaction, []*discordgo.ApplicationCommandOptionChoice) error {
	return errOf(d.note("suggest", rest.Message{}))
}

// recordedBot returns a bot with no database, which can work on one interaction and refuse one more at a time.
func recordedBot(t *testing.T) (*bot, *recorder) {
	d, clock, log := &recorder{start: time.Now()}, clockwork.NewRealClock(), slog.New(slog.DiscardHandler)
	queue := admission.NewQueue(1, clock, func() {})
	t.Cleanup(queue.Close)
	return &bot{
		Config: Config{Clock: clock, Log: log, Answered: func(_, outcome string, _ time.Duration) {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.outcomes = append(d.outcomes, outcome)
		}},
		handlers: commands.New(nil, nil, log), boards: &boards.Service{Webhooks: d, Clock: clock, Log: log},
		working: semaphore.NewWeighted(1), refusing: semaphore.NewWeighted(1),
		queue: queue, crowded: func() {},
	}, d
}

// unknownClick is a press of a button that the bot does not know, so answering it needs no database.
const unknownClick = `{"id":"1","type":3,"token":"t","guild_id":"2","channel_id":"3","member":{"user":{"id":"4"}},"message":{"id":"5"},"data":{"custom_id":"?"}}`

func TestAnInteractionGetsOneCallbackAndThenWhatFitsIt(t *testing.T) {
	const private, public, update = commands.Private, commands.Public, commands.Update
	const soon, late = 1999 * time.Millisecond, 3 * time.Second
	type kinds = []commands.Kind
	for name, c := range map[string]struct {
		expected     commands.Kind
		slow         bool
		after, delay time.Duration
		send         kinds
		err          error // of the first call
		want         string
	}{
		"a reply in time":          {expected: public, after: soon, send: kinds{public}, want: "1.999s reply"},
		"a refusal in time":        {expected: update, send: kinds{private}, want: "0s reply private"},
		"an update and aside":      {expected: update, send: kinds{update, private}, want: "0s update, 0s follow-up private"},
		"a late reply":             {expected: public, after: late, send: kinds{public}, want: "2s defer, 3s edit @original"},
		"a slow task":              {expected: private, slow: true, after: late, send: kinds{private}, want: "300ms defer private, 3s edit @original"},
		"a reply that is replaced": {expected: public, slow: true, after: late, send: kinds{public, commands.Replace}, want: "300ms defer, 3s edit @original, 3s edit @original"},
		"a late update":            {expected: update, after: late, send: kinds{update, private}, want: "2s defer update, 3s edit @original, 3s follow-up private"},
		"a late refused click":     {expected: update, after: late, send: kinds{private}, want: "2s defer update, 3s follow-up private"},
		"a late refusal":           {expected: public, after: late, send: kinds{private}, want: "2s defer, 3s edit @original, 3s follow-up private, 3s delete"},
		"a deferral on its way":    {expected: public, after: late, delay: 2 * time.Second, send: kinds{public}, want: "4s defer, 6s edit @original"},
		"a failed deferral":        {expected: public, after: late, send: kinds{public}, err: errors.New("outage"), want: "2s defer, 3s reply"},
		"a lost answer":            {expected: update, send: kinds{update}, err: &rest.Error{Code: 40060, Repeated: true}, want: "0s update, 0s edit @original"},
		"suggestions":              {expected: commands.Suggestions, after: late},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b, d := recordedBot(t)
				d.errs, d.delay = []error{c.err}, c.delay
				r, _ := b.boards.Receive(t.Context(), "", new(discordgo.Interaction), commands.Task{Kind: c.expected, Slow: c.slow}, time.Now(), false)
				time.Sleep(c.after)
				for _, kind := range c.send {
					if err := b.boards.Reply(t.Context(), r, commands.Reply{Kind: kind}); err != nil {
						t.Error(err)
					}
				}
				time.Sleep(time.Minute)
				mt.Same(t, "calls", strings.Join(d.calls, ", "), c.want)
			})
		})
	}
}

func TestPastCapacityTheAnswerIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, d := recordedBot(t)
		d.delay = time.Second
		admit := func() bool {
			defer time.Sleep(time.Millisecond)
			return b.admit(t.Context(), mt.Must(gateway.DecodeInteraction([]byte(unknownClick))), func() {})
		}
		mt.Same(t, "admitted", []bool{admit(), admit(), admit()}, []bool{true, true, false})
		b.replies.Wait()
		if !d.last.Private || !strings.Contains(d.last.Content, "too busy") {
			t.Errorf("the second was told %+v", d.last)
		}
		admit()
		b.replies.Wait()
		mt.Same(t, "outcomes", d.outcomes, []string{outcomeDropped, outcomeOK, outcomeBusy, outcomeOK})
	})
}

func TestALateStepIsCommittedOnlyIfItsDeferralArrived(t *testing.T) {
	for name, c := range map[string]struct {
		after    time.Duration
		deferral error
		want     error
	}{
		"in time":                  {after: time.Second, deferral: rest.ErrTooLate},
		"deferred":                 {after: 2700 * time.Millisecond},
		"the deferral is too late": {after: 2700 * time.Millisecond, deferral: rest.ErrTooLate, want: awaited.ErrTooLate},
		"the deferral is lost":     {after: 5 * time.Second, deferral: errors.New("outage"), want: awaited.ErrTooLate},
	} {
		synctest.Test(t, func(t *testing.T) {
			b, d := recordedBot(t)
			d.errs, d.delay = []error{c.deferral}, 900*time.Millisecond
			_, work := b.boards.Receive(t.Context(), "", new(discordgo.Interaction), commands.Task{Kind: commands.Update}, time.Now(), false)
			time.Sleep(c.after)
			if err := awaited.Check(work); !errors.Is(err, c.want) {
				t.Errorf("%s: got %v, want %v", name, err, c.want)
			}
			time.Sleep(time.Minute)
		})
	}
}

func TestDiscordSettlesWhetherAnInteractionIsTooOld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, d := recordedBot(t)
		d.errs = []error{nil, rest.ErrTooLate}
		for range 4 { // all with one id, as if Discord's clock stood still
			b.admit(t.Context(), mt.Must(gateway.DecodeInteraction([]byte(unknownClick))), func() {})
			time.Sleep(5 * time.Second)
		}
		b.replies.Wait()
		mt.Same(t, "calls", strings.Join(d.calls, ", "), "0s reply private, 5s defer private, 10s defer private, 10s edit @original, 15s reply private")
		mt.Same(t, "outcomes", d.outcomes, []string{outcomeOK, outcomeDropped, outcomeOK, outcomeOK})
	})
}
