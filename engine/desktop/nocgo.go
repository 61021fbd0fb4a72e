//go:build !cgo

package desktop

import (
	"errors"
	"io"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
)

var errNoCgo = errors.New("this game was built without cgo, which a window needs; install a C compiler and build with CGO_ENABLED=1")

func openDisplay(*engine.Game, io.Writer) (engine.Display, error) { return nil, errNoCgo }
func openRenderer(*engine.Game) (draw.Renderer, error)            { return nil, errNoCgo }
