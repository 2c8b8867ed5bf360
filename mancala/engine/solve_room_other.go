//go:build !unix

package engine

// systemGrants assumes that the system would give the process that many more bytes.
func systemGrants(int) bool { return true }
