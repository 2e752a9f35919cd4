//go:build !linux

package main

// memoryCap returns the bytes that the system allows.
func memoryCap() uint64 { return noCap }
