// Package xvfb starts a private X server for tests that open a window.
package xvfb

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// Start runs Xvfb on a free display and points DISPLAY at it, for this
// process and its children. Call it from TestMain, so that no other package's
// test shares the keyboard or the screen.
func Start() (stop func(), err error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return func() {}, nil // Tests use the system's own desktop.
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, fmt.Errorf("starting Xvfb: %w; make test installs it", err)
	}
	stop = func() {
		_ = server.Process.Signal(os.Interrupt) // It may have exited already.
		_ = server.Wait()
	}
	displayNumber, err := bufio.NewReader(out).ReadString('\n')
	if err == nil {
		err = os.Setenv("DISPLAY", ":"+strings.TrimSpace(displayNumber))
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("starting Xvfb: %w", err)
	}
	return stop, nil
}
