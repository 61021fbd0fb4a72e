package ui

import (
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// minTextWidthInEms is the width down to which a row may wrap or clip a text.
const minTextWidthInEms = 3

func (c *Context) addText(span textSpan, flags nodeFlags) (nodeIndex, *node) {
	index, n := c.addNode(kindText)
	n.text, n.flags = span, n.flags|flags
	n.contentSize = c.findTextSize(n)
	n.preferredSize[axisX], n.minSize[axisX] = n.contentSize.X, min(n.contentSize.X, minTextWidthInEms*c.Theme.FontSize)
	if parent := &c.nodes[n.parent]; parent.kind != kindRow {
		n.align = parent.align
	}
	return index, n
}

func (c *Context) addTitle(span textSpan) {
	_, n := c.addText(span, flagTitle)
	if n.align == Stretch {
		n.align = Center
	}
	n.padding[axisY] = c.Theme.Spacing / 2
}

// addPaddedText appends centered text with the padding of a control.
func (c *Context) addPaddedText(span textSpan, flags nodeFlags) (nodeIndex, *node) {
	index, n := c.addText(span, flags)
	n.align, n.padding = Center, [2]float32{c.Theme.ControlPadding.X, c.Theme.ControlPadding.Y}
	n.applyBox(axisX)
	return index, n
}

// Label shows text, which wraps if it is wider than the available space.
func (c *Context) Label[T Text](label T) { c.addText(c.storeText(label), 0) }

// Caption is a [Context.Label] in the theme's MutedColor.
func (c *Context) Caption[T Text](label T) { c.addText(c.storeText(label), flagMuted) }

// Title is a centered [Context.Label] in the theme's title font.
func (c *Context) Title[T Text](label T) { c.addTitle(c.storeText(label)) }

// Image shows img as large as fits size without distortion. A zero size is the image's own.
func (c *Context) Image(img draw.Image, size geom.Vec2) {
	if size == (geom.Vec2{}) {
		size = img.Size()
	}
	size = geom.V(sanitizeLength(size.X), sanitizeLength(size.Y))
	_, n := c.addLeaf(kindImage, size, size.X)
	n.image, n.contentSize = img, size
}

// ProgressBar shows a fraction from 0 to 1.
func (c *Context) ProgressBar(fraction float32) {
	_, n := c.addLeaf(kindProgress, geom.V(c.Theme.ControlWidth, c.Theme.FontSize), c.Theme.FontSize)
	n.value = clampFraction(float64(fraction))
}

// Separator draws a line across its row or column.
func (c *Context) Separator() {
	c.addLeaf(kindSeparator, geom.V(c.Theme.Spacing, c.Theme.Spacing), c.Theme.Spacing)
}

// Spacer takes its container's free space, as a widget with a Grow of 1 does.
func (c *Context) Spacer() {
	_, n := c.addNode(kindSpacer)
	n.grow = 1
}

// makeControl makes the node at index focusable, and returns the input that it has received.
func (c *Context) makeControl(index nodeIndex, name string, role role, skins *ControlSkins) signalKind {
	n := &c.nodes[index]
	n.role, n.skins, n.flags = role, skins, n.flags|flagFocusable
	if signal := c.getSignal(c.assignID(index, name)); n.flags&flagDisabled == 0 {
		return signal
	}
	return signalNone
}

// Button shows a button, and reports whether the player activated it.
func (c *Context) Button[T Text](label T) (isActivated bool) { return c.addButton(c.storeText(label)) }

func (c *Context) addButton(label textSpan) (isActivated bool) {
	index, _ := c.addPaddedText(label, 0)
	return c.makeControl(index, c.getText(label), roleButton, &c.Theme.Button) == signalActivate
}

// CustomButton is a [Context.Button] that contains a [Context.Column] of images and
// labels, such as an inventory cell. name identifies it for the focus.
func (c *Context) CustomButton(name string, box Box, body func()) (isActivated bool) {
	index, n := c.addContainer(kindColumn, box)
	if box.Padding == 0 {
		n.padding = [2]float32{c.Theme.ControlPadding.X, c.Theme.ControlPadding.Y}
	}
	signal := c.makeControl(index, name, roleButton, &c.Theme.Button)
	c.declareChildren(index, body)
	return signal == signalActivate
}

// declareLabeledRow declares a control with label at its start. declareParts handles the
// control's input, and appends what follows the label.
func (c *Context) declareLabeledRow(label textSpan, role role, declareParts func(row *node, signal signalKind)) {
	index, row := c.addContainer(kindRow, Box{Gap: c.Theme.ControlPadding.X})
	row.padding = [2]float32{c.Theme.ControlPadding.X, c.Theme.ControlPadding.Y}
	signal := c.makeControl(index, c.getText(label), role, &c.Theme.Row)
	c.declareChildren(index, func() {
		if label.length > 0 {
			_, n := c.addText(label, 0)
			n.grow = 1
		}
		declareParts(row, signal)
		if label.length == 0 {
			c.Grow(1)
		}
	})
}

// Item is a [Context.Button] for a list: its label is at the start, and detail at the end.
func (c *Context) Item[T, D Text](label T, detail D) (isActivated bool) {
	return c.addItem(c.storeText(label), c.storeText(detail))
}

func (c *Context) addItem(label, detail textSpan) (isActivated bool) {
	c.declareLabeledRow(label, roleButton, func(row *node, signal signalKind) {
		isActivated, row.valueText = signal == signalActivate, detail
		if detail.length > 0 {
			_, n := c.addText(detail, flagValue)
			n.align = End
			// The detail wraps before the label does.
			if labelNode := &c.nodes[row.firstChild]; labelNode != n {
				labelNode.minSize[axisX] = min(labelNode.preferredSize[axisX], c.Theme.ControlWidth)
			}
		}
	})
	return isActivated
}

// A toggleTransition animates the toggle that changed last.
type toggleTransition struct {
	id        widgetID
	startTime float64
}

const toggleSeconds = 0.1

// Toggle shows a switch for *value, and reports whether the player changed it.
func (c *Context) Toggle[T Text](label T, value *bool) (isChanged bool) {
	return c.addToggle(c.storeText(label), value)
}

func (c *Context) addToggle(label textSpan, value *bool) (isChanged bool) {
	c.declareLabeledRow(label, roleToggle, func(row *node, signal signalKind) {
		if isChanged = signal == signalActivate; isChanged {
			*value, c.transition = !*value, toggleTransition{row.id, c.time}
		}
		size := geom.V(2, 1.1).Scale(c.Theme.FontSize)
		_, n := c.addLeaf(kindSwitch, size, size.X)
		if n.contentSize = size; c.transition.id == row.id {
			n.value = 1 - clampFraction((c.time-c.transition.startTime)/toggleSeconds)
		}
		if *value {
			n.value, row.flags = 1-n.value, row.flags|flagSelected
		}
	})
	return isChanged
}

// stepIndex applies a signal to *index, which wraps around within [0, count).
func stepIndex(index *int, count int, signal signalKind) (isChanged bool) {
	if count == 0 || signal != signalActivate && signal != signalIncrease && signal != signalDecrease {
		return false
	}
	previous, step := *index, 1
	if signal == signalDecrease {
		step = count - 1
	}
	*index = (clampIndex(previous, count) + step) % count
	return *index != previous
}

func clampIndex(index, count int) int { return max(min(index, count-1), 0) }

// Choice shows options[*index] between arrows that cycle through the options, and
// reports whether the player changed *index.
func (c *Context) Choice[T, O Text](label T, index *int, options ...O) (isChanged bool) {
	return c.addChoice(c.storeText(label), index, len(options), func(i int) textSpan { return c.storeText(options[i]) })
}

func (c *Context) addChoice(label textSpan, index *int, count int, storeOption func(int) textSpan) (isChanged bool) {
	c.declareLabeledRow(label, roleChoice, func(row *node, signal signalKind) {
		if isChanged = stepIndex(index, count, signal); count > 0 {
			row.valueText = storeOption(clampIndex(*index, count))
		}
		c.Row(Box{}, func() {
			arrowSize := geom.V(c.Theme.FontSize, c.Theme.FontSize)
			var arrow *node
			row.part, arrow = c.addLeaf(kindArrow, arrowSize, arrowSize.X)
			arrow.value = -1
			_, option := c.addText(row.valueText, flagValue|flagSingleLine)
			option.align, option.grow = Center, 1
			_, arrow = c.addLeaf(kindArrow, arrowSize, arrowSize.X)
			arrow.value = 1
		})
		width := &c.nodes[c.lastWidget].preferredSize[axisX]
		*width = max(*width, c.Theme.ControlWidth)
	})
	return isChanged
}

// Tabs shows a tab for each label, and reports whether the player changed *index. The
// pad's bumpers and Ctrl+Tab switch the first Tabs of a menu wherever the focus is.
func (c *Context) Tabs[T Text](index *int, labels ...T) (isChanged bool) {
	barIndex, bar := c.addContainer(kindRow, Box{})
	isChanged = stepIndex(index, len(labels), c.makeControl(barIndex, "\x00tabs", roleTabs, nil))
	c.declareChildren(barIndex, func() {
		c.scope.id = bar.id
		for i, label := range labels {
			tabIndex, tab := c.addPaddedText(c.storeText(label), flagMuted)
			if c.makeControl(tabIndex, "", roleTab, &c.Theme.Row) == signalActivate && i != *index {
				*index, isChanged = i, true
			}
			if tab.grow, tab.flags = 1, tab.flags&^flagFocusable; i == clampIndex(*index, len(labels)) {
				bar.part, tab.flags = tabIndex, tab.flags&^flagMuted|flagSelected
			}
		}
	})
	return isChanged
}
