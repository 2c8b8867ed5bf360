package boards

import (
	"io"
	"log/slog"
	"testing"

	"mancalabot/bot/internal/rest"
	"mancalabot/internal/match"
)

func TestEachPolicyRetriesItsOwnFailures(t *testing.T) {
	first, last := match.Retry{Tries: 1}, match.Retry{Tries: 48}
	for _, c := range []struct {
		err     error
		retry   match.Retry
		retried [3]bool // under retryTemporary, retryForbidden and retryForever
	}{
		{nil, first, [3]bool{false, false, false}},
		{io.EOF, first, [3]bool{true, true, true}},
		{io.EOF, last, [3]bool{false, false, true}},
		{rest.ErrForbidden, first, [3]bool{false, true, true}},
		{rest.ErrForbidden, last, [3]bool{false, false, true}},
		{rest.ErrMessageGone, first, [3]bool{false, false, true}},
	} {
		for policy, want := range c.retried {
			try := attempt{log: slog.New(slog.DiscardHandler), retry: c.retry, policy: retryPolicy(policy)}
			if final := try.final("redraw", c.err); final == want || try.failed != want {
				t.Errorf("policy %d, try %d, error %v: final is %v and failed is %v", policy, c.retry.Tries, c.err, final, try.failed)
			}
		}
	}
}
