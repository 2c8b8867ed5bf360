package e2e

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"mancalabot/internal/emoji"
	fake "mancalabot/internal/fakediscord"
	"mancalabot/mancala"
)

const ownEmoji, unicodeBoard = "<:", "🟫"

func isUpload(r fake.Request) bool {
	return r.Method == http.MethodPost && strings.HasSuffix(r.Path, "/emojis")
}

// uploadsUpTo lets the bot upload emoji, and holds it back once there are n.
func (w *world) uploadsUpTo(n int) {
	held := newGate(w.t)
	w.emojiPause = -1
	w.Intercept(func(r fake.Request) *fake.Fault {
		if isUpload(r) && len(w.Emoji()) >= n {
			held.pass()
			return &fake.Fault{Status: http.StatusServiceUnavailable}
		}
		return nil
	})
	w.start()
	<-held.reached
}

func TestUploadsResumeAndBoardsAreNeverMixed(t *testing.T) {
	w := newWorld(t)
	w.uploadsUpTo(3)
	g := w.newGame(kalah) // while an upload hangs
	w.lacks(w.says(g.board(), unicodeBoard), ownEmoji)

	w.stop()
	w.uploadsUpTo(40)
	var got, want []string
	for i, e := range w.Emoji() {
		got, want = append(got, e.Name), append(want, emoji.All()[i].Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("uploaded %v, want the commonest, once each: %v", got, want)
	}
	w.lacks(w.says(w.newGame(kalah).board(), ownEmoji), unicodeBoard)
	w.lacks(w.says(w.newGame(opening(mancala.Kalah, 8, 8)).board(), unicodeBoard), ownEmoji)
}

func TestEmojiThatFailFallBackToUnicodeInThatServerAlone(t *testing.T) {
	for name, spoil := range map[string]func(*world, fake.Guild){
		"rewritten":          (*world).ForbidEmoji,
		"blocked by AutoMod": func(w *world, g fake.Guild) { w.AutoMod(g, ownEmoji) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.uploadsUpTo(40)
			for _, show := range []func(*game) string{
				func(g *game) string { g.play("3"); return g.boardID },
				func(g *game) string { return w.public(w.command(g.mover(), g.channel, "board")).ID },
				func(g *game) string {
					w.click(g.mover(), w.private(w.click(g.mover(), g.board(), "Resign")), "Yes, resign")
					return g.boardID
				},
			} {
				server := w.NewGuild()
				g := w.gameIn(w.NewChannel(server), w.NewUser("Ada"), w.NewUser("Ben"), kalah)
				spoil(w, server)
				board := show(g)
				w.comesToSay(board, unicodeBoard)
				w.lacks(w.current(board), "_1:")
				w.says(w.newGame(kalah).board(), ownEmoji)
			}
		})
	}
}

func TestUploadsWaitOutALongRateLimit(t *testing.T) {
	w := newWorld(t)
	var uploads atomic.Int32
	w.Intercept(func(r fake.Request) *fake.Fault {
		if isUpload(r) && uploads.Add(1) == 1 {
			return &fake.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour}
		}
		return nil
	})
	w.start()
	w.within("the uploads to rest", func(ctx context.Context) error { return w.clock.BlockUntilContext(ctx, idleTimers) })
	w.clock.Advance(59 * time.Minute)
	w.newGame(kalah).play("3")
	if n := uploads.Load(); n != 1 {
		t.Errorf("%d uploads within the hour, want 1", n)
	}
}

func labels(m fake.Message) (all []string) {
	for _, b := range m.Buttons() {
		all = append(all, b.Label)
	}
	return all
}

func TestOnlyUnratedButtonsHint(t *testing.T) {
	w := running(t)
	for rated, want := range map[bool][]string{
		true:  {"1", "2", "3", "4", "5", "6"},
		false: {"1 +7", "2", "3 ↻", "4", "5", "6"},
	} {
		g := w.newGame(kalah, fake.Opt("rated", rated))
		g.play("51") // now pit 1 ends in the empty pit 5, which faces six seeds
		if got := labels(g.board())[:6]; !slices.Equal(got, want) {
			t.Errorf("rated %v: got buttons %q, want %q", rated, got, want)
		}
	}
}

func TestPlainBoardAppliesToAPlayersGames(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play("3")
	ben := g.players[1]
	w.private(w.command(ben, w.NewChannel(w.NewGuild()), "settings", fake.Opt("board", "text")), "plain text")
	w.comesToSay(g.boardID, "\n\n"+g.players[0].Name+" has 1 seed in store. Pit 1 has 4. Pit 2 has 4. Pit 3 has 0. Pit 4 has 5.")
	w.lacks(g.board(), unicodeBoard, "🔵")

	w.restart()
	next := w.gameIn(w.NewChannel(w.guild), w.NewUser("Cy"), ben, kalah)
	if w.says(next.board(), "Pit 6 has 4"); labels(next.board())[0] != "1: 4 seeds" {
		t.Errorf("got buttons %q", labels(next.board()))
	}
	w.lacks(w.helpPage(ben, g.channel, "Rules", "Example", "Blue has"), unicodeBoard)
	w.private(w.command(ben, g.channel, "settings", fake.Opt("board", "emoji")))
	w.comesToSay(next.boardID, unicodeBoard)
}
