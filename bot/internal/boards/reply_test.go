package boards

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/words"
)

var errOutage = errors.New("outage")

func TestASlowEditHoldsTheNextOnlySoLong(t *testing.T) {
	for name, c := range map[string]struct {
		delay, held time.Duration
		calls       []string
	}{
		"in turn":   {500 * time.Millisecond, 500 * time.Millisecond, []string{"update ply 1", "update ply 2"}},
		"overtaken": {2 * time.Second, 750 * time.Millisecond, []string{"update ply 2", "update ply 1", "edit by token1 ply 2"}},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, func(t *testing.T, f *fixture) {
				f.script = []answer{{delay: c.delay}}
				var first sync.WaitGroup
				first.Go(func() { f.click(f.move()) })
				synctest.Wait()
				began := time.Now()
				f.click(f.move())
				mt.Same(t, "the wait", time.Since(began), c.held)
				first.Wait()
				f.want(c.calls...)
			})
		})
	}
}

func TestABoardEndsOnTheNewestMove(t *testing.T) {
	for seed := range uint64(200) {
		play(t, func(t *testing.T, f *fixture) {
			random := rand.New(rand.NewPCG(seed, 0))
			pause := func() time.Duration { return time.Duration(random.Int64N(int64(2 * time.Second))) }
			for range 12 {
				f.script = append(f.script, answer{delay: pause()})
			}
			var replies sync.WaitGroup
			for range 4 {
				m, lag := f.move(), pause()
				replies.Go(func() {
					time.Sleep(lag)
					f.click(m)
				})
				time.Sleep(pause() / 4)
			}
			replies.Wait()
			if !strings.HasSuffix(f.calls[len(f.calls)-1], "ply 4") {
				t.Errorf("seed %d: the edits landed as %q", seed, f.calls)
			}
			mt.Same(t, "queues left open", len(f.edits.open), 0)
		})
	}
}

func TestALostReplyIsLeftToTheOutbox(t *testing.T) {
	for cause, calls := range map[error][]string{errOutage: {"edit 100 ply 1"}, rest.ErrTooLate: {"edit 100 ply 1"}, rest.ErrAnswered: nil} {
		play(t, func(t *testing.T, f *fixture) {
			f.script = []answer{{err: cause}}
			if err := f.reply(commands.Update, f.move()); !errors.Is(err, cause) {
				t.Errorf("got %v, want %v", err, cause)
			}
			f.want("update ply 1")
			f.deliver()
			f.want(calls...)
		})
	}
}

func TestARefusedAnswerDoesNotLeaveTheReplySayingThatTheBotIsWorking(t *testing.T) {
	for cause, key := range map[error]string{errOutage: "fault.not_sent", rest.ErrForbidden: "fault.not_sent", rest.ErrRejected: "fault.rejected"} {
		play(t, func(t *testing.T, f *fixture) {
			f.script = []answer{{err: cause}}
			req := &Request{ix: rest.Interaction{Token: "token"}, discord: f.Webhooks, sent: true}
			req.text = func(_ context.Context, key words.Key) string { return string(key) }
			if err := f.Reply(t.Context(), req, commands.Reply{Kind: commands.Replace, Message: commands.Message{Content: "review"}}); !errors.Is(err, cause) {
				t.Errorf("got %v, want %v", err, cause)
			}
			f.want("edit by token review", "edit by token "+key)
		})
	}
}

func TestANewBoardRetiresTheOld(t *testing.T) {
	play(t, func(t *testing.T, f *fixture) {
		shown := f.move()
		f.click(shown)
		f.move() // while the new board is on its way
		if err := f.reply(commands.Public, shown); err != nil {
			t.Fatal(err)
		}
		f.deliver()
		f.want("update ply 1", "public ply 1", "edit by token1 ply 2", "delete by token1")
		mt.Same(t, "the board", f.stored().Display.Message, board+1)
		f.wantSettled()
	})
}

func TestAConfirmationSparesTheRedraw(t *testing.T) {
	play(t, func(t *testing.T, f *fixture) {
		m := f.move()
		f.click(m)
		time.Sleep(confirmationDelay - time.Millisecond)
		mt.Same(t, "waiting early", f.Waiting(), nil)
		mt.Same(t, "commits", f.commits, 0)
		time.Sleep(time.Millisecond)
		mt.Same(t, "waiting", f.Waiting(), []match.ID{m.ID})
		f.deliver()
		mt.Same(t, "waiting afterwards", f.Waiting(), nil)
		f.wantSettled()
		f.want("update ply 1")
	})
}

func TestAConfirmationCountsOnlyForItsOwnMove(t *testing.T) {
	play(t, func(_ *testing.T, f *fixture) {
		f.click(f.move())
		f.move()
		f.deliverUntil(time.Now().Add(time.Minute))
		f.want("update ply 1", "edit by token1 ply 2")
		f.wantSettled()
	})
}

func TestAStoppingBotSavesItsConfirmations(t *testing.T) {
	play(t, func(t *testing.T, f *fixture) {
		f.click(f.move())
		f.SaveConfirmations(stopped(t))
		f.wantSettled()
	})
}

func TestFailedEmojiMeanUnicodeForAnHour(t *testing.T) {
	for second, failure := range map[string]answer{"update unicode": {err: rest.ErrRejected}, "edit by token1 unicode": {lostEmoji: true}} {
		play(t, func(_ *testing.T, f *fixture) {
			f.Draw = func(match.Match) commands.Message {
				return commands.Message{Content: "emoji", InUnicode: func() commands.Message { return commands.Message{Content: "unicode"} }}
			}
			f.script = []answer{failure}
			f.click(f.move())
			f.want("update emoji", second)
			time.Sleep(time.Hour - time.Second)
			f.click(f.move())
			time.Sleep(time.Second)
			f.click(f.move())
			f.want("update unicode", "update emoji")
		})
	}
}
