// Package mancala owns the rules of five games of the Mancala family, and the
// notation for their positions and moves.
//
// [Sow] and [Sow2] move seeds on plain rows, by index. A [Position] is a board
// under one of the [Rules], and a [Game] adds its history. Both are immutable
// values, safe to share between goroutines, and both number pits as players
// see them: 1 to n in sowing order, with pit n next to its owner's store.
package mancala
