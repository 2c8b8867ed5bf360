package engine

import (
	"syscall"
	"unsafe"
)

// allocate returns zeroed memory that is about to be read at random. It asks for
// huge pages, without which most reads also miss the processor's page cache.
func allocate[T any](n int) []T {
	const hugePage = 2 << 20
	s := make([]T, n)
	if size := n * int(unsafe.Sizeof(s[0])); size >= hugePage {
		// This is only advice: a refusal costs speed and nothing else.
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), size), syscall.MADV_HUGEPAGE)
	}
	return s
}
