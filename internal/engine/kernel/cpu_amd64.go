//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// hasLanes reports whether this CPU can run sweepAVX2.
var hasLanes = cpu.X86.HasAVX2
