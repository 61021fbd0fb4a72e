//go:build cgo

package desktop

import (
	"runtime"
	"sync"
)

// startThreads makes the Go runtime start its threads now. It would otherwise
// start one whenever a call into C took long, and allocate for it mid-game.
func startThreads() {
	var locked, done sync.WaitGroup
	release := make(chan struct{})
	for range runtime.GOMAXPROCS(0) + 8 {
		locked.Add(1)
		done.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread() // The thread then waits, idle, to be used again.
			locked.Done()
			<-release
		})
	}
	locked.Wait()
	close(release)
	done.Wait()
}
