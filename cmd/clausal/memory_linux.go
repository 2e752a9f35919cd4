package main

import "syscall"

// memoryCap returns the bytes that "ulimit -d" allows, which is huge if it is not set.
func memoryCap() uint64 {
	limit := syscall.Rlimit{Cur: noCap}
	_ = syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) // a failure leaves it unlimited
	return limit.Cur
}
