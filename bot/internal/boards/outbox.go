package boards

import (
	"context"
	"fmt"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

const (
	// maxUnwatched bounds the deliveries that nobody is watching for, to half of the referee's workers.
	// Discord paces these, and a backlog must not keep clocks or the computer waiting.
	maxUnwatched = 16
	// deliveryTime bounds a delivery. It is shorter than the claim on the outbox.
	deliveryTime = 15 * time.Second
)

// Deliver does what is due in a match's outbox. It claims that by a commit, so that one process does it,
// and strikes it off by another.
func (s *Service) Deliver(ctx context.Context, id match.ID) error {
	if err := s.saveReceipt(ctx, id); err != nil {
		return err
	}
	m, err := s.Games.Get(ctx, id)
	if err != nil {
		return err
	}
	if watched := m.Has(match.Computer) && m.Display.Redraw; !watched {
		if s.unwatched.Add(1) > maxUnwatched {
			s.unwatched.Add(-1)
			_, _, err := s.Games.IfDue(ctx, id, func(m match.Match, now time.Time) (match.Match, bool) { return m.Outbox().PutOff(now) })
			return err
		}
		defer s.unwatched.Add(-1)
	}
	m, claimed, err := s.Games.IfDue(ctx, id, func(m match.Match, now time.Time) (match.Match, bool) { return m.Outbox().Claim(now) })
	if !claimed {
		return err
	}
	done := s.deliverClaimed(ctx, s.WithNames(ctx, m))

	// What was done is recorded even while the bot is stopping, or it would be done again.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deliveryTime)
	defer cancel()
	_, err = s.Games.Update(ctx, id, func(latest match.Match, now time.Time) (match.Match, error) {
		if latest.Display.Message != m.Display.Message {
			done.Drawn = 0 // what was drawn is no longer the board
		}
		return latest.Outbox().Delivered(done, now), nil
	})
	return err
}

func (s *Service) deliverClaimed(ctx context.Context, m match.Match) (done match.Delivery) {
	ctx, cancel := context.WithTimeout(ctx, deliveryTime)
	defer cancel()
	settled := func(what string, err error) bool {
		if err == nil || permanent(err) {
			return true
		}
		s.Log.Warn("a delivery failed", "what", what, "match", m.ID, "try", m.Display.Tries, "err", err)
		done.Failed = done.Failed || !m.Display.LastTry()
		return m.Display.LastTry()
	}
	at := place{m.Guild.String(), m.Channel.String()}
	if m.Display.Redraw {
		if posted, err := s.redraw(ctx, at, m); settled("redraw", err) {
			done.Drawn, done.Posted = m.Display.Edition, posted
		}
	}
	if done.Posted != 0 {
		m.Display.Message = done.Posted // for the notice to link to
	}
	if notice := m.Outbox().NoticeDue(s.Clock.Now()); notice != match.NoNotice {
		message, err := s.post(ctx, at, fmt.Sprint(notice, " ", m.ID, " ", m.Ply()), commands.Notice(m, notice))
		if settled("notify", err) {
			done.Notice, done.NoticePly, done.NoticeMessage, done.Muted = notice, m.Ply(), message, permanent(err)
		}
	}
	for _, message := range m.Display.ToDelete {
		if settled("remove", s.remove(ctx, at, message)) {
			done.Removed = append(done.Removed, message)
		}
	}
	return done
}

// redraw edits the board, or posts a new one if a game's board can no longer be edited.
func (s *Service) redraw(ctx context.Context, at place, m match.Match) (posted match.MessageID, err error) {
	msg, board := s.Draw(m), m.Display.Message
	if err = rest.ErrMessageGone; board != 0 {
		err = s.inOrder(ctx, m, board, msg, func(msg commands.Message) error { return s.edit(ctx, at, board, msg) })
	}
	if m.Over() {
		s.tokens.drop(board)
	}
	isGame := m.Stage == match.Playing || m.Stage == match.Finished
	if !isGame || m.Display.Muted || !isAny(err, rest.ErrMessageGone, rest.ErrArchived, rest.ErrEditLimit) {
		return 0, err
	}
	return s.post(ctx, at, fmt.Sprint("board ", m.ID, " ", board, " ", m.Display.Edition), msg)
}

// permanent reports whether a refusal would only be repeated.
func permanent(err error) bool {
	return isAny(err, rest.ErrForbidden, rest.ErrMessageGone, rest.ErrArchived, rest.ErrEditLimit, rest.ErrRejected)
}
