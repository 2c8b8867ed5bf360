package boards

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

// maxBackground limits the deliveries that run at once, apart from those that show the computer's move. They wait on
// Discord's rate limits, so they get only half of the referee's workers: the rest stay free for clocks and the computer.
const maxBackground = 16

// Deliver does what is due in a match's outbox: it redraws the board, sends a notice and deletes old messages.
func (s *Service) Deliver(ctx context.Context, id match.ID) error {
	if err := s.saveConfirmation(ctx, id); err != nil {
		return err
	}
	m, err := s.Games.Get(ctx, id)
	if err != nil {
		return err
	}
	showMissed := m.Place.Away() && s.canShowMissed(m)
	if playerWaits := m.Has(match.Computer) && (m.Display.Redraw || showMissed); !playerWaits {
		if s.background.Add(1) > maxBackground {
			s.background.Add(-1)
			_, _, err := s.Games.IfDue(ctx, id, s.backlog.postpone)
			return err
		}
		defer s.background.Add(-1)
	}
	claim := func(m match.Match, now time.Time) (match.Match, bool) {
		// A notice links to the board, so one that was given up on gets another try first.
		again := showMissed || !m.Place.Away() && m.Outbox().NoticeDue(now) != match.NoNotice
		if again && m.Display.Missed && !m.Display.Redraw {
			m = m.Stale()
		}
		return m.Outbox().Claim(now)
	}
	return deliver(ctx, id, s.Games.Update, claim, s.sendForMatch)
}

// sendForMatch makes the calls to Discord for a claimed match, and returns the step that records how they went.
func (s *Service) sendForMatch(ctx context.Context, m match.Match) match.Step {
	m = s.WithNames(ctx, m)
	to := destination{guild: cmp.Or(m.Guild, m.Place.Host).String(), channel: m.Channel.String(), away: m.Place.Away()}
	try := attempt{log: s.Log, record: slog.Any("match", m.ID), retry: m.Display.Retry, policy: retryTemporary}
	if m.Unposted() {
		try.policy = retryForever
	}
	done := match.Delivery{NoticeStamp: m.Stamp(), NoticeTurn: m.Position().Turn()}
	board := m.Display.Message
	if m.Display.Redraw {
		switch posted, err := s.redraw(ctx, to, m); {
		case !try.final("redraw", err):
		case err != nil:
			done.Missed = m.Display.Edition
			s.tokens.drop(board) // or canShowMissed would have it tried again
		default:
			done.Drawn, done.Posted = m.Display.Edition, posted
		}
	}
	m.Display.Message = cmp.Or(done.Posted, board) // for the notice to link to
	switch notice := m.Outbox().NoticeDue(s.Clock.Now()); {
	case notice == match.NoNotice:
	case done.Missed != 0 && m.Display.Unseen && !to.away: // it would tell of a clock that has not started
		done.Notice = notice
	default:
		var dmErr, postErr error
		done.Told, done.DM, dmErr = s.notifyByDM(ctx, m, notice)
		if pinged := m.Outbox().Pinged(notice); len(pinged) > 0 {
			done.NoticeMessage, postErr = s.post(ctx, to, fmt.Sprint(notice, " ", m.ID, " ", m.Stamp(), " ", m.Extended), commands.Notice(m, notice))
			if postErr == nil {
				done.Told = append(done.Told, pinged...)
			}
		}
		if byDM, inChannel := try.final("notify by DM", dmErr), try.final("notify", postErr); byDM && inChannel {
			done.Notice, done.Muted = notice, permanent(postErr)
		}
	}
	for _, message := range m.Display.ToDelete {
		if try.final("remove", s.remove(ctx, to, message)) {
			done.Removed = append(done.Removed, message)
		}
	}
	for _, seat := range m.Seats {
		if seat.OldDM != 0 && try.final("remove a DM", s.removeDM(ctx, seat.User, seat.OldDM)) {
			done.Removed = append(done.Removed, seat.OldDM)
		}
	}
	done.Failed = try.failed
	return func(latest match.Match, now time.Time) (match.Match, error) {
		if latest.Display.Message != board {
			done.Drawn, done.Missed = 0, 0 // the message that was redrawn is no longer the board
		}
		return latest.Outbox().Delivered(done, now), nil
	}
}

// redraw edits the board, or posts a new one if a game's board can no longer be edited.
func (s *Service) redraw(ctx context.Context, to destination, m match.Match) (posted match.MessageID, err error) {
	msg, board := s.Draw(m), m.Display.Message
	if board != 0 {
		err = s.inOrder(ctx, m, board, msg, func(msg commands.Message) error { return s.edit(ctx, to, board, msg) })
	} else {
		err = rest.ErrMessageGone
	}
	if m.Over() {
		s.tokens.drop(board)
	}
	isGame := m.Stage == match.Playing || m.Stage == match.Finished
	if !isGame || m.Display.Muted || !uneditable(err) {
		return 0, err
	}
	if m.Unposted() { // this nonce has no edition: an outage raises that, and must not lead to a second board
		return s.post(ctx, to, fmt.Sprint("board ", m.ID), msg)
	}
	return s.post(ctx, to, fmt.Sprint("board ", m.ID, " ", board, " ", m.Display.Edition), msg)
}
