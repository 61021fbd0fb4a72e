package ui

import (
	"flag"
	"fmt"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/ui/host"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Layer is the value of engine.Config.UI. G is *engine.Game. Its methods other
// than [Layer.WithTheme] implement [host.Layer], and are for the engine.
type Layer[G any] struct {
	build     func(G, *Context)
	loadTheme func(G, *Theme) error
	context   Context
}

// New returns a user interface whose widgets build declares. It serves one game at a time.
func New[G any](build func(game G, u *Context)) *Layer[G] { return &Layer[G]{build: build} }

// WithTheme sets a function that modifies the default theme. It runs once, after
// engine.Config.Load, and may allocate.
func (l *Layer[G]) WithTheme(loadTheme func(game G, theme *Theme) error) *Layer[G] {
	l.loadTheme = loadTheme
	return l
}

// DeclareProperties declares volume.music and volume.effects.
func (l *Layer[G]) DeclareProperties(set *flag.FlagSet) { l.context.options.declareProperties(set) }

// Open allocates all of the layer's memory.
func (l *Layer[G]) Open(game G, services host.Services) ([]*limit.Counter, error) {
	c := &l.context
	if err := c.initialize(services, func() { l.build(game, c) }); err != nil {
		return nil, fmt.Errorf("opening Config.UI: %w", err)
	}
	if l.loadTheme != nil {
		if err := l.loadTheme(game, c.baseTheme); err != nil {
			return nil, fmt.Errorf("loading the theme of Config.UI: %w", err)
		}
	}
	services.Text.Preload(c.baseTheme.Font, c.baseTheme.TitleFont)
	return []*limit.Counter{&c.nodeLimit, &c.textLimit}, nil
}

// HandleInput delivers the devices' events to widgets, and forwards the rest to the ticks.
func (l *Layer[G]) HandleInput(seconds float32) { l.context.handleInput(seconds) }

// Update declares and lays out the widgets.
func (l *Layer[G]) Update() { l.context.update() }

// Draw draws the widgets.
func (l *Layer[G]) Draw(d *draw.List) { l.context.drawRoots(d) }

// Close writes any unsaved options.
func (l *Layer[G]) Close() { l.context.saveOptions() }

// FindWidget describes the widget with the given label.
func (l *Layer[G]) FindWidget(label string) (host.Widget, bool) {
	c := &l.context
	c.refreshTree()
	index := c.findLabeledNode(label)
	if index == noNode {
		return host.Widget{}, false
	}
	n := &c.nodes[index]
	widget := host.Widget{
		Value: c.getPlainText(n.valueText), Bounds: n.bounds, CenterPixel: c.services.Viewport.ToPixels(n.bounds.Center()),
		IsEnabled: c.acceptsInput(n), IsFocused: index == c.focus.index && c.activeMenu != noNode,
	}
	if n.role == roleToggle || n.role == roleTab {
		if widget.Value = "off"; n.flags&flagSelected != 0 {
			widget.Value = "on"
		}
	}
	return widget, true
}

// FocusWidget scrolls to the widget with the given label, and focuses it if it can.
func (l *Layer[G]) FocusWidget(label string) (host.Widget, bool) {
	c := &l.context
	c.refreshTree()
	if index := c.findLabeledNode(label); index != noNode {
		if c.isFocusable(&c.nodes[index]) && c.activeMenu != noNode {
			c.setFocus(index)
		}
		c.scrollIntoView(index)
	}
	return l.FindWidget(label)
}

// ListLabels returns all the text that is declared.
func (l *Layer[G]) ListLabels() (labels []string) {
	c := &l.context
	for i := range c.nodes {
		if n := &c.nodes[i]; n.kind == kindText {
			labels = append(labels, string([]byte(c.getPlainText(n.text))))
		}
	}
	return labels
}

// findLabeledNode returns the control that contains the text label, or the text itself
// if none does. It prefers one that accepts input.
func (c *Context) findLabeledNode(label string) (found nodeIndex) {
	for i := firstNode; int(i) < len(c.nodes); i++ {
		if n := &c.nodes[i]; n.kind != kindText || c.getPlainText(n.text) != label {
			continue
		}
		control := i
		for control != noNode && c.nodes[control].role == roleNone {
			control = c.nodes[control].parent
		}
		if control == noNode || c.nodes[control].role == roleScroll {
			control = i
		}
		if c.acceptsInput(&c.nodes[control]) {
			return control
		}
		if found == noNode {
			found = control
		}
	}
	return found
}

func (c *Context) getScreenSize() geom.Vec2 { return c.services.Viewport.Size }
