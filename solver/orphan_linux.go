package solver

import (
	"runtime"
	"syscall"
)

// endWithUs has the kernel end a child if this process dies with no chance to do
// so. The kernel watches the thread that starts the child, so the goroutine keeps
// to that thread until it calls done.
func endWithUs(child *syscall.SysProcAttr) (done func()) {
	child.Pdeathsig = syscall.SIGKILL
	runtime.LockOSThread()
	return runtime.UnlockOSThread
}
