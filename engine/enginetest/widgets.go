package enginetest

import (
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/ui/host"
)

// A Widget describes a widget of Config.UI.
type Widget = host.Widget

// FindWidget returns the widget that shows label, in the current language and without
// markup. It prefers one that accepts input. Of a list it finds only the visible rows.
// It plays no frame and does not allocate, so a condition of [Play.Until] may call it.
func (p *Play) FindWidget(label string) (widget Widget, isFound bool) {
	if p.ui == nil {
		return Widget{}, false
	}
	return p.ui.FindWidget(label)
}

// FocusWidget scrolls to the widget that shows label and, in a menu, focuses it, so that
// keys sent next go to it. It stops the test unless that widget accepts input.
func (p *Play) FocusWidget(label string) Widget {
	p.t.Helper()
	if p.ui == nil {
		p.t.Fatalf("no widget is labeled %q: Config.UI is nil", label)
	}
	widget, isFound := p.ui.FocusWidget(label)
	if !isFound {
		p.t.Fatalf("frame %d: no widget is labeled %q; the labels are %q", p.Game.Frames(), label, p.ui.ListLabels())
	}
	if !widget.IsEnabled {
		p.t.Fatalf("frame %d: the widget %q is disabled, under a menu, or not a control", p.Game.Frames(), label)
	}
	return widget
}

// ActivateWidgets activates the widget with each label in turn, with Enter if it can have
// the focus and otherwise with a click. It plays one frame for each, as [Play.Frames]
// does, and that frame's tick receives any command that the widget sends.
func (p *Play) ActivateWidgets(labels ...string) {
	p.t.Helper()
	for _, label := range labels {
		if widget := p.FocusWidget(label); widget.IsFocused {
			p.Devices.Tap(input.KeyEnter)
		} else {
			p.Devices.MoveCursor(widget.CenterPixel)
			p.Devices.Tap(input.MouseLeft)
		}
		p.Frames(1, nil)
	}
}
