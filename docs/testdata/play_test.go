package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
)

// TestPlay simulates the keyboard input that the tutorial asks for. With no save yet, it
// chases berries and presses F5. With one, it presses F9 and then F5.
func TestPlay(t *testing.T) {
	w := NewWorld()
	c := config(w)
	c.Properties.SaveFolder = filepath.Dir(os.Getenv("QUICK_SAVE"))
	c.Log = failOnWrite{t}
	play := enginetest.Start(t, c)
	if _, err := os.Stat(os.Getenv("QUICK_SAVE")); errors.Is(err, fs.ErrNotExist) {
		play.Frames(1500, func(int) {
			_, firefly := w.player()
			for _, b := range w.Berry.All() {
				direction := b.Pos.Sub(firefly.Pos).Unit()
				play.Devices.SetAxis(0, AxisMoveX, direction.X)
				play.Devices.SetAxis(0, AxisMoveY, direction.Y)
			}
		})
	} else {
		play.Devices.Tap(input.KeyF9)
		play.Frames(1, nil)
	}
	play.Devices.Tap(input.KeyF5)
	play.Frames(1, nil)
}

type failOnWrite struct{ t *testing.T }

func (f failOnWrite) Write(warning []byte) (int, error) {
	f.t.Errorf("%s", warning)
	return len(warning), nil
}
