//go:build unix && !linux

package solver

import "syscall"

// endWithUs does nothing, since only Linux can end a child when its parent dies.
func endWithUs(*syscall.SysProcAttr) (done func()) { return func() {} }
