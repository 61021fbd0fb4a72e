// Package ebitengine runs the Ebitengine side of a windowed benchmark.
package ebitengine

import (
	"fmt"
	"image/color"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/bench/harness/windowed"
)

// A FrameFunc draws one frame.
type FrameFunc func(screen *ebiten.Image, frameIndex int)

// A Technique is one way to draw a row's scene.
type Technique struct {
	Name string
	Load func() FrameFunc
}

// NewDefaultFace returns akgl's default font, Go Regular, at size pixels per em.
func NewDefaultFace(size float64) font.Face {
	return harness.Must(opentype.NewFace(harness.Must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: size, DPI: 72}))
}

// Main takes a row name and a technique name from the command line, and runs
// that technique. Given only a row name, it lists the techniques: each with
// Ebitengine's render thread, and in its single-thread mode.
func Main(techniquesByRow map[string][]Technique) {
	if len(os.Args) < 2 || techniquesByRow[os.Args[1]] == nil {
		log.Fatalf("the arguments are %q; expected a row name and an optional technique name", os.Args[1:])
	}
	for _, technique := range techniquesByRow[os.Args[1]] {
		for _, singleThread := range []bool{false, true} {
			name := technique.Name
			if singleThread {
				name += ", single thread"
			}
			if len(os.Args) == 2 {
				fmt.Println(name)
			} else if os.Args[2] == name {
				ebiten.SetWindowSize(windowed.Width, windowed.Height)
				ebiten.SetVsyncEnabled(false)
				ebiten.SetTPS(ebiten.SyncWithFPS)
				ebiten.SetScreenClearedEveryFrame(false)
				harness.ExitOnError(ebiten.RunGameWithOptions(&game{load: technique.Load}, &ebiten.RunGameOptions{SingleThread: singleThread}))
			}
		}
	}
}

// A game draws in DrawFinalScreen, which avoids Ebitengine's full-screen copy
// of the offscreen image.
type game struct {
	load      func() FrameFunc
	drawFrame FrameFunc
	timer     windowed.Timer
	done      bool
}

func (g *game) Update() error {
	if g.drawFrame == nil {
		g.drawFrame = g.load()
	}
	if windowed.IsScreenshotRun() {
		target, pixels := ebiten.NewImage(windowed.Width, windowed.Height), make([]byte, 4*windowed.Width*windowed.Height)
		g.drawFrame(target, 0)
		target.ReadPixels(pixels)
		windowed.WriteScreenshot(pixels)
		g.done = true
	}
	if g.done {
		return ebiten.Termination
	}
	return nil
}

// Draw modifies the 1×1 offscreen image; Ebitengine skips the frame otherwise.
func (*game) Draw(offscreen *ebiten.Image) { offscreen.Fill(color.Black) }

func (*game) Layout(int, int) (width, height int) { return 1, 1 }

func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	g.done = g.done || !g.timer.TimeFrame(func(frameIndex int) { g.drawFrame(screen.(*ebiten.Image), frameIndex) })
}
