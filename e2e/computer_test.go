package e2e

import (
	"bytes"
	"context"
	"image/png"
	"strconv"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

// computerGame starts a game in which the user moves first.
func (w *world) computerGame(u fake.User, start mancala.Position, level int) *game {
	w.t.Helper()
	c := w.NewChannel(w.guild)
	it := w.command(u, c, "computer", append(setUp(start), fake.Opt("level", level), fake.Opt("first", "me"))...)
	g := w.follow(it, c, [2]fake.User{u, u}, start)
	g.settled()
	return g
}

// computerReplies lets the computer take its turn, if it has one, and notes its moves.
func (g *game) computerReplies(wait time.Duration) {
	g.t.Helper()
	if p := g.played.Position(); p.Over() || p.Turn() == mancala.A {
		return
	}
	g.clock.Advance(wait)
	g.within("the computer's reply", func(ctx context.Context) error {
		return g.store.await(ctx, func() bool {
			m, _ := g.store.Match(ctx, g.id)
			if m.Ply() <= g.played.Len() {
				return false
			}
			g.played = m.Game.Game
			return true
		})
	})
	g.settled()
}

func TestComputersReplyFollowsThePlayersMoveAndTellsOfEachExtraTurn(t *testing.T) {
	w := running(t)
	g := w.computerGame(w.NewUser("Ada"), kalah, 3)
	chains := 0
	for !g.played.Position().Over() {
		g.play(strconv.Itoa(g.played.Position().Legal()[0]))
		if p := g.played.Position(); p.Over() || p.Turn() == mancala.A {
			continue
		}
		w.lacks(w.says(g.board(), "Computer is thinking"), "If nothing happens")
		before := g.played.Len()
		g.computerReplies(time.Second)
		g.shown()
		switch turn := g.played.History()[before:]; {
		case len(turn) > 1:
			w.says(g.board(), "earned "+strconv.Itoa(len(turn)-1)+" extra turn")
		case strings.Count(g.board().Text(), "Computer sowed") != 1:
			t.Fatalf("want %d moves described:\n%s", len(turn), g.board().Text())
		}
		if g.played.Len()-before > 1 {
			chains++
		}
	}
	final := g.board().Text() // the command deletes this board
	w.public(w.command(g.players[0], g.channel, "board"), final)
	if g.recorded(); chains == 0 {
		t.Error("the computer never took an extra turn, so none was checked")
	}
}

func TestComputersReplySurvivesARestartAndALockedChannel(t *testing.T) {
	w := running(t)
	g := w.computerGame(w.NewUser("Ada"), kalah, 1)
	g.play("1")
	w.SetPermissions(g.channel, 0)
	w.restart()
	g.computerReplies(10 * time.Second)

	waiting := w.says(g.board(), "thinking")
	w.private(w.click(g.mover(), waiting, "1"), "nothing was played")
	g.shown()
}

func TestBeatingTheComputerNeverMovesTheLeaderboard(t *testing.T) {
	w := running(t)
	ada, wins := w.NewUser("Ada"), 0
	for tries := 0; wins < 3; tries++ {
		if tries == 10 {
			t.Fatal("level 3 cannot beat level 1")
		}
		g := w.computerGame(ada, opening(mancala.Kalah, 6, 3), 1)
		for !g.played.Position().Over() {
			pits, err := engine.Turn(w.ctx, g.played, 3, seeded(tries))
			if err != nil {
				t.Fatal(err)
			}
			for _, pit := range pits {
				g.play(strconv.Itoa(pit))
			}
			g.computerReplies(time.Second)
		}
		if winner, won := g.played.Position().Winner(); won && winner == mancala.A {
			wins++
		}
	}
	c := w.NewChannel(w.guild)
	w.public(w.command(ada, c, "leaderboard"), nobodyListed)
	w.public(w.command(ada, c, "stats"), "Highest level beaten: **1**", "no results against people")
}

func TestHintsAreOnlyForGamesAgainstTheComputer(t *testing.T) {
	w := running(alone{t})
	g := w.computerGame(w.NewUser("Ada"), opening(mancala.Kalah, 6, 1), 1)
	hint := w.private(w.command(g.mover(), g.channel, "hint"), "You can earn an extra turn. **Sow pit 6.**", "does not count as a level beaten")
	w.lacks(hint, "best play", "you win")
	w.tap(g.mover(), hint, "Who is winning", "win by exactly 2 seeds")
	people := w.newGame(kalah)
	w.private(w.command(people.mover(), people.channel, "hint"), "only for games against the computer")
}

func TestOneUserCannotFillThePoolWithGames(t *testing.T) {
	w := running(t)
	ada := w.NewUser("Ada")
	for range 5 {
		w.computerGame(ada, kalah, 5)
	}
	w.private(w.command(ada, w.NewChannel(w.guild), "computer"), "already have 5 games")
}

func TestReviewShowsAGraphAndTheDecisiveMoves(t *testing.T) {
	w := running(alone{t})
	start := opening(mancala.Kalah, 4, 2)
	g := w.newGame(start)
	moves := lineTo(start, wonBy(mancala.B))
	g.play(moves[:2])
	w.private(w.command(g.mover(), g.channel, "review"), "no finished game")
	g.play(moves[2:])

	for _, it := range []*fake.Interaction{w.click(w.NewUser("Cy"), g.board(), "Review"), w.command(g.players[0], g.channel, "review")} {
		review := w.public(it, "Accuracy", "was better by exactly", "Every value is exact")
		if len(review.Attachments) != 1 || review.Embeds[0].Image.URL != review.Attachments[0].URL {
			t.Fatalf("the embed does not show the one attachment: %+v", review)
		}
		if _, err := png.Decode(bytes.NewReader(w.File(review.Attachments[0].ID))); err != nil {
			t.Error(err)
		}
	}
}

func TestAHintWithNoGamePointsToTheComputer(t *testing.T) {
	w := running(t)
	w.lacks(w.private(w.command(w.NewUser("Ada"), w.NewChannel(w.guild), "hint"), "/mancala computer"), "challenge")
}
