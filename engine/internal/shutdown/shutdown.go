// Package shutdown turns termination signals into a clean exit.
package shutdown

import (
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

// repeatInterval is the time within which further signals count as the same
// request. Service managers and the timeout command send several at once.
const repeatInterval = time.Second

// Watch calls quit, on another goroutine, when the process receives SIGINT,
// SIGTERM or SIGHUP. A later signal ends the process at once, so that a game
// stuck in a frame can still be interrupted. stop restores their default handling.
func Watch(quit func()) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		var firstSignalTime time.Time
		for received := range signals {
			if firstSignalTime.IsZero() {
				firstSignalTime = time.Now()
				// Ctrl+C also ends the rest of a pipeline, such as tee. A warning
				// written to it must not kill the game before its files are written.
				signal.Ignore(syscall.SIGPIPE)
				quit()
			} else if time.Since(firstSignalTime) > repeatInterval {
				os.Exit(128 + int(received.(syscall.Signal))) // the shell's convention
			}
		}
	}()
	runtime.Gosched() // A goroutine allocates when it first blocks; let it do so before the first frame.
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
