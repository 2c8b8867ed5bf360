package boards

import (
	"cmp"
	"context"
	"errors"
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
	// removeTime keeps tidying from holding up other work.
	removeTime = 3 * time.Second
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
	showMissed := m.Place.Away() && s.canShowMissed(m)
	if watched := m.Has(match.Computer) && (m.Display.Redraw || showMissed); !watched {
		if s.unwatched.Add(1) > maxUnwatched {
			s.unwatched.Add(-1)
			_, _, err := s.Games.IfDue(ctx, id, s.backlog.putOff)
			return err
		}
		defer s.unwatched.Add(-1)
	}
	m, claimed, err := s.Games.IfDue(ctx, id, func(m match.Match, now time.Time) (match.Match, bool) {
		if showMissed && m.Display.Missed && !m.Display.Redraw {
			m = m.Stale()
		}
		return m.Outbox().Claim(now)
	})
	if !claimed {
		return err
	}
	done := s.deliverClaimed(ctx, s.WithNames(ctx, m))

	// What was done is recorded even while the bot is stopping, or it would be done again.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deliveryTime)
	defer cancel()
	_, err = s.Games.Update(ctx, id, func(latest match.Match, now time.Time) (match.Match, error) {
		if latest.Display.Message != m.Display.Message {
			done.Drawn, done.Missed = 0, 0 // what was drawn is no longer the board
		}
		return latest.Outbox().Delivered(done, now), nil
	})
	return err
}

func (s *Service) deliverClaimed(ctx context.Context, m match.Match) (done match.Delivery) {
	ctx, cancel := context.WithTimeout(ctx, deliveryTime)
	defer cancel()
	settled := func(what string, err error) bool {
		if err == nil || permanent(err) && !m.Unposted() {
			return true
		}
		s.Log.Warn("a delivery failed", "what", what, "match", m.ID, "try", m.Display.Tries, "err", err)
		last := m.Display.LastTry() && !m.Unposted()
		done.Failed = done.Failed || !last
		return last
	}
	at := place{guild: cmp.Or(m.Guild, m.Place.Host).String(), channel: m.Channel.String(), away: m.Place.Away()}
	if m.Display.Redraw {
		switch posted, err := s.redraw(ctx, at, m); {
		case !settled("redraw", err):
		case err != nil && at.away:
			done.Missed = m.Display.Edition
			s.tokens.drop(m.Display.Message) // or the lookout would try it again
		default:
			done.Drawn, done.Posted = m.Display.Edition, posted
		}
	}
	if done.Posted != 0 {
		m.Display.Message = done.Posted // for the notice to link to
	}
	if notice := m.Outbox().NoticeDue(s.Clock.Now()); notice != match.NoNotice && m.Place.Away() {
		var err error
		if done.Told, err = s.notifyByDM(ctx, m, notice); settled("notify by DM", err) {
			done.Notice, done.NoticePly = notice, m.Ply()
		}
	} else if notice != match.NoNotice {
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
	if !isGame || m.Display.Muted || !uneditable(err) {
		return 0, err
	}
	if m.Unposted() { // an outage makes a new edition, which must not make a second board
		return s.post(ctx, at, fmt.Sprint("board ", m.ID), msg)
	}
	return s.post(ctx, at, fmt.Sprint("board ", m.ID, " ", board, " ", m.Display.Edition), msg)
}

// uneditable reports whether only a new message would do.
func uneditable(err error) bool {
	return isAny(err, rest.ErrMessageGone, rest.ErrArchived, rest.ErrEditLimit)
}

// permanent reports whether a refusal would only be repeated.
func permanent(err error) bool {
	return isAny(err, errNoChannel, rest.ErrForbidden, rest.ErrMessageGone, rest.ErrArchived, rest.ErrEditLimit, rest.ErrRejected)
}

// place is where the bot sends unasked. Only post, edit and remove call a channel's routes, and they know of no match.
type place struct {
	guild, channel string
	away           bool // no channel route may be called
}

// post sends a new message. Discord takes a repeat of the nonce for the same message.
func (s *Service) post(ctx context.Context, at place, nonce string, msg commands.Message) (match.MessageID, error) {
	if at.away {
		return 0, errNoChannel
	}
	return messageID(s.send(at.guild, msg,
		func(out rest.Message) (rest.Sent, error) { return s.Channels.Post(ctx, at.channel, nonce, out) },
		func(id string, out rest.Message) (rest.Sent, error) { return s.Channels.Edit(ctx, at.channel, id, out) }))
}

func (s *Service) edit(ctx context.Context, at place, message match.MessageID, msg commands.Message) error {
	return s.replace(at.guild, msg, func(out rest.Message) (sent rest.Sent, err error) {
		err = s.reach(at, message,
			func(ix rest.Interaction) error {
				sent, err = s.Webhooks.EditReply(ctx, ix, rest.Original, out)
				return err
			},
			func() error { sent, err = s.Channels.Edit(ctx, at.channel, message.String(), out); return err })
		return sent, err
	})
}

func (s *Service) remove(ctx context.Context, at place, message match.MessageID) error {
	defer s.tokens.drop(message)
	ctx, cancel := context.WithTimeout(ctx, removeTime)
	defer cancel()
	return s.reach(at, message,
		func(ix rest.Interaction) error { return s.Webhooks.DeleteOriginal(ctx, ix) },
		func() error { return s.Channels.Delete(ctx, at.channel, message.String()) })
}

// reach acts on a message by an interaction's token while there is one, and otherwise as the bot.
func (s *Service) reach(at place, message match.MessageID, byToken func(rest.Interaction) error, asBot func() error) error {
	if at.away {
		asBot = func() error { return errNoChannel }
	}
	ix, ok := s.tokens.get(message, s.Clock.Now())
	if !ok {
		return asBot()
	}
	err := byToken(ix)
	if isAny(err, rest.ErrTokenDead, rest.ErrMessageGone) {
		s.tokens.drop(message) // Discord bans those who keep using one that gave 404
	}
	if errors.Is(err, rest.ErrTokenDead) {
		return asBot()
	}
	return err
}
