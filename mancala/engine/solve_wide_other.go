//go:build !amd64

package engine

// wide has no use on this processor, so a prover never has one.
type wide struct{}

func newWide(*prover) *wide { return nil }

func (*wide) spread(*fan, *branch, int) {}
func (*wide) rank(*fan, *branch, int)   {}
func (*wide) consult(*fan, int, int)    {}
