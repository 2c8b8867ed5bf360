// Package engine owns the search for good moves: an exact [Solver] for Kalah
// and Classic, and the computer's play, hints and reviews under every rule set.
//
// It searches on a packed board whose tables come from [mancala.Sow2], and
// allocates nothing until a search needs it.
package engine
