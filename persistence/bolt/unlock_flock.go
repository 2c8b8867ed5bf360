//go:build unix && !solaris && !aix

package bolt

import (
	"os"
	"syscall"
)

// unlock releases bbolt's lock, which outlasts closing the file for as long as the file is mapped.
func unlock(f *os.File) { _ = syscall.Flock(int(f.Fd()), syscall.LOCK_UN) }
