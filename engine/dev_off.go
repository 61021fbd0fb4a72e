//go:build !akgldev

package engine

import (
	"io/fs"
	"time"
)

// Outside a build by akglgen dev, the hooks of dev.go compile to nothing.

type devSession struct{}

func (*Game) connectDev() error       { return nil }
func (*Game) restoreDevWindow() error { return nil }
func (*Game) restoreDevWorld() error  { return nil }
func (g *Game) serveDevRequest()      { _ = g.dev } // This marks the field as used.
func (*Game) drawDevPanel()           {}

func (*Game) limitDevElapsed(elapsed time.Duration) time.Duration { return elapsed }
func (g *Game) getMusicFiles() fs.FS                              { return g.files }
func (*Game) holdDevError(err error) error                        { return err }
