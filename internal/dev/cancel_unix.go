//go:build unix

package dev

import (
	"os/exec"
	"syscall"
)

// cancelWithChildren makes cmd's context end the compilers that cmd has started too.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
