package referee

import (
	"context"
	"errors"
	"time"

	"mancalabot/internal/match"
)

// errandTime bounds a run of errands. It is shorter than the claim on them.
const errandTime = 15 * time.Second

// ErrUndeliverable is a courier's word that trying again would not help.
var ErrUndeliverable = errors.New("undeliverable")

// Courier acts in Discord when no interaction is there to answer.
type Courier interface {
	// Redraw brings the match's board up to date. If that took a new message, it returns the id.
	Redraw(ctx context.Context, m match.Match) (match.MessageID, error)
	// Notify posts a notice, and returns its id.
	Notify(ctx context.Context, m match.Match, notice match.Notice) (match.MessageID, error)
	// Remove deletes one of the match's messages.
	Remove(ctx context.Context, m match.Match, message match.MessageID) error
}

// runErrands claims the match's errands by a commit, so that one process runs them, and strikes them off by another.
func (r *Referee) runErrands(ctx context.Context, courier Courier, id match.ID) error {
	m, claimed, err := r.ifDue(ctx, id, match.Match.ClaimErrands)
	if !claimed {
		return err
	}
	done := r.deliver(ctx, courier, r.WithNames(ctx, m))

	// What was done is recorded even while the bot is stopping, or it would be done again.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), errandTime)
	defer cancel()
	_, err = r.update(ctx, id, func(latest match.Match, now time.Time) (match.Match, error) {
		if latest.Display.Message != m.Display.Message {
			done.Drawn = 0 // what was drawn is no longer the board
		}
		return latest.Ran(done, now), nil
	})
	return err
}

func (r *Referee) deliver(ctx context.Context, courier Courier, m match.Match) (done match.Errands) {
	ctx, cancel := context.WithTimeout(ctx, errandTime)
	defer cancel()
	settled := func(errand string, err error) bool {
		if err == nil || errors.Is(err, ErrUndeliverable) {
			return true
		}
		r.log.Warn("an errand failed", "errand", errand, "match", m.ID, "try", m.Display.Tries, "err", err)
		done.Failed = done.Failed || !m.LastTry()
		return m.LastTry()
	}
	if m.Display.Redraw {
		if posted, err := courier.Redraw(ctx, m); settled("redraw", err) {
			done.Drawn, done.Posted = m.Display.Edition, posted
		}
	}
	if done.Posted != 0 {
		m.Display.Message = done.Posted // for the notice to link to
	}
	if notice := m.NoticeDue(r.now()); notice != match.NoNotice {
		message, err := courier.Notify(ctx, m, notice)
		if settled("notify", err) {
			done.Notice, done.NoticePly, done.NoticeMessage = notice, m.Ply(), message
			done.Muted = errors.Is(err, ErrUndeliverable)
		}
	}
	for _, message := range m.Display.Litter {
		if settled("remove", courier.Remove(ctx, m, message)) {
			done.Removed = append(done.Removed, message)
		}
	}
	return done
}
