//go:build !windows

package crashlog

import (
	"os"
	"syscall"
)

func openForAppend(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
}

// writeUnbuffered bypasses [os.File.Write], which allocates an error when the disk is full.
func writeUnbuffered(file *os.File, text []byte) { _, _ = syscall.Write(int(file.Fd()), text) }

func hasStandardError() bool { return true }

func startMonitor(title, logPath string) {}
