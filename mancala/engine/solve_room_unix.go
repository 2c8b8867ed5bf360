//go:build unix

package engine

import "syscall"

// systemGrants reports whether the system would give the process that many more bytes. It has to be asked
// beforehand, as Go ends the program when an allocation fails.
func systemGrants(size int) bool {
	trial, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return err == nil && syscall.Munmap(trial) == nil
}
