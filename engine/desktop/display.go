//go:build cgo

package desktop

import (
	"errors"
	"image"
	"io"
	"io/fs"
	"time"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/desktop/opengl"
	"github.com/akgl-go/akgl/engine/desktop/sound"
	"github.com/akgl-go/akgl/engine/desktop/window"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/internal/perfclock"
)

var (
	soundConnectedMessage    = []byte("akgl: a sound device was connected\n")
	soundDisconnectedMessage = []byte("akgl: the sound device was lost; the game is silent until one is connected\n")
)

// closeRequestTimeout limits the wait for a tick to handle the end of the session.
// Ticks may be stalled, as while a network game waits for a peer.
const closeRequestTimeout = 2 * time.Second

type display struct {
	*window.Window
	properties     *engine.Properties
	log            io.Writer
	soundDevice    *sound.Device
	soundConnected bool // as last logged
	lastLayout     windowLayout
	sessionEndTime time.Time // when it was reported as a close request
	quit           func()
}

// windowLayout changes whenever the window's size in points may have.
type windowLayout struct {
	framebufferSize image.Point
	fullscreen      bool
}

func openDisplay(g *engine.Game, log io.Writer) (engine.Display, error) {
	p, identity := &g.Properties, g.Identity()
	icons, err := readIcons(g.Files(), string(p.Icon))
	if err != nil {
		return nil, err
	}
	w, err := window.Open(window.Config{
		Title: identity.Name, AppID: identity.URI, Icons: icons,
		Width: p.WindowWidth, Height: p.WindowHeight, Fullscreen: p.Fullscreen,
		NoVSync: p.NoVSync, MaxFPS: p.MaxFPS, Input: g.Devices, Log: log,
	})
	if err != nil {
		return nil, err
	}
	d := &display{Window: w, properties: p, quit: g.Quit, log: log}
	if err := w.LoadPadMappings(g.Files()); err != nil {
		g.Warn(err)
	}
	if !p.Mute {
		if d.soundDevice, err = sound.Open(g.Audio); err != nil {
			g.Warn(err)
		}
		d.soundConnected = err == nil
	}
	d.updateProperties()
	startThreads()
	return d, nil
}

func readIcons(files fs.FS, name string) ([]image.Image, error) {
	optional := name == ""
	if optional {
		name = "icon.png"
	}
	icon, err := assetfs.ReadImage(files, name)
	switch {
	case err == nil:
		return []image.Image{icon}, nil
	case optional && errors.Is(err, fs.ErrNotExist):
		return nil, nil
	}
	return nil, err
}

func (d *display) Poll() (closeRequested bool) {
	d.Window.Poll()
	d.logSoundChange()
	d.updateProperties()
	switch {
	case !d.SessionEnding():
	case d.sessionEndTime.IsZero():
		d.sessionEndTime = perfclock.Now()
		return true
	case perfclock.Since(d.sessionEndTime) > closeRequestTimeout:
		d.quit()
	}
	return d.CloseRequested()
}

// updateProperties records the player's changes to the window in the properties.
func (d *display) updateProperties() {
	layout := windowLayout{image.Pt(d.FramebufferSize()), d.Fullscreen()}
	if layout != d.lastLayout {
		size := d.WindowSize()
		d.properties.WindowWidth, d.properties.WindowHeight = min(size.X, window.MaxSize), min(size.Y, window.MaxSize)
		d.properties.Fullscreen, d.lastLayout = layout.fullscreen, layout
	}
}

func (d *display) SetVSync(on bool) {
	d.Window.SetVSync(on)
	d.properties.NoVSync = !on
}

func (d *display) logSoundChange() {
	if d.soundDevice.Connected() == d.soundConnected {
		return
	}
	message := soundDisconnectedMessage
	if d.soundConnected = !d.soundConnected; d.soundConnected {
		message = soundConnectedMessage
	}
	_, _ = d.log.Write(message) // A failed warning does not affect the game.
}

func (d *display) Framebuffer() image.Point {
	if d.Minimized() {
		return image.Point{}
	}
	return image.Pt(d.FramebufferSize())
}

func (d *display) Present() {
	if !d.Minimized() {
		d.Swap()
	}
	d.Pace()
}

func (d *display) Close() error {
	d.soundDevice.Close()
	d.Window.Close()
	return nil
}

func openRenderer(*engine.Game) (draw.Renderer, error) { return opengl.New() }
