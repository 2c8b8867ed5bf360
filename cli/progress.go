package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"
	"golang.org/x/term"
)

// isTerminal reports whether a reader or a writer is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progressLine rewrites one line of a terminal, and is silent anywhere else.
type progressLine struct {
	out   io.Writer
	width int // of the text on show
}

func newProgressLine(stderr io.Writer) *progressLine {
	if isTerminal(stderr) {
		return &progressLine{out: stderr}
	}
	return &progressLine{out: io.Discard}
}

func (l *progressLine) show(text string) {
	l.width = max(l.width, len(text))
	fmt.Fprintf(l.out, "\r%-*s", l.width, text)
}

func (l *progressLine) erase() {
	if l.width > 0 {
		fmt.Fprintf(l.out, "\r%*s\r", l.width+len("^C"), "")
		l.width = 0
	}
}

// stopwatch shows the work in hand and the time taken, each second, so that a
// long step does not look stuck. Work done within a second shows nothing.
type stopwatch struct {
	line  *progressLine
	clock clockwork.Clock
	work  atomic.Pointer[string]
}

func newStopwatch(env Env) *stopwatch {
	return &stopwatch{line: newProgressLine(env.Stderr), clock: env.Clock}
}

func (w *stopwatch) name(work string) { w.work.Store(&work) }

// start times some work until stop is called, which erases the line.
func (w *stopwatch) start(work string) (stop func()) {
	if w.line.out == io.Discard {
		return func() {}
	}
	w.name(work)
	began, ticker := w.clock.Now(), w.clock.NewTicker(time.Second)
	stopped := make(chan struct{})
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-ticker.Chan():
				w.line.show(fmt.Sprintf("%s (%v)", *w.work.Load(), w.clock.Since(began).Round(time.Second)))
			}
		}
	})
	return func() {
		ticker.Stop()
		close(stopped)
		ticking.Wait()
		w.line.erase()
	}
}
