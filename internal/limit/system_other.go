//go:build !linux

package limit

func allowance() int64 { return noCap }
