//go:build !unix

package solver

import "os/exec"

func runGroup(cmd *exec.Cmd) error { return cmd.Run() }
