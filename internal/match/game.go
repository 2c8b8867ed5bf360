package match

import (
	"encoding/json"

	"mancalabot/mancala"
)

// Game gives [mancala.Game] its stored form: the rule set, the start and the moves.
type Game struct{ mancala.Game }

type storedGame struct {
	Rules mancala.Rules `json:"rules"`
	Start string        `json:"start"`
	Moves string        `json:"moves"`
}

// MarshalJSON implements [json.Marshaler].
func (g Game) MarshalJSON() ([]byte, error) {
	return json.Marshal(storedGame{g.Start().Rules(), g.Start().String(), g.Moves()})
}

// UnmarshalJSON replays the stored moves, and fails if any is illegal.
func (g *Game) UnmarshalJSON(data []byte) error {
	var stored storedGame
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	start, err := mancala.Parse(stored.Rules, stored.Start)
	if err != nil {
		return err
	}
	g.Game, err = mancala.NewGame(start).Replay(stored.Moves)
	return err
}

// Equal reports whether two games have the same start and moves.
func (g Game) Equal(other Game) bool {
	return g.Start() == other.Start() && g.Moves() == other.Moves()
}

// turns counts the turns that each side has taken. A move and the extra moves that it earns are one turn.
func (g Game) turns() (turns [2]int) {
	history := g.History()
	for i, move := range history {
		if i == 0 || history[i-1].Side != move.Side {
			turns[move.Side]++
		}
	}
	return turns
}
