package e2e

import (
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/standings"
	"mancalabot/mancala"
)

// helpPage opens help, and presses one of its buttons.
func (w *world) helpPage(u fake.User, c fake.Channel, label string, want ...string) fake.Message {
	w.t.Helper()
	return w.private(w.click(u, w.private(w.command(u, c, "help")), label), want...)
}

func TestHelpLeadsThroughTheLessonsToAGame(t *testing.T) {
	w := running(t)
	ada, c := w.NewUser("Ada"), w.NewChannel(w.guild)
	m := w.helpPage(ada, c, "Learn", "lesson 1 of 5")
	m = w.tap(ada, w.tap(ada, m, "2", "landed in Blue's pit 6", "try again"), "Try again")
	for _, pit := range "1541" {
		m = w.tap(ada, w.tap(ada, m, string(pit), "✅"), "Next")
	}
	board := w.public(w.click(ada, w.tap(ada, m, "6", "took the 9 seeds", "you win"), "Play"), "Level 1", "Your move,** Ada", "Whoever empties their row takes the rest")
	w.private(w.click(ada, w.private(w.click(ada, w.private(w.click(ada, board, "More")), "Rules")), "Learn"), "Classic: lesson 1")
}

func TestOnlyAFirstChallengeOffersLessons(t *testing.T) {
	w := running(t)
	ada, ben := w.NewUser("Ada"), w.NewUser("Ben")
	w.private(w.click(ben, w.challenge(w.NewChannel(w.guild), ada, ben, kalah).board(), "Learn"), "Kalah: lesson 1")
	w.beats(ada, ben, kalah)
	if _, offered := w.challenge(w.NewChannel(w.guild), ada, ben, kalah).board().Button("Learn"); offered {
		t.Error("two who have played are offered lessons")
	}
}

func TestNoButtonFromBeforeAnUndoActsAfterIt(t *testing.T) {
	w := running(t)
	ada, c := w.NewUser("Ada"), w.NewChannel(w.guild)
	g := w.follow(w.command(ada, c, "computer", append(setUp(kalah), fake.Opt("first", "me"))...), c, [2]fake.User{ada}, kalah)
	atStart := g.board()
	afterOne := w.tap(ada, atStart, "3")
	w.tap(ada, afterOne, "1", "thinking")
	w.pass(time.Second)
	w.comesToSay(g.boardID, "Your move")
	replied := g.board()
	w.private(w.click(w.NewUser("Cy"), replied, "Undo"), "aren't playing")
	w.tap(ada, replied, "Undo")
	w.restart()
	g.recorded()
	w.private(w.click(ada, atStart, "4"), "moved on")

	w.tap(ada, g.board(), "3")
	g.advance("3")
	w.private(w.click(ada, afterOne, "1"), "moved on")
	w.private(w.click(ada, afterOne, "Undo"), "moved on")
	g.recorded()
}

func TestAWinWithHelpIsNoLevelBeaten(t *testing.T) {
	start := opening(mancala.Kalah, 3, 1)
	for _, help := range []string{"", "Hint", "Undo"} {
		t.Run(help, func(t *testing.T) {
			w := running(t)
			ada, c := w.NewUser("Ada"), w.NewChannel(w.guild)
			g := w.follow(w.command(ada, c, "computer", append(setUp(start), fake.Opt("first", "me"))...), c, [2]fake.User{ada}, start)
			w.tap(ada, g.board(), "3")
			if help != "" {
				w.click(ada, g.board(), help)
			}
			m := mt.Must(w.store.Match(w.ctx, g.id))
			m.Result = match.AWon
			_, records := standings.Settle(m, mt.Newcomers(m))
			mt.Same(t, "a level beaten", records[mancala.A].BestLevel > 0, help == "")
		})
	}
}

func TestATakeBackNeedsAnUnratedGameAndAgreement(t *testing.T) {
	w := running(t)
	rated := w.newGame(kalah)
	rated.play("1")
	if _, offered := w.private(w.click(rated.waiter(), rated.board(), "More")).Button("Ask"); offered {
		t.Error("a rated game offers a take-back")
	}

	g := w.newGame(kalah, fake.Opt("rated", false))
	ada, ben := g.players[0], g.players[1]
	ask := func() fake.Message {
		g.fromMenu(ada, "Ask")
		w.comesToSay(g.boardID, "Ada asks to take back")
		g.settled()
		return g.board()
	}
	g.play("31")
	refused := ask()
	g.play("1")
	w.private(w.click(ben, refused, "Allow"), "moved on")
	w.private(w.click(ada, ask(), "Allow"), "You have asked")
	w.tap(ben, g.board(), "Allow", "A turn was taken back", "Your move,** Ada")
	g.played = mancala.NewGame(kalah)
	g.recorded()
	w.lacks(w.tap(ada, g.board(), "1", "Ada sowed pit 1"), "taken back")
}

func TestAvalanchesStandardStartIsNotGivenAwayAndAMajorityDecides(t *testing.T) {
	w := running(t)
	start := opening(mancala.Avalanche, 6, 4)
	g := w.challenge(w.NewChannel(w.guild), w.NewUser("Ada"), w.NewUser("Ben"), start)
	w.says(g.board(), "set `start` to Random")
	g.accept()
	mt.Same(t, "labels", strings.Join(labels(g.board())[:6], ""), "123456")
	g.play("214645246") // one turn, which stores over half the seeds
	w.says(g.board(), "The game is decided: Ada")
	w.public(w.command(g.players[1], g.channel, "resign"), "Ada **wins")

	card := w.public(w.command(g.players[0], g.channel, "challenge", fake.Opt("rules", "avalanche"), fake.Opt("start", "random")), "Random start")
	w.lacks(card, "set `start`")
	w.private(w.command(g.players[0], g.channel, "computer", fake.Opt("rules", "oware"), fake.Opt("start", "random")), "no random start")
}

func TestPracticePuzzlesLeaveTheStreakAlone(t *testing.T) {
	w := running(t)
	ada, c := w.NewUser("Ada"), w.NewChannel(w.guild)
	m := w.private(w.command(ada, c, "puzzle"), "Difficulty 7")
	m = w.tap(ada, w.tap(ada, m, "Easier", "Difficulty 3"), "Easier", "Difficulty 1", "past day's")
	seen := map[string]bool{}
	for range 9 { // there have been eight Mondays
		m = w.tap(ada, m, "Another", "Difficulty 1", "past day's")
		seen[m.Text()] = true
	}
	mt.Same(t, "puzzles", len(seen), 8)
	for _, pit := range labels(m)[:6] {
		if b, _ := m.Button(pit); !b.Disabled {
			w.click(ada, m, pit)
		}
	}
	mt.Same(t, "writes of the profile", mt.Must(w.store.Profile(w.ctx, idOf[match.UserID](ada.ID))).Revision, 0)
}
