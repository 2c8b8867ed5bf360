//go:build !unix || solaris || aix

package bolt

import "os"

// unlock leaves the lock to be released by closing the file.
func unlock(*os.File) {}
