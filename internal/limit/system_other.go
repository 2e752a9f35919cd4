//go:build !linux

package limit

// room returns the bytes that the heap can grow to.
func room() int64 { return noCap }
