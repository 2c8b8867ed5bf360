//go:build !linux

package engine

// allocate returns zeroed memory that is about to be read at random.
func allocate[T any](n int) []T { return make([]T, n) }
