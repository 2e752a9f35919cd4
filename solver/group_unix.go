//go:build unix

package solver

import (
	"os/exec"
	"syscall"
)

// runGroup runs the command in a process group of its own, and ends that group
// with it: a solver is often a script that starts the real one.
func runGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	defer endWithUs(cmd.SysProcAttr)()
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() { _ = cmd.Cancel() }() // fails when nothing is left, as is usual
	return cmd.Wait()
}
