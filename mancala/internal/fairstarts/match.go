package main

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"time"

	"mancalabot/mancala"
	"mancalabot/mancala/engine"
)

// A fair start scores within fairSlack of 50% in fairGames at fairLevel.
const (
	fairLevel = 3
	fairGames = 400
	fairSlack = 5
)

// stage asks that after that many games the score is within slack of 50%.
type stage struct {
	games int
	slack float64
}

// All but the last stage only save time. They turn away some fair starts too,
// which is cheap, since candidates are plentiful.
var (
	earlyStages    = []stage{{8, 25}, {20, 15}, {48, 10}}
	strongerStages = []stage{{8, 25}, {24, 15}}
	lateStages     = []stage{{120, 7}, {240, 6}, {fairGames, fairSlack}}
)

// match is a level's games against itself from one start, each seeded by its number.
type match struct {
	start         mancala.Position
	level         int
	games, points int // the first player gets 2 points for a win and 1 for a draw
}

// score is the first player's, in percent.
func (m *match) score() float64 { return float64(50*m.points) / float64(m.games) }

func (m *match) staysEven(stages []stage) (bool, error) {
	for _, s := range stages {
		if err := m.playUpTo(s.games); err != nil || math.Abs(m.score()-50) > s.slack {
			return false, err
		}
	}
	return true, nil
}

func (m *match) playUpTo(games int) error {
	// A stalled machine could make the engine's clock cut a search short, so a
	// game that took this long is played again.
	const stalled = 400 * time.Millisecond
	for m.games < games {
		began := time.Now()
		end, err := m.play()
		if err != nil {
			return err
		}
		if time.Since(began) < stalled {
			m.games++
			m.points += 1 + cmp.Compare(end.Store(mancala.A), end.Store(mancala.B))
		}
	}
	return nil
}

// play returns the last position of the next game.
func (m *match) play() (mancala.Position, error) {
	random := rand.New(rand.NewPCG(uint64(m.level), uint64(m.games)))
	g := mancala.NewGame(m.start)
	for !g.Position().Over() {
		pits, err := engine.Turn(context.Background(), g, m.level, random)
		if err != nil {
			return mancala.Position{}, err
		}
		for _, pit := range pits {
			if g, _, err = g.Play(pit); err != nil {
				return mancala.Position{}, err
			}
		}
	}
	return g.Position(), nil
}
