package e2e

import (
	"strings"
	"testing"
	"time"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/mancala"
)

func TestGamesListsWhatAwaitsMeFirstThenResultsInPages(t *testing.T) {
	w := running(t)
	ada, ben := w.NewUser("Ada"), w.NewUser("Ben")
	for range 6 {
		w.beats(ada, ben, kalah)
	}
	theirs := w.gameIn(w.NewChannel(w.guild), ben, ada, kalah, clock("1m"))
	later := w.gameIn(w.NewChannel(w.guild), ada, ben, kalah, clock("3d"))
	sooner := w.gameIn(w.NewChannel(w.guild), ada, ben, kalah, clock("1h"))
	elsewhere := w.gameIn(w.NewChannel(w.NewGuild()), ada, ben, kalah)

	list := w.private(w.command(ada, theirs.channel, "games"))
	rest := list.Text()
	for _, next := range []string{"Waiting for you", sooner.boardID, w.in(time.Hour), later.boardID, "for the opponent", theirs.boardID, "Won by resignation"} {
		var found bool
		if _, rest, found = strings.Cut(rest, next); !found {
			t.Fatalf("%q is missing or out of order:\n%s", next, list.Text())
		}
	}
	w.lacks(list, elsewhere.boardID)
	w.click(ada, list, "Next")
	if second := w.current(list.ID).Text(); strings.Count(list.Text(), "Won") != 3 || strings.Count(second, "Won") != 3 {
		t.Errorf("want three results on each page:\n%s\n%s", list.Text(), second)
	}
}

func TestFinishedGameIsPickedByAutocompleteAndSteppedThrough(t *testing.T) {
	w := running(t)
	start := opening(mancala.Kalah, 3, 2)
	g := w.newGame(start)
	g.play(lineTo(start, wonBy(mancala.A)))
	ada, lobby := g.players[0], w.NewChannel(w.guild)
	unfinished := w.gameIn(lobby, ada, g.players[1], start)
	suggest := func(word string) []fake.Choice {
		return w.answered(w.Autocomplete(ada, lobby, "mancala review", fake.Opt("game", typed(word)))).Choices()
	}
	choices := suggest("won")
	if len(choices) != 1 || len(suggest("oware")) != 0 {
		t.Fatalf("got %v, want the one finished game, and only for words that it holds", choices)
	}
	w.private(w.command(ada, lobby, "review", fake.Opt("game", "my best one")), "from the list")
	w.private(w.command(ada, lobby, "review", fake.Opt("game", unfinished.id.String())), "still being played")
	w.private(w.command(ada, w.NewChannel(w.NewGuild()), "review", fake.Opt("game", choices[0].Value)), "no longer have")

	review := w.public(w.command(ada, lobby, "review", fake.Opt("game", choices[0].Value)))
	replay := w.private(w.click(ada, review, "Replay"), "Move ")
	for _, step := range [][2]string{{"Start", "Move 0 of"}, {"Next", "sowed pit " + g.played.Moves()[:1]}, {"End", "**wins"}, {"Back", "sowed"}, {"Start", "Move 0 of"}} {
		w.click(ada, w.current(replay.ID), step[0])
		w.says(w.current(replay.ID), step[1])
	}
}

func TestDrawNeedsBothPlayers(t *testing.T) {
	w := running(t)
	g := w.newGame(kalah)
	g.play(twoTurnsEach)
	w.private(w.click(w.NewUser("Cy"), g.board(), "More"), "aren't playing")
	offerer := g.waiter()
	g.offersDraw(offerer)
	offered := w.says(g.board(), offerer.Name+" offers a draw")
	w.private(w.click(offerer, offered, "Agree"), "You have offered")

	decliner := g.mover()
	g.play("4")
	w.lacks(g.board(), "offers a draw")
	w.private(w.click(decliner, offered, "Agree"), "moved on")

	g.offersDraw(offerer)
	w.click(decliner, g.board(), "Agree")
	w.says(g.board(), "A draw, by agreement")
	w.public(w.command(offerer, g.channel, "stats"), "Rating **1500**", "Won 0 · Lost 0 · Drawn 1")
}

func TestChallengesCannotBeUsedToPester(t *testing.T) {
	w := running(t)
	pest, ben, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	var last *game
	for i := range 10 {
		if last = w.challenge(c, pest, ben, kalah); i%2 == 0 {
			w.click(ben, last.board(), "Decline")
		}
	}
	w.private(w.command(pest, c, "challenge", fake.Opt("opponent", ben)), "Too many")
	w.challenge(c, ben, pest, kalah)
	for range 20 {
		w.public(w.command(pest, c, "challenge"))
	}
	w.private(w.command(pest, c, "challenge", fake.Opt("opponent", w.NewUser("Cy"))), "Too many")
	last.wait(day)
	w.challenge(c, pest, ben, kalah)
}
