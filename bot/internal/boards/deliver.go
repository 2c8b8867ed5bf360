package boards

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"mancalabot/bot/internal/rest"
	"mancalabot/internal/match"
)

// deliveryTime limits the calls to Discord of one delivery. It is shorter than the claim on an outbox, so that no
// other process begins the same delivery meanwhile.
const deliveryTime = 15 * time.Second

// deliver sends what is due in the outbox of a match or a tournament. It commits a claim, so that only one process
// goes on. Then send calls Discord, and returns a step that records what was done, which is committed in turn.
func deliver[Record any, Step ~func(Record, time.Time) (Record, error)](
	ctx context.Context,
	id match.ID,
	update func(context.Context, match.ID, Step) (Record, error),
	claim func(Record, time.Time) (Record, bool),
	send func(context.Context, Record) Step,
) error {
	var claimed bool
	record, err := update(ctx, id, func(r Record, now time.Time) (Record, error) {
		if r, claimed = claim(r, now); !claimed {
			return r, match.ErrNoChange
		}
		return r, nil
	})
	if err != nil || !claimed {
		return err
	}
	sending, cancel := context.WithTimeout(ctx, deliveryTime)
	defer cancel()
	recordDone := send(sending, record)

	// What was done is recorded even while the bot is stopping, or it would be done again.
	saving, cancel := context.WithTimeout(context.WithoutCancel(ctx), deliveryTime)
	defer cancel()
	_, err = update(saving, id, recordDone)
	return err
}

// retryPolicy says which failed calls to Discord are tried again.
type retryPolicy int

const (
	// retryTemporary gives up at a permanent refusal, or after the last try. The next press repairs a board anyway.
	retryTemporary retryPolicy = iota
	// retryForbidden also waits for a lost permission to come back. No press will come to repair a tournament's table.
	retryForbidden
	// retryForever never gives up. A tournament's game cannot begin until its board is posted.
	retryForever
)

// attempt is one try at delivering an outbox, which may take several calls to Discord.
type attempt struct {
	log    *slog.Logger
	record slog.Attr // names the match or tournament in the log
	retry  match.Retry
	policy retryPolicy

	failed bool // some call must be tried again
}

// final reports whether a call that returned err needs no further try, because it worked or the bot gives up on it.
func (a *attempt) final(what string, err error) bool {
	retryRefusal := a.policy == retryForever || a.policy == retryForbidden && errors.Is(err, rest.ErrForbidden)
	if err == nil || permanent(err) && !retryRefusal {
		return true
	}
	a.log.Warn("a delivery failed", "what", what, a.record, "try", a.retry.Tries, "err", err)
	giveUp := a.retry.LastTry() && a.policy != retryForever
	a.failed = a.failed || !giveUp
	return giveUp
}

// permanent reports whether the same call would only be refused again.
func permanent(err error) bool {
	return uneditable(err) || isAny(err, errNoChannel, rest.ErrForbidden, rest.ErrDMsRefused, rest.ErrRejected, rest.ErrFiltered)
}

// uneditable reports whether an edit failed because the message can never be edited again, so that a new one is needed.
func uneditable(err error) bool {
	return isAny(err, rest.ErrMessageGone, rest.ErrArchived, rest.ErrEditLimit)
}
