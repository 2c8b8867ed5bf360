package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/commands"
	"mancalabot/internal/match"
)

// removeTime keeps tidying from holding up a match's other work.
const removeTime = 3 * time.Second

// courier runs the referee's errands.
type courier struct{ *bot }

// Redraw edits the board, or posts a new one if a game's board can no longer be edited.
func (c courier) Redraw(ctx context.Context, m match.Match) (match.MessageID, error) {
	msg, board := c.handlers.Draw(m), m.Display.Message
	err := rest.ErrMessageGone
	if board != 0 {
		edit := func(out rest.Message) (sent rest.Sent, err error) {
			err = c.reach(board,
				func(ix rest.Interaction) error { sent, err = c.rest.EditReply(ctx, ix, rest.Original, out); return err },
				func() error { sent, err = c.rest.Edit(ctx, m.Channel.String(), board.String(), out); return err })
			return sent, err
		}
		err = c.inLane(ctx, m, board, msg, func(msg commands.Message) error {
			_, err := c.transmit(m.Guild.String(), msg, edit, func(_ string, out rest.Message) (rest.Sent, error) { return edit(out) })
			return err
		})
	}
	if m.Over() {
		c.tokens.drop(board)
	}
	isGame := m.Stage == match.Playing || m.Stage == match.Finished
	if !isGame || m.Display.Muted || !isAny(err, rest.ErrMessageGone, rest.ErrArchived, rest.ErrEditLimit) {
		return 0, final(err)
	}
	nonce := fmt.Sprint("board ", m.ID, " ", board, " ", m.Display.Edition)
	return c.post(ctx, m, nonce, msg)
}

// Notify posts a notice.
func (c courier) Notify(ctx context.Context, m match.Match, notice match.Notice) (match.MessageID, error) {
	return c.post(ctx, m, fmt.Sprint(notice, " ", m.ID, " ", m.Ply()), commands.Notice(m, notice))
}

// post sends a message to the match's channel. Discord takes a repeat of the nonce for the same message.
func (c courier) post(ctx context.Context, m match.Match, nonce string, msg commands.Message) (match.MessageID, error) {
	posted, err := messageID(c.transmit(m.Guild.String(), msg,
		func(out rest.Message) (rest.Sent, error) { return c.rest.Post(ctx, m.Channel.String(), nonce, out) },
		func(id string, out rest.Message) (rest.Sent, error) {
			return c.rest.Edit(ctx, m.Channel.String(), id, out)
		}))
	return posted, final(err)
}

// Remove deletes a message.
func (c courier) Remove(ctx context.Context, m match.Match, message match.MessageID) error {
	defer c.tokens.drop(message)
	ctx, cancel := context.WithTimeout(ctx, removeTime)
	defer cancel()
	return final(c.reach(message,
		func(ix rest.Interaction) error { return c.rest.DeleteOriginal(ctx, ix) },
		func() error { return c.rest.Delete(ctx, m.Channel.String(), message.String()) }))
}

// reach acts on a message by an interaction's token while there is one, as that needs no permission,
// and otherwise as the bot.
func (c courier) reach(message match.MessageID, byToken func(rest.Interaction) error, asBot func() error) error {
	ix, ok := c.tokens.get(message, c.Clock.Now())
	if !ok {
		return asBot()
	}
	err := byToken(ix)
	if isAny(err, rest.ErrTokenDead, rest.ErrMessageGone) {
		c.tokens.drop(message) // Discord bans those who keep using one that gave 404
	}
	if errors.Is(err, rest.ErrTokenDead) {
		return asBot()
	}
	return err
}

// final marks the refusals that would only be repeated.
func final(err error) error {
	if isAny(err, rest.ErrForbidden, rest.ErrMessageGone, rest.ErrArchived, rest.ErrEditLimit, rest.ErrRejected) {
		return fmt.Errorf("%w: %w", errUndeliverable, err)
	}
	return err
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}
