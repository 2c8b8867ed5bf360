package e2e

import (
	"regexp"
	"testing"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/mancala"
)

func TestASpectatorPagesThroughAPlayersGames(t *testing.T) {
	w := running(t)
	ada, ben, cy, lobby := w.NewUser("A*da"), w.NewUser("Ben"), w.NewUser("Cy"), w.NewChannel(w.guild)
	player := fake.Opt("player", ada)
	w.private(w.command(cy, lobby, "games", player), `A\*da`, "No games")
	for range 8 {
		w.beats(ben, ada, kalah)
	}
	live := w.gameIn(w.NewChannel(w.guild), ada, ben, kalah)
	elsewhere := w.gameIn(w.NewChannel(w.NewGuild()), ada, ben, kalah)

	list := w.private(w.command(cy, lobby, "games", player), `A\*da`, "Waiting for them", live.boardID, "Lost")
	w.lacks(list, elsewhere.boardID, "Waiting for you")
	w.click(cy, list, "Next")
	w.private(w.click(cy, w.says(w.current(list.ID), `A\*da`, "Lost"), "Replay"), "Move 0 of")
}

func TestASpectatorReviewsOnlyFinishedGamesOfTheServer(t *testing.T) {
	w := running(t)
	start := opening(mancala.Kalah, 3, 2)
	g := w.newGame(start)
	cy, lobby, abroad, player := w.NewUser("Cy"), w.NewChannel(w.guild), w.NewChannel(w.NewGuild()), fake.Opt("player", g.players[1])
	game := fake.Opt("game", g.id.String())
	w.private(w.command(cy, g.channel, "review", player), "no finished game")
	w.private(w.command(cy, g.channel, "review", player, game), "still being played")
	g.play(lineTo(start, wonBy(mancala.B)))

	suggested := func(c fake.Channel, others ...fake.Option) int {
		return len(w.answered(w.Autocomplete(cy, c, "mancala review", fake.Opt("game", typed("won")), others...)).Choices())
	}
	if theirs, own, foreign := suggested(lobby, player), suggested(lobby), suggested(abroad, player); theirs != 1 || own+foreign != 0 {
		t.Errorf("suggested %d of the player's games, %d of the spectator's and %d in another server", theirs, own, foreign)
	}
	w.private(w.command(cy, abroad, "review", player), "no finished game")
	w.private(w.command(cy, abroad, "review", player, game), "no longer have")
	w.public(w.command(cy, lobby, "review", game), "Accuracy")

	review := w.public(w.command(cy, lobby, "review", player), "Ben **wins", "was better")
	first := regexp.MustCompile(`(Move \d+): \w+ (sowed pit \d)`).FindStringSubmatch(review.Text())
	replay := w.private(w.click(cy, review, "Replay"), first[1]+" of", first[2])
	w.public(w.click(cy, replay, "Post the review"), "Accuracy")
}
