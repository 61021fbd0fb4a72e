package engine

import (
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/ui/host"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// openUI connects Config.UI to the game's parts.
func (g *Game) openUI() error {
	if g.config.UI == nil {
		return nil
	}
	limits := g.declaration.Limits
	counters, err := g.config.UI.Open(g, host.Services{
		Game: uiHost{g}, WidgetCapacity: limits.Widgets, TextCapacity: limits.WidgetText,
		Devices: g.Devices, Audio: g.Audio, Text: g.Text, Store: g.Store, Saves: g.declaration.Saves,
		Strings: g.Strings, TextInput: g.TextInput, Viewport: &g.camera.Viewport,
		LogicalSize: geom.V(float32(g.Properties.Width), float32(g.Properties.Height)),
	})
	if err == nil {
		g.metrics.Limits.Watch(counters...)
		g.addCloser(g.config.UI.Close)
	}
	return err
}

// drawCustom draws what follows the map and the actors: Config.Draw, then Config.UI.
func (g *Game) drawCustom(d *draw.List) {
	initial := d.State()
	if g.config.Draw != nil {
		g.config.Draw(g, d)
	}
	if g.config.UI != nil {
		d.Restore(initial)
		g.config.UI.Draw(d)
	}
}

// A uiHost implements host.Game.
type uiHost struct{ *Game }

func (h uiHost) LogError(err error) {
	_ = h.Loading(func() error { // The function returns no error.
		h.Warn(err)
		return nil
	})
}

func (h uiHost) GetDisplayMode() host.DisplayMode {
	return host.DisplayMode{IsFullscreen: h.Display.Fullscreen(), HasVSync: !h.Properties.NoVSync}
}

func (h uiHost) SetDisplayMode(mode host.DisplayMode) {
	if mode.IsFullscreen != h.Display.Fullscreen() {
		h.Display.SetFullscreen(mode.IsFullscreen)
	}
	h.Display.SetVSync(mode.HasVSync)
	h.Properties.NoVSync = !mode.HasVSync
}
