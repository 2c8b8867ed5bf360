package boards

import (
	"slices"
	"testing"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

func inAChat(m match.Match) match.Match {
	return m.Located(match.Act{Channel: m.Channel}.At(match.Place{Kind: match.PrivateChat}))
}

func TestTheReplicaWithTheTokenShowsWhatAnotherMissed(t *testing.T) {
	play(t, func(t *testing.T, f *fixture) {
		f.change(func(m match.Match) match.Match { m.Clock = "1m"; return inAChat(m) })
		f.click(f.move())
		f.want("update ply 1")
		f.deliver()
		mt.Same(t, "matches looked at while the clock runs", len(f.Waiting()), 0)

		time.Sleep(time.Minute)
		id := f.change(func(m match.Match) match.Match { m, _ = m.Expire(time.Now()); return m }).ID
		other := &Service{Webhooks: f.Webhooks, Channels: f, Games: f, Clock: f.Clock, Log: f.Log, WithNames: f.WithNames, Draw: f.Draw}
		mt.Same(t, "the other's delivery", other.Deliver(t.Context(), id), nil)
		f.want()
		mt.Same(t, "work due", f.stored().DueAt(), time.Time{})

		mt.Same(t, "looked at", slices.Contains(f.Waiting(), id), true)
		f.deliver()
		f.want("edit by token1 ply 1")
		mt.Same(t, "missed", f.stored().Display.Missed, false)
		f.deliver()
		mt.Same(t, "matches looked at afterwards", len(f.Waiting()), 0)
	})
}

func TestARefusedRedrawInAChatIsNeitherRepeatedNorPosted(t *testing.T) {
	for _, refusal := range []error{rest.ErrTokenDead, rest.ErrMessageGone, rest.ErrRejected} {
		play(t, func(t *testing.T, f *fixture) {
			f.change(inAChat)
			f.click(f.move())
			f.script = []answer{{err: refusal}}
			f.deliverRedraw()
			f.deliver()
			f.want("update ply 1", "edit by token1 ply 1")
			f.wantSettled()
			mt.Same(t, "missed", f.stored().Display.Missed, true)
		})
	}
}
