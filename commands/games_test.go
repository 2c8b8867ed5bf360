package commands

import (
	"strings"
	"testing"
	"unicode/utf8"

	"mancalabot/commands/internal/view"
	"mancalabot/internal/match"
	mt "mancalabot/internal/match/matchtest"
	"mancalabot/mancala"
)

// largest sets up a match with the longest id, on the largest board that the rules allow.
func largest(rules mancala.Rules) mt.Setup {
	start, err := mancala.Start(rules, mancala.MaxPits, mancala.MaxSeeds)
	if err != nil {
		pits, seeds, _ := rules.Board()
		start = mt.Must(mancala.Start(rules, pits, seeds))
	}
	return mt.Setup{ID: 1<<63 - 1, Start: start}
}

func TestTheFullestPageOfGamesFits(t *testing.T) {
	s := largest(mancala.Avalanche)
	for _, m := range []match.Match{s.Challenged(), s.Playing(""), s.WonBy(mancala.B)} {
		var page []match.Match
		for range gamesPerPage + 1 {
			m.ID--
			page = append(page, m.Outbox().ShownIn(1<<63-1))
		}
		for _, list := range []gameList{ownGames(mt.Ann), watchedGames(english, mt.Ann, "Ann")} {
			mt.Same(t, "games shown", strings.Count(sendable(t, gamesMessage(english, list, 1000, page)), view.Mention(mt.Bob)), gamesPerPage)
		}
	}
	sendable(t, gamesMessage(english, ownGames(mt.Ann), 0, nil))
}

func TestReplaysAndDrawOffersFitAtEveryPly(t *testing.T) {
	own := allEmoji()
	for _, rules := range mancala.AllRules() {
		for seed := range uint64(3) {
			game := largest(rules).Random(seed)
			final := game[len(game)-1]
			for ply, m := range game {
				sendable(t, replayMessage(view.Look{Own: own}, final, ply))
				sendable(t, replayMessage(english, final, ply))
				sendable(t, replayMessage(view.Look{Plain: true, Own: own}, final, ply))
				if !m.Over() && !strings.Contains(sendable(t, matchMessage(view.Look{Own: own}, mt.Must(m.OfferDraw(mt.Bob, mt.Now)))), "offers a draw") {
					t.Errorf("%v, ply %d: the offer is not shown", rules, ply)
				}
			}
			mt.Same(t, "past the end", replayMessage(english, final, len(game)).Content, replayMessage(english, final, final.Ply()).Content)
		}
	}
}

func TestAGamesChoiceFitsInAHundredCharacters(t *testing.T) {
	for _, rules := range mancala.AllRules() {
		game := largest(rules).Random(1)
		m := mt.Must(game[len(game)-2].Resign(mt.Ann, mt.Now))
		m.Seats[mancala.B].User, m.Level = match.Computer, match.MaxLevel
		if choice := gameChoice(english, m, mt.Ann); utf8.RuneCountInString(choice) > 100 {
			t.Errorf("%q is too long", choice)
		}
	}
}
