package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/internal/emoji"
)

const (
	// emojiPause is the wait between emoji uploads. It leaves most of Discord's rate limit, and of the processor,
	// for games.
	emojiPause = 100 * time.Millisecond
	// After a failed emoji upload the bot waits before it tries again. The wait doubles each time, between these
	// limits.
	minEmojiRest, maxEmojiRest = 30 * time.Second, time.Hour
)

// keepEmoji uploads the bot's custom emoji, and checks them from time to time until ctx ends. It learns what is
// missing from Discord's list and stores no progress, so the process may be killed at any point.
func (b *bot) keepEmoji(ctx context.Context) {
	for pause := minEmojiRest; ; pause = min(2*pause, maxEmojiRest) {
		err := b.uploadEmoji(ctx)
		if refusal, ok := errors.AsType[*rest.Error](err); ok {
			pause = max(pause, refusal.RetryAfter)
		}
		switch {
		case err == nil:
			pause = maxEmojiRest // check again later, in case someone deletes an emoji
		case errors.Is(err, errOthersUpload):
			pause = minEmojiRest
		case ctx.Err() == nil:
			b.Log.Warn("cannot upload emoji just now; boards that need them use Unicode", "err", err, "retry", pause)
		}
		if b.sleep(ctx, pause) != nil {
			return
		}
	}
}

func (b *bot) uploadEmoji(ctx context.Context) error {
	present, err := b.rest.Emoji(ctx, b.app)
	if err != nil {
		return fmt.Errorf("list: %w", err)
	}
	listed := make(map[string]bool, len(present))
	for _, e := range present {
		listed[e.Name] = true
	}
	if slices.ContainsFunc(emoji.All(), func(e emoji.Emoji) bool { return b.emoji.Has(e.Name()) && !listed[e.Name()] }) {
		b.emoji.Clear()
	}
	for _, e := range present {
		b.emoji.Add(e.Name, e.ID)
	}
	for _, e := range emoji.All() {
		if listed[e.Name()] {
			continue
		}
		if err := b.claimUploads(ctx); err != nil {
			return err
		}
		png, err := e.PNG()
		if err != nil {
			return fmt.Errorf("draw %s: %w", e.Name(), err)
		}
		id, err := b.rest.CreateEmoji(ctx, b.app, e.Name(), png)
		if err != nil {
			return fmt.Errorf("upload %s: %w", e.Name(), err)
		}
		b.emoji.Add(e.Name(), id)
		if err := b.sleep(ctx, cmp.Or(b.EmojiPause, emojiPause)); err != nil {
			return err
		}
	}
	return nil
}

var errOthersUpload = errors.New("another replica is uploading")

// claimUploads makes sure that only one replica uploads emoji, and returns errOthersUpload if another is doing so.
// A bot on the gateway has no replicas, so it makes no claim. If it did, it would have to wait for its own old
// claim to expire after a restart.
func (b *bot) claimUploads(ctx context.Context) error {
	if b.PublicKey == nil {
		return nil
	}
	ours, err := b.Referee.Leases.ClaimUploads(ctx)
	if err == nil && !ours {
		return errOthersUpload
	}
	return err
}
