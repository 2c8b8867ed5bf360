package mancala

// Place is a pit or a store.
type Place struct {
	Side Side
	Pit  int // 0 is the store
}

// End is the reason that a game ended.
type End uint8

// The ways a game can end. The last three arise only in [Oware].
const (
	NotEnded   End = iota // play goes on
	RowEmptied            // a row has no seeds
	Majority              // a store holds more than half of the seeds
	CannotFeed            // the next player has no move that reaches the mover's empty row
	Repetition            // a position arose for the second time; only a [Game] can tell
)

// Move reports what one move did. It is comparable.
type Move struct {
	Side  Side  // who moved
	Pit   int   // the pit chosen
	Seeds int   // the seeds lifted from that pit
	Last  Place // where the last seed fell, after any relays

	Stored    int  // seeds sown into the mover's store
	Relays    int  // how often an Avalanche move lifted a further pit
	ExtraTurn bool // the mover is to move again; never set when the game ends

	Captured  int  // all seeds that a capture put in the mover's store
	TookLast  bool // Captured counts the mover's own last seed, as in Kalah
	GrandSlam bool // an Oware capture would have taken the whole row, so took nothing

	End   End
	Swept [2]int // seeds that the end of the game moved into each side's store

	capturedFrom [MaxPits]bool // by pit number, less one
}

// CapturedFrom returns the opponent's pits that the move captured, lowest first.
func (m Move) CapturedFrom() []int {
	var pits []int
	for i, captured := range m.capturedFrom {
		if captured {
			pits = append(pits, i+1)
		}
	}
	return pits
}
