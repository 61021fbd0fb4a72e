package engine

import (
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
)

func (g *Game) openText() (err error) {
	limits := g.declaration.Limits
	config := text.Config{Glyphs: limits.Glyphs, CacheSize: limits.TextCache, Loading: g.Loading, ResolveAction: g.findActionButton}
	if g.Text, err = text.NewRenderer(g.Store, config); err != nil {
		return err
	}
	g.metrics.Limits.Watch(g.Text.Limits()...)
	return g.openStrings()
}

// beginTextFrame prepares what text drawn in this frame depends on.
func (g *Game) beginTextFrame() {
	if g.Strings != nil {
		g.Strings.BeginFrame()
		g.Text.Preload()
	}
}

// GetButtonLabel returns the name of b for display: the string table's text for the
// key "button." plus b's name, such as "button.space", or else [input.Controls.Label].
// Like any translated text, it is not for ticks.
func (g *Game) GetButtonLabel(b input.Button) string {
	if key, ok := g.Strings.Lookup("button." + b.String()); ok {
		return string(g.Strings.Text(key))
	}
	return g.Devices.Controls().Label(b)
}

// findActionButton returns the first player's button for the markup tag
// [action=name], preferring the kind of device that was last pressed.
func (g *Game) findActionButton(name string) (button text.Button, ok bool) {
	controls := g.Devices.Controls()
	for _, control := range controls.All() {
		if controls.Name(control) != name {
			continue
		}
		for i, bound := range controls.Bound(0, control) {
			isPreferred := bound.IsPad() == g.Devices.IsUsingPad()
			if i == 0 || isPreferred {
				button = text.Button{Name: bound.String(), Label: g.GetButtonLabel(bound)}
			}
			if isPreferred {
				break
			}
		}
		return button, true
	}
	return button, false
}
