// Generate writes the lists of daily puzzles into the working folder.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"

	"mancalabot/internal/puzzle"
	"mancalabot/internal/puzzle/internal/perfect"
	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

func main() {
	weeks := flag.Int("weeks", 105, "the length of each list")
	flag.Parse()
	var group sync.WaitGroup
	for _, rules := range puzzle.Rules() {
		group.Go(func() {
			list, err := generate(context.Background(), rules, *weeks)
			if err == nil {
				err = os.WriteFile(rules.String()+".txt", []byte(list), 0o644)
			}
			if err != nil {
				log.Fatal(err)
			}
		})
	}
	group.Wait()
}

// generate takes at most one puzzle from a game, so that no two share an ending.
func generate(ctx context.Context, rules mancala.Rules, weeks int) (string, error) {
	player, err := perfect.New(rules)
	if err != nil {
		return "", err
	}
	var days [7][]candidate
	// Sowing from the back of the row is so often right that it is rationed, lest it be a rule of thumb.
	var fromBack [len(days)]int
	seen := map[mancala.Position]bool{}
	games := 0
	for missing := weeks * len(days); missing > 0; games++ {
		g, err := playGame(ctx, rules, rand.New(rand.NewPCG(uint64(rules), uint64(games))))
		if err != nil {
			return "", err
		}
		hardest := len(days) - 1
		for len(days[hardest]) == weeks {
			hardest--
		}
		for ply := range g.Len() {
			p, err := asSideA(g.At(ply))
			if err != nil {
				return "", err
			}
			depth := depthOf(p, mondayDepth+hardest)
			day := max(0, depth-mondayDepth)
			if depth == 0 || len(days[day]) == weeks {
				continue
			}
			c, err := examine(ctx, player, p, depth)
			if err != nil {
				return "", err
			}
			if len(c.asked) < minSteps || !c.hasIdea() || slices.ContainsFunc(c.asked, func(p mancala.Position) bool { return seen[p] }) {
				continue
			}
			if c.solution.History()[0].Pit == p.Legal()[0] {
				if fromBack[day] == weeks/2 {
					continue
				}
				fromBack[day]++
			}
			for _, p := range c.asked {
				seen[p] = true
			}
			days[day] = append(days[day], c)
			missing--
			break
		}
	}
	log.Printf("%v: %d games", rules, games)

	// The ration runs out early, which would leave a pattern.
	random := rand.New(rand.NewPCG(0, 0))
	for _, day := range days {
		random.Shuffle(weeks, func(i, j int) { day[i], day[j] = day[j], day[i] })
	}
	var list strings.Builder
	for week := range weeks {
		for _, day := range days {
			c := day[week]
			fmt.Fprintf(&list, "%v\t%d\t%d\t%s\n", c.solution.Start(), c.depth, len(c.asked), c.solution.Moves())
		}
	}
	return list.String(), nil
}

// playGame plays a game between two of the levels that play like people.
func playGame(ctx context.Context, rules mancala.Rules, random *rand.Rand) (mancala.Game, error) {
	start, err := mancala.Start(rules, mancala.DefaultPits, mancala.DefaultSeeds)
	if err != nil {
		return mancala.Game{}, err
	}
	levels := [2]int{1 + random.IntN(3), 1 + random.IntN(3)}
	g := mancala.NewGame(start)
	for !g.Position().Over() {
		pits, err := engine.Turn(ctx, g, levels[g.Position().Turn()], random)
		if err != nil {
			return g, err
		}
		for _, pit := range pits {
			if g, _, err = g.Play(pit); err != nil {
				return g, err
			}
		}
	}
	return g, nil
}

// asSideA turns the board round if B is to move.
func asSideA(p mancala.Position) (mancala.Position, error) {
	if p.Turn() == mancala.A {
		return p, nil
	}
	parts := strings.Split(strings.TrimSuffix(p.String(), " b"), "/")
	return mancala.Parse(p.Rules(), strings.Join(slices.Concat(parts[2:], parts[:2]), "/")+" a")
}
