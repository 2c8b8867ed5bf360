package match_test

import (
	"slices"
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
)

func TestTheNewestMessageIsTheBoardAndTheRestAreLitter(t *testing.T) {
	mt.Same(t, "litter with one message", playing.ShownIn(5).ShownIn(5).Display.ToDelete, nil)
	m := playing.ShownIn(5).ShownIn(7).ShownIn(6).ShownIn(5)
	mt.Same(t, "board", m.Display.Message, 7)
	mt.Same(t, "superseded", []bool{m.Superseded(6), m.Superseded(7), m.Superseded(8)}, []bool{true, false, false})
	mt.Same(t, "due", m.DueAt(), mt.Now)
	mt.Same(t, "litter after a run", m.Ran(match.Errands{Removed: []match.MessageID{5}, Posted: 9}, mt.Now).Display.ToDelete, []match.MessageID{6, 7})
	mt.Same(t, "litter before it", m.Display.ToDelete, []match.MessageID{5, 6})
}

func TestFailedErrandsBackOffUntilTheLastTry(t *testing.T) {
	if _, ok := finished.ClaimErrands(later); ok {
		t.Error("errands were claimed when there were none")
	}
	m := finished.Stale()
	var waits []float64
	for ok := true; ok && !m.LastTry(); {
		now := m.DueAt()
		if _, early := m.ClaimErrands(now.Add(-time.Millisecond)); early {
			t.Fatal("errands were claimed before their time")
		}
		m, ok = m.ClaimErrands(now)
		m = m.Ran(match.Errands{Failed: true}, now)
		waits = append(waits, m.DueAt().Sub(now).Seconds())
	}
	mt.Same(t, "tries", len(waits), 48)
	mt.Same(t, "seconds between tries", slices.Compact(waits), []float64{5, 10, 20, 40, 80, 160, 300})

	fresh := m.Acted(match.Act{ID: 9}, mt.Now)
	mt.Same(t, "due after a sign of life", fresh.DueAt(), mt.Now)
	mt.Same(t, "last try after a sign of life", fresh.LastTry(), false)
}

func TestClaimsThatAreNeverStruckOffStillHold(t *testing.T) {
	m := finished.Stale()
	for try := range 100 {
		now := m.DueAt()
		m, _ = m.ClaimErrands(now)
		if wait := m.DueAt().Sub(now); wait <= 0 || wait > time.Hour {
			t.Fatalf("claim %d holds for %v", try, wait)
		}
	}
}

func TestARedrawIsOwedUntilTheNewestEditionIsDrawn(t *testing.T) {
	m, _ := playing.Stale().ClaimErrands(mt.Now)
	done := match.Errands{Drawn: m.Display.Edition}
	mt.Same(t, "after the run", m.Ran(done, mt.Now), playing.Shown(done.Drawn))
	mt.Same(t, "due after a move overtook the run", mt.Must(m.Sow(mt.Ann, 2, later)).Ran(done, mt.Now).DueAt(), later)
}

func TestAStepThatIsNotKnownToBeShownIsRedrawnAndItsClockStartsThen(t *testing.T) {
	m := playing.AwaitReply(mt.Now)
	mt.Same(t, "due", m.DueAt(), mt.Now.Add(10*time.Second))
	mt.Same(t, "due once an older edition is shown", m.Shown(m.Display.Edition-1).DueAt(), m.DueAt())
	mt.Same(t, "due once shown", m.Shown(m.Display.Edition).DueAt(), playing.DueAt())

	claimed, _ := m.ClaimErrands(later)
	mt.Same(t, "redraw", claimed.Display.Redraw, true)
	mt.Same(t, "deadline", claimed.Deadline, later.Add(24*time.Hour))
	claimed, _ = m.Shown(m.Display.Edition).Restyled().ClaimErrands(later)
	mt.Same(t, "deadline of a turn that was shown", claimed.Deadline, m.Deadline)
}
