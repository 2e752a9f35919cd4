package main

import (
	"os"
	"runtime/debug"
	"syscall"
)

func peakMB(state *os.ProcessState) float64 {
	return float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// forgetPeak resets our own peak memory, which Linux would count as that of the next child too.
func forgetPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // without it, a small child only seems larger
}
