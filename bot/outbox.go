package bot

import (
	"context"
	"errors"
	"time"

	"mancalabot/internal/match"
)

// maxUnhurried bounds the matches whose errands nobody is watching for, to half of the referee's workers.
// Discord paces these, and a backlog must not keep clocks or the computer waiting.
const maxUnhurried = 16

// Deliver does what is due for a match.
func (b *bot) Deliver(ctx context.Context, id match.ID) error {
	if err := b.saveReceipt(ctx, id); err != nil {
		return err
	}
	m, err := b.Referee.Games.Get(ctx, id)
	if err != nil {
		return err
	}
	if watched := m.Has(match.Computer) && m.Display.Redraw; !watched {
		if !b.unhurried.TryAcquire(1) {
			_, _, err := b.Referee.Games.IfDue(ctx, id, match.Match.PutOffErrands)
			return err
		}
		defer b.unhurried.Release(1)
	}
	return b.runErrands(ctx, id)
}

// Waiting lists the matches whose receipts should be stored by now.
func (b *bot) Waiting() []match.ID { return b.receipts.until(b.Clock.Now().Add(-receiptDelay)) }

// errandTime bounds a run of errands. It is shorter than the claim on them.
const errandTime = 15 * time.Second

// errUndeliverable is a courier's word that trying again would not help.
var errUndeliverable = errors.New("undeliverable")

// runErrands claims the match's errands by a commit, so that one process runs them, and strikes them off by another.
func (b *bot) runErrands(ctx context.Context, id match.ID) error {
	m, claimed, err := b.Referee.Games.IfDue(ctx, id, match.Match.ClaimErrands)
	if !claimed {
		return err
	}
	done := b.runClaimed(ctx, b.Referee.Players.WithNames(ctx, m))

	// What was done is recorded even while the bot is stopping, or it would be done again.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), errandTime)
	defer cancel()
	_, err = b.Referee.Games.Update(ctx, id, func(latest match.Match, now time.Time) (match.Match, error) {
		if latest.Display.Message != m.Display.Message {
			done.Drawn = 0 // what was drawn is no longer the board
		}
		return latest.Ran(done, now), nil
	})
	return err
}

func (b *bot) runClaimed(ctx context.Context, m match.Match) (done match.Errands) {
	ctx, cancel := context.WithTimeout(ctx, errandTime)
	defer cancel()
	settled := func(errand string, err error) bool {
		if err == nil || errors.Is(err, errUndeliverable) {
			return true
		}
		b.Log.Warn("an errand failed", "errand", errand, "match", m.ID, "try", m.Display.Tries, "err", err)
		done.Failed = done.Failed || !m.LastTry()
		return m.LastTry()
	}
	if m.Display.Redraw {
		if posted, err := (courier{b}).Redraw(ctx, m); settled("redraw", err) {
			done.Drawn, done.Posted = m.Display.Edition, posted
		}
	}
	if done.Posted != 0 {
		m.Display.Message = done.Posted // for the notice to link to
	}
	if notice := m.NoticeDue(b.Clock.Now()); notice != match.NoNotice {
		message, err := (courier{b}).Notify(ctx, m, notice)
		if settled("notify", err) {
			done.Notice, done.NoticePly, done.NoticeMessage = notice, m.Ply(), message
			done.Muted = errors.Is(err, errUndeliverable)
		}
	}
	for _, message := range m.Display.ToDelete {
		if settled("remove", (courier{b}).Remove(ctx, m, message)) {
			done.Removed = append(done.Removed, message)
		}
	}
	return done
}

// posted notes that a new message shows the given edition of a match, which retires any older one.
func (b *bot) posted(ctx context.Context, shown match.Match, message match.MessageID) error {
	_, err := b.Referee.Games.Update(ctx, shown.ID, func(m match.Match, _ time.Time) (match.Match, error) {
		if m.Display.Message == message { // a click on it came first
			return m, match.ErrNoChange
		}
		if m = m.ShownIn(message).Shown(shown.Display.Edition); m.Display.Edition != shown.Display.Edition {
			m = m.Stale()
		}
		return m, nil
	})
	return err
}

// markStale has a match's board brought up to date, after a reply that should have done so was lost.
func (b *bot) markStale(ctx context.Context, id match.ID) error {
	_, err := b.Referee.Games.Update(ctx, id, func(m match.Match, _ time.Time) (match.Match, error) { return m.Stale(), nil })
	return err
}
