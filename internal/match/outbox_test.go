package match_test

import (
	"slices"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

func TestTheNewestMessageIsTheBoardAndTheRestAreToBeDeleted(t *testing.T) {
	mt.Same(t, "to delete with one message", playing.Outbox().ShownIn(5).Outbox().ShownIn(5).Display.ToDelete, nil)
	m := playing.Outbox().ShownIn(5).Outbox().ShownIn(7).Outbox().ShownIn(6).Outbox().ShownIn(5)
	mt.Same(t, "board", m.Display.Message, 7)
	mt.Same(t, "superseded", []bool{m.Superseded(6), m.Superseded(7), m.Superseded(8)}, []bool{true, false, false})
	mt.Same(t, "due", m.DueAt(), mt.Now)
	mt.Same(t, "to delete after a run", m.Outbox().Delivered(match.Delivery{Removed: []match.MessageID{5}, Posted: 9}, mt.Now).Display.ToDelete, []match.MessageID{6, 7})
	mt.Same(t, "to delete before it", m.Display.ToDelete, []match.MessageID{5, 6})
}

func TestFailedDeliveriesBackOffUntilTheLastTry(t *testing.T) {
	if _, ok := finished.Outbox().Claim(later); ok {
		t.Error("an empty outbox was claimed")
	}
	m := finished.Stale()
	var waits []float64
	for ok := true; ok && !m.Display.LastTry(); {
		now := m.DueAt()
		if _, early := m.Outbox().Claim(now.Add(-time.Millisecond)); early {
			t.Fatal("the outbox was claimed before its time")
		}
		m, ok = m.Outbox().Claim(now)
		m = m.Outbox().Delivered(match.Delivery{Failed: true}, now)
		waits = append(waits, m.DueAt().Sub(now).Seconds())
	}
	mt.Same(t, "tries", len(waits), 48)
	mt.Same(t, "seconds between tries", slices.Compact(waits), []float64{5, 10, 20, 40, 80, 160, 300})

	fresh := m.Outbox().Acted(match.Act{ID: 9}, mt.Now)
	mt.Same(t, "due after a sign of life", fresh.DueAt(), mt.Now)
	mt.Same(t, "last try after a sign of life", fresh.Display.LastTry(), false)
}

func TestClaimsThatAreNeverCompletedStillHold(t *testing.T) {
	m := finished.Stale()
	for try := range 100 {
		now := m.DueAt()
		m, _ = m.Outbox().Claim(now)
		if wait := m.DueAt().Sub(now); wait <= 0 || wait > time.Hour {
			t.Fatalf("claim %d holds for %v", try, wait)
		}
	}
}

func TestARedrawStaysDueUntilTheNewestEditionIsDrawn(t *testing.T) {
	m, _ := playing.Stale().Outbox().Claim(mt.Now)
	done := match.Delivery{Drawn: m.Display.Edition}
	mt.Same(t, "after the run", m.Outbox().Delivered(done, mt.Now), playing.Outbox().Shown(done.Drawn))
	mt.Same(t, "due after a move overtook the run", mt.Must(m.Sow(mt.Ann, 2, later)).Outbox().Delivered(done, mt.Now).DueAt(), later)
}

func TestAStepThatIsNotKnownToBeShownIsRedrawnAndItsClockStartsThen(t *testing.T) {
	m := playing.Outbox().AwaitReply(mt.Now)
	mt.Same(t, "due", m.DueAt(), mt.Now.Add(10*time.Second))
	mt.Same(t, "due once an older edition is shown", m.Outbox().Shown(m.Display.Edition-1).DueAt(), m.DueAt())
	mt.Same(t, "due once shown", m.Outbox().Shown(m.Display.Edition).DueAt(), playing.DueAt())

	claimed, _ := m.Outbox().Claim(later)
	mt.Same(t, "redraw", claimed.Display.Redraw, true)
	mt.Same(t, "deadline", claimed.Deadline, later.Add(24*time.Hour))
	claimed, _ = m.Outbox().Shown(m.Display.Edition).Restyled().Outbox().Claim(later)
	mt.Same(t, "deadline of a turn that was shown", claimed.Deadline, m.Deadline)
}
