package engine

import (
	"flag"
	"fmt"
	"os/exec"
	"testing"
	"time"

	"mancalabot/mancala"
)

var (
	peerProgram = flag.String("peer", "", "a program for BenchmarkPeer to play")
	peerRules   = flag.String("peer.rules", "oware", "the rules of BenchmarkPeer")
	peerTime    = flag.Duration("peer.time", 100*time.Millisecond, "each side's time for a move in BenchmarkPeer")
	peerSeed    = flag.Uint64("peer.seed", 1, "chooses the openings of BenchmarkPeer")
)

// BenchmarkPeer plays level 5 against another program, under rules that have no extra turns. Each
// round is a random opening of four moves, played from both sides.
//
// The program reads lines of "MILLISECONDS MOVES", with a digit for each pit sown
// since the standard start, and answers each with a pit. "new" begins a game.
func BenchmarkPeer(b *testing.B) {
	if *peerProgram == "" {
		b.Skip("needs -peer")
	}
	rules, err := mancala.ParseRules(*peerRules)
	if err != nil {
		b.Fatal(err)
	}
	think := *peerTime
	peer := exec.CommandContext(b.Context(), *peerProgram)
	in, err := peer.StdinPipe()
	if err != nil {
		b.Fatal(err)
	}
	out, err := peer.StdoutPipe()
	if err != nil {
		b.Fatal(err)
	}
	if err := peer.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = peer.Wait() }) // the end of the context has killed it
	for rules == mancala.Oware && sharedOwareEndgames().ready.Load() < owareEndgameSeeds {
		time.Sleep(think)
	}

	random, points, games := seededRandom(*peerSeed), 0.0, 0
	for b.Loop() {
		opening := playedAtRandom(standardGame(b, rules), 4, random)
		for _, ours := range []mancala.Side{mancala.A, mancala.B} {
			g, request := opening, "new\n"
			var spent [2]time.Duration
			for !g.Position().Over() {
				pits, began, side := g.Position().Legal(), time.Now(), g.Position().Turn()
				if side == ours {
					pits, err = TurnWithin(b.Context(), g, MaxLevel, random, think)
				} else if len(pits) > 1 {
					if _, err = fmt.Fprintf(in, "%s%d %s\n", request, think.Milliseconds(), g.Moves()); err == nil {
						_, err = fmt.Fscan(out, &pits[0])
					}
					request = ""
				}
				if err == nil {
					g, _, err = g.Play(pits[0])
				}
				if err != nil {
					b.Fatal(err)
				}
				spent[side] += time.Since(began)
			}
			lead := storeLead(g.Position(), ours)
			points, games = points+float64(min(max(lead, -1), 1)+1)/2, games+1
			fmt.Printf("game %d: %+d in %d moves, thinking %.2f s against %.2f s\n", games, lead, g.Len(), spent[ours].Seconds(), spent[ours.Other()].Seconds())
		}
	}
	b.ReportMetric(100*points/float64(games), "%score")
}
