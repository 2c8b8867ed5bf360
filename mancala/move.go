package mancala

// Place is a pit or a store.
type Place struct {
	Side Side
	Pit  int // 0 is the store
}

// End is the reason that a game ended.
type End uint8

// The ways a game can end. The last three arise only under rules that end at a majority, such as [Oware].
const (
	NotEnded   End = iota // play goes on
	RowEmptied            // a row has no seeds, and the rules end the game for that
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

	Stored    int  // seeds sown into the mover's store, or into the pit that they own in the other row
	Given     int  // seeds sown into the opponent's tuzdyk, and so into their store
	Relays    int  // how often an Avalanche or Congkak move lifted a further pit
	ExtraTurn bool // the mover is to move again; never set when the game ends
	// Pass is set if the player who was due to move next has no seeds, and passes, as in Congkak. That is the
	// opponent if ExtraTurn is set, and otherwise the mover.
	Pass bool

	Captured  int  // all seeds that a capture put in the mover's store
	TookLast  bool // Captured counts the mover's own last seed, as in Kalah
	GrandSlam bool // an Oware capture would have taken the whole row, so took nothing
	Tuzdyk    bool // the pit captured now belongs to the mover

	End   End
	Swept [2]int // seeds that the end of the game moved into each side's store

	capturedFrom [maxRow]bool // by pit number, less one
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
