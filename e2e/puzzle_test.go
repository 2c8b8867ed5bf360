package e2e

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/internal/puzzle"
	"mancalabot/mancala"
)

// tap presses a button that redraws a private message, and returns the message afterwards.
func (w *world) tap(u fake.User, m fake.Message, label string, want ...string) fake.Message {
	w.t.Helper()
	if it := w.click(u, m, label); len(it.Messages()) > 0 && it.Messages()[0].ID != m.ID {
		w.t.Fatalf("%s made a new message: %s", label, it.Messages()[0].Text())
	}
	w.pass(0)
	return w.says(w.current(m.ID), want...)
}

// answers returns the right pit at each step of today's puzzle, and a wrong first one.
func (w *world) answers(rules mancala.Rules) (right []string, wrong string) {
	daily := mt.Must(puzzle.Daily(rules, w.clock.Now()))
	for step := range daily.Steps() {
		right = append(right, strconv.Itoa(daily.Solution().History()[mt.Must(daily.At(step)).Len()].Pit))
	}
	others := slices.DeleteFunc(daily.Position().Legal(), func(pit int) bool { return strconv.Itoa(pit) == right[0] })
	return right, strconv.Itoa(others[0])
}

func (w *world) solve(u fake.User, m fake.Message, pits []string, want ...string) fake.Message {
	w.t.Helper()
	for _, pit := range pits {
		m = w.tap(u, m, pit)
	}
	return w.says(m, append(want, "Solved", "you win")...)
}

func TestAPuzzleIsFailedSolvedAndShared(t *testing.T) {
	w := running(t)
	ada, ben, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	right, wrong := w.answers(mancala.Classic)
	first := w.private(w.command(ada, c, "puzzle"), "<t:1772361000:D>", "Classic")
	for _, b := range first.Buttons() {
		if strings.ContainsAny(b.Label, "↻+") {
			t.Errorf("a button gives aid: %q", b.Label)
		}
	}
	w.tap(ada, first, wrong, "doesn't win", "Proved", "1 wrong move")
	failed := w.tap(ada, first, wrong, "1 wrong move")
	w.restart()
	w.tap(ada, failed, "Try again", "only move that wins")
	solved := w.solve(ada, w.private(w.command(ada, c, "puzzle")), right, "2 tries", "Streak: 1 day")
	w.tap(ada, failed, "Show solution", "starts with pit "+right[0])
	w.solve(ada, first, right, "2 tries", "Streak: 1 day")

	shared := w.public(w.click(ada, solved, "Share"), "Ada", "<t:1772361000:D>", "2 tries", "Streak: 1 day")
	w.lacks(shared, "pit", "store")
	w.pass(0)
	w.private(w.click(ada, solved, "Share"), "already shared")

	theirs := w.private(w.click(ben, shared, "Try this puzzle"), "<t:1772361000:D>")
	asked := w.tap(ben, w.tap(ben, theirs, wrong), "Show solution", "not count for your streak")
	w.lacks(w.tap(ben, asked, "Try again", "Ends <t:1772409600:R>"), "seen the solution")
	revealed := w.tap(ben, asked, "Yes", "you win", "Move 0 of")
	if _, offered := w.solve(ben, w.tap(ben, revealed, "Play it through"), right, "seen the solution").Button("Share"); offered {
		t.Error("a revealed puzzle can be shared")
	}
	w.lacks(w.public(w.command(ben, c, "stats")), "Daily puzzle")
}

func TestAStreakFollowsThePersonUntilADayIsMissed(t *testing.T) {
	w := running(t)
	ada, here, there := w.NewUser("Ada"), w.NewChannel(w.guild), w.NewChannel(w.NewGuild())
	today := func(c fake.Channel, rules mancala.Rules, want string) {
		t.Helper()
		right, _ := w.answers(rules)
		w.solve(ada, w.private(w.command(ada, c, "puzzle", fake.Opt("rules", rules.String()))), right, want)
	}
	today(here, mancala.Classic, "Streak: 1 day")
	today(there, mancala.Kalah, "Streak: 1 day")
	w.pass(24 * time.Hour)
	today(there, mancala.Kalah, "Streak: 2 days")

	w.pass(24 * time.Hour)
	right, _ := w.answers(mancala.Classic)
	unfinished := w.private(w.command(ada, here, "puzzle"))
	w.stop()
	export, _ := w.tool(0, "export", "", "")
	w.tool(0, "import", "moved.db", export)
	w.env["MANCALA_DB"] = "moved.db"
	w.start()
	w.public(w.command(ada, here, "stats"), "**2** now")
	w.pass(12 * time.Hour)
	w.solve(ada, unfinished, right, "<t:1772533800:D>", "past day's puzzle")
	w.public(w.command(ada, here, "stats"), "**0** now, 2 at best")

	w.tap(ada, w.private(w.command(ada, here, "forget")), "Yes", "Done")
	w.stop()
	if export, _ = w.tool(0, "export", "moved.db", ""); strings.Contains(export, ada.ID) {
		t.Errorf("the export still holds the user:\n%s", export)
	}
}

func TestEachPlayerRetriesOnlyTheirOwnMistakes(t *testing.T) {
	w := running(t)
	start := opening(mancala.Kalah, 4, 2)
	g := w.newGame(start)
	g.play(lineTo(start, wonBy(mancala.B)))
	review := w.public(w.click(g.players[0], g.board(), "Review"))
	w.restart()
	w.private(w.click(w.NewUser("Cy"), review, "Retry"), "didn't play in this game")

	var retried int
	for _, u := range g.players {
		var own []string
		for line := range strings.Lines(review.Text()) {
			if strings.Contains(line, u.Name) && strings.Contains(line, "was better by") {
				own = append(own, line)
			}
		}
		m := w.private(w.click(u, review, "Retry"))
		if len(own) == 0 {
			w.says(m, "nothing to retry")
		}
		for i, line := range own {
			pits := regexp.MustCompile(`sowed pit (\d).*Pit (\d) was`).FindStringSubmatch(line)
			played, best := pits[1], pits[2]
			failed := w.tap(u, w.says(m, "you sowed pit "+played, "of "+strconv.Itoa(len(own))), played, "worse than the best", "Proved")
			w.tap(u, failed, "Show solution", "starts with pit "+best)
			if m = w.tap(u, w.tap(u, failed, "Try again"), best, "no move is better", "Proved"); i+1 < len(own) {
				m = w.tap(u, m, "Next mistake")
			}
			retried++
		}
	}
	if retried == 0 {
		t.Fatalf("the review names no mistake:\n%s", review.Text())
	}
}

func TestAShareThatWasLostCanBePressedAgain(t *testing.T) {
	w := running(t)
	ada := w.NewUser("Ada")
	right, _ := w.answers(mancala.Classic)
	solved := w.solve(ada, w.private(w.command(ada, w.NewChannel(w.guild), "puzzle")), right)
	w.refuseAll(fake.Fault{Status: 404, Code: 10062})
	mt.Must(w.Click(ada, solved, "Share"))
	w.logs("a reply was not delivered", 1)
	w.Intercept(nil)
	w.pass(5 * time.Second)
	w.public(w.click(ada, solved, "Share"), "solved it")
}

func TestARefutationIsSteppedThroughOnTheBoardAtNoCost(t *testing.T) {
	w := running(t)
	ada, c := w.NewUser("Ada"), w.NewChannel(w.guild)
	right, wrong := w.answers(mancala.Classic)
	m := w.tap(ada, w.private(w.command(ada, c, "puzzle")), wrong, "Blue sowed pit "+wrong, "Move 1 of")
	w.restart()
	m = w.tap(ada, w.tap(ada, m, "Next", "Move 2 of", "doesn't win"), "End", "ran out of seeds")
	w.lacks(m, "You sowed", "Then:")
	w.solve(ada, w.tap(ada, w.tap(ada, m, "Start", "Move 0 of"), "Try again"), right, "2 tries")
}
