package match_test

import (
	"testing"
	"time"

	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/prefs"
)

const day = 24 * time.Hour

func TestDowntimeIsGivenBackOnce(t *testing.T) {
	m := playing.Credit(1000).Credit(60_000).Credit(60_000).Credit(1000)
	mt.Same(t, "deadline", m.Deadline, later.Add(day))
	_, early := m.Expire(m.Deadline.Add(-time.Millisecond))
	expired, onTime := m.Expire(m.Deadline)
	mt.Same(t, "expiry before and at the deadline", []bool{early, onTime}, []bool{false, true})
	mt.Same(t, "ending", expired.Ending, match.TimedOut)
	mt.Same(t, "the next turn's deadline", mt.Must(m.Sow(mt.Ann, 2, mt.Now)).Credit(60_000).Deadline, mt.Now.Add(day))
	mt.Same(t, "a finished game", finished.Credit(1000), finished)
}

func TestATurnGetsOneReminderAndOneWarning(t *testing.T) {
	m := playing
	for i, c := range []struct {
		notice match.Notice
		after  time.Duration
	}{{match.Reminder, 5 * time.Minute}, {match.Warning, 22 * time.Hour}} {
		mt.Same(t, "due", m.DueAt(), mt.Now.Add(c.after))
		mt.Same(t, "notice", m.Outbox().NoticeDue(m.DueAt()), c.notice)
		m = m.Outbox().Delivered(match.Delivery{Notice: c.notice, NoticeStamp: m.Ply(), NoticeMessage: match.MessageID(7 + i)}, mt.Now)
	}
	mt.Same(t, "a third", m.Outbox().NoticeDue(m.Deadline), match.NoNotice)
	mt.Same(t, "to delete after the move", mt.Must(m.Sow(mt.Ann, 2, later)).Display.ToDelete, []match.MessageID{7, 8})
	mt.Same(t, "in an extra turn", mt.Setup{}.Playing("3").Outbox().NoticeDue(mt.Now.Add(time.Hour)), match.Reminder)
	mt.Same(t, "opted out", prefs.Profile{User: mt.Ann, Quiet: true}.Apply(playing).DueAt(), playing.Deadline)
	mt.Same(t, "muted", playing.Outbox().Delivered(match.Delivery{Muted: true}, mt.Now).DueAt(), playing.Deadline)
}

func TestANoticeOvertakenByAMoveIsToBeDeleted(t *testing.T) {
	sent := match.Delivery{Notice: match.Reminder, NoticeStamp: playing.Ply(), NoticeMessage: 7}
	m := mt.Must(playing.Sow(mt.Ann, 6, later)).Outbox().Delivered(sent, mt.Now)
	mt.Same(t, "to delete", m.Display.ToDelete, []match.MessageID{7})
	mt.Same(t, "the next turn's", m.Outbox().NoticeDue(later.Add(time.Hour)), match.Reminder)
	mt.Same(t, "to delete after the end", mt.Must(playing.Resign(mt.Ann, later)).Outbox().Delivered(sent, mt.Now).Display.ToDelete, []match.MessageID{7})
}

func TestATurnThatStillWaitsToBeDrawnIsNotLostOnTime(t *testing.T) {
	waiting, _ := playing.Stale().Expire(playing.Deadline)
	mt.Same(t, "ending", waiting.Ending, "")
	mt.Same(t, "deadline", waiting.Deadline, playing.Deadline.Add(day))
	seen, _ := playing.Outbox().Shown(playing.Display.Edition).Restyled().Expire(playing.Deadline)
	mt.Same(t, "ending of a turn that was shown", seen.Ending, match.TimedOut)
}
