package engine

import (
	"errors"
	"time"
)

var (
	// ErrBusy is the error from [Game.Do] when it times out.
	ErrBusy = errors.New("the world was still in use after one second: a frame is stuck, or Do was called from inside one")
	// ErrClosed is the error from using a Game after [Game.Close].
	ErrClosed = errors.New("the game is closed")
)

const lockTimeout = time.Second

// Do runs f between two frames, on the calling goroutine, and returns its
// error. It is how another goroutine touches the world. It returns
// [ErrBusy] after waiting one second. The next frame or tick waits for f, which
// must not run one, nor load, free or draw images: only the frame's goroutine
// may use OpenGL.
func (g *Game) Do(f func() error) error {
	timeout := time.NewTimer(lockTimeout)
	defer timeout.Stop()
	select {
	case g.worldLock <- struct{}{}:
	case <-timeout.C:
		return ErrBusy
	}
	defer g.unlockWorld()
	if g.closed {
		return ErrClosed
	}
	return f()
}

func (g *Game) lockWorld()   { g.worldLock <- struct{}{} }
func (g *Game) unlockWorld() { <-g.worldLock }

// Quit ends the game: the current frame or tick, or else the next, returns [ErrQuit].
// Any goroutine may call it.
func (g *Game) Quit() { g.quit.Store(true) }
