package hotreload

import (
	"strings"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// The panel is laid out for a screen of this height, and scaled to the real one.
const (
	panelScreenHeight = 720
	panelPadding      = 14
	panelTextSize     = 18
	maxPanelLines     = 14
	maxPanelBytes     = 2000
)

var (
	panelColor     = geom.Color{R: 96, G: 12, B: 20, A: 235}
	panelTextColor = geom.RGB(0xffffff)
)

// A Panel draws an error message over a frame. It has a draw list and a glyph
// atlas of its own, so that it uses none of the game's limits.
type Panel struct {
	list    *draw.List
	text    *text.Renderer
	message string
}

// NewPanel allocates a Panel with no message.
func NewPanel(store *draw.Store) (*Panel, error) {
	renderer, err := text.NewRenderer(store, text.Config{Glyphs: 256})
	return &Panel{list: draw.NewList(store, draw.Config{Quads: 2 * maxPanelBytes, Batches: 16}), text: renderer}, err
}

// SetMessage sets the text to show, of which the first lines are kept. An empty
// message hides the panel.
func (p *Panel) SetMessage(message string) {
	message = strings.ReplaceAll(strings.TrimSpace(message), "\t", "    ")
	lines := strings.SplitAfter(message[:min(len(message), maxPanelBytes)], "\n")
	p.message = strings.ToValidUTF8(strings.Join(lines[:min(len(lines), maxPanelLines)], ""), "")
	if len(p.message) < len(message) {
		p.message = strings.TrimSpace(p.message) + "\n(The terminal has the rest.)"
	}
}

// Draw draws the message at the top of the screen.
func (p *Panel) Draw(viewport draw.Viewport) {
	if p.message == "" {
		return
	}
	zoom := viewport.Size.Y / panelScreenHeight
	screen := viewport.Size.Scale(1 / zoom)
	p.list.Begin(draw.Frame{Viewport: viewport, View: draw.View{Center: screen.Scale(0.5), Zoom: zoom}, Over: true})
	style := text.Style{Size: panelTextSize, Wrap: screen.X - 2*panelPadding}
	p.list.FillRect(geom.R(0, 0, screen.X, p.text.Measure(p.message, style).Y+2*panelPadding), panelColor)
	p.text.Draw(p.list, p.message, geom.V(panelPadding, panelPadding), style, panelTextColor)
	p.list.End()
}
