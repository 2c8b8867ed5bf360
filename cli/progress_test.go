package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jonboulle/clockwork"
)

func TestStopwatchShowsOnlyLongWorkAndErasesIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		clock := clockwork.NewFakeClock()
		w := stopwatch{line: &progressLine{out: &out}, clock: clock}
		w.start("Quick")()

		stop := w.start("Solving")
		w.name("Searching")
		clock.Advance(time.Second)
		synctest.Wait()
		stop()
		if want := "\rSearching (1s)\r                \r"; out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	})
}
