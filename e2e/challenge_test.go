package e2e

import (
	"testing"

	fake "mancalabot/internal/fakediscord"
	"mancalabot/mancala"
)

func TestAnyoneElseMayAcceptAnOpenChallenge(t *testing.T) {
	w := running(t)
	ada, ben, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewChannel(w.guild)
	g := w.follow(w.command(ada, c, "challenge", fake.Opt("first", "opponent")), c, [2]fake.User{ben, ada}, opening(mancala.Classic, 6, 4))
	card := w.says(g.board(), "Anyone may accept", "Classic", "6 pits per row · 4 seeds per pit")

	w.private(w.click(ada, card, "Accept"), "your own")
	released := card // the last release's card had Decline
	released.Components = []fake.Component{{Components: []fake.Component{{Type: 2, Label: "Decline", CustomID: "decline:" + g.id.String()}}}}
	w.private(w.click(ben, released, "Decline"), "open to anyone")
	w.click(ben, card, "Accept")
	w.private(w.click(w.NewUser("Cy"), card, "Accept"), "no longer open")
	g.play("31")
	g.recorded()
}

func TestChallengeIsDeclinedOrWithdrawnOnlyByItsParties(t *testing.T) {
	w := running(t)
	ada, ben, cy, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewUser("Cy"), w.NewChannel(w.guild)
	for _, answer := range []struct {
		by          fake.User
		label, want string
	}{{ben, "Decline", "declined"}, {ada, "Withdraw", "withdrew"}} {
		g := w.challenge(c, ada, ben, kalah)
		card := g.board()
		w.private(w.click(cy, card, "Accept"), "is for "+ben.Name)
		w.private(w.click(cy, card, answer.label))
		w.click(answer.by, card, answer.label)
		if left := w.says(g.board(), answer.want); len(left.Buttons())+len(left.Embeds) > 0 {
			t.Errorf("after %s the card is still there: %+v", answer.label, left)
		}
		w.private(w.click(ben, card, "Accept"), "no longer open")
	}
}

func TestSeatIsTakenOnlyOnAccepting(t *testing.T) {
	w := running(t)
	ada, ben, cy, c := w.NewUser("Ada"), w.NewUser("Ben"), w.NewUser("Cy"), w.NewChannel(w.guild)
	first, second, third := w.challenge(c, ada, ben, kalah), w.challenge(c, ben, ada, kalah), w.challenge(c, cy, ben, kalah)
	first.accept()
	w.private(w.click(ada, second.board(), "Accept"), "You already have", first.boardID)
	third.accept()
	w.public(w.command(ada, c, "resign"))
	second.accept()
}

func TestRematchSwapsSidesOnceTheOtherAgrees(t *testing.T) {
	w := running(t)
	for _, agreeBy := range []string{"Accept", "Rematch"} {
		start := opening(mancala.Kalah, 3, 2)
		g := w.newGame(start)
		g.play(lineTo(start, toTheEnd))
		ada, ben := g.players[0], g.players[1]

		w.private(w.click(w.NewUser("Cy"), g.board(), "Rematch"), "aren't playing")
		next := w.follow(w.click(ada, g.board(), "Rematch"), g.channel, [2]fake.User{ben, ada}, start)
		w.says(next.board(), ben.Name+" moves first", "3 pits per row · 2 seeds per pit")
		w.private(w.click(ada, g.board(), "Rematch"), "already asked")
		if card := next.boardID; agreeBy == "Accept" {
			w.click(ben, next.board(), "Accept")
		} else {
			next.boardID = w.public(w.click(ben, g.board(), "Rematch")).ID
			w.goes(card)
		}
		next.play("1")
		next.recorded()
		g.shown()
	}
}
