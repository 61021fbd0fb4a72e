package ui

import (
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

type dragKind uint8

const (
	dragNone dragKind = iota
	dragClick
	dragSlider
	dragSelection
	dragScrollBar
)

// A dragState is what the left mouse button went down on.
type dragState struct {
	kind       dragKind
	id         widgetID
	grabOffset float32 // from the top of a scroll bar's thumb
}

func (c *Context) getCursor() geom.Vec2 { return c.services.Viewport.ToScreen(c.cursorPixel) }

// hitTest returns the topmost node under the cursor that consumes mouse input or has a tooltip.
func (c *Context) hitTest() (hit nodeIndex) {
	if _, isInside := c.interceptor.GetCursor(); !isInside {
		return noNode
	}
	cursor := c.getCursor()
	for _, i := range c.targets {
		n := &c.nodes[i]
		if !n.bounds.Contains(cursor) || n.parent == noNode {
			continue
		}
		if n.menu == c.activeMenu && (n.root > c.nodes[hit].root || n.root == c.nodes[hit].root && i > hit) && c.isPointVisible(n, cursor) {
			hit = i
		}
	}
	return hit
}

func (c *Context) updateHover() {
	c.hover = c.hitTest()
	switch {
	case c.isPointerDown || c.editor.value != nil:
		c.setTooltipTarget(0)
	case c.device == Mouse || c.activeMenu == noNode:
		c.setTooltipTarget(c.nodes[c.hover].id)
	default:
		c.setTooltipTarget(c.focus.id)
	}
}

// findHoveredControl returns the enabled control that is, or contains, the hovered node.
func (c *Context) findHoveredControl() nodeIndex {
	index := c.hover
	for index != noNode && c.nodes[index].role == roleNone {
		index = c.nodes[index].parent
	}
	if n := &c.nodes[index]; n.role == roleScroll || n.role == roleTabs || !c.acceptsInput(n) {
		return noNode
	}
	return index
}

func (c *Context) movePointer(pixel geom.Vec2) {
	if pixel == c.cursorPixel {
		return
	}
	c.refreshTree()
	c.cursorPixel, c.device = pixel, Mouse
	c.updateHover()
	if c.isPointerDown {
		c.continueDrag()
	} else if index := c.findHoveredControl(); index != c.focus.index && c.activeMenu != noNode && c.editor.value == nil && c.isFocusable(&c.nodes[index]) {
		c.setFocus(index)
		c.playSound(c.nodes[index].theme.Sounds.Move)
	}
}

// pressPointer handles a press of the left button, and reports whether it was over a widget.
func (c *Context) pressPointer() (isConsumed bool) {
	c.updateHover()
	index, cursor := c.findHoveredControl(), c.getCursor()
	n := &c.nodes[index]
	if n.id != c.editor.id && !c.editor.hasKeyboard {
		c.stopEditing()
	}
	c.isPointerDown, c.drag = c.hover != noNode, dragState{}
	if area := &c.nodes[c.hover]; c.isOverflowingArea(area) {
		if gutter, thumb := c.getScrollBar(area); gutter.Contains(cursor) {
			if c.drag = (dragState{dragScrollBar, area.id, thumb.H / 2}); thumb.Contains(cursor) {
				c.drag.grabOffset = cursor.Y - thumb.Y
			}
		}
	} else if index != noNode {
		if n.role == roleTab {
			c.setFocus(n.parent)
		} else {
			c.setFocus(index)
		}
		c.drag = dragState{kind: dragClick, id: n.id}
		switch part := c.nodes[n.part].bounds; {
		case n.role == roleSlider && cursor.X >= part.X && cursor.X <= part.Max().X:
			c.drag.kind = dragSlider
		case n.role == roleField:
			c.drag.kind = dragSelection
			c.clickField(index)
		}
	}
	c.continueDrag()
	return c.isPointerDown
}

func (c *Context) findNode(id widgetID) nodeIndex {
	for _, i := range c.targets {
		if id != 0 && c.nodes[i].id == id {
			return i
		}
	}
	return noNode
}

func (c *Context) continueDrag() {
	n, cursor := &c.nodes[c.findNode(c.drag.id)], c.getCursor()
	if !c.acceptsInput(n) {
		return
	}
	switch c.drag.kind {
	case dragSlider:
		travel := getKnobTravel(&c.nodes[n.part])
		fraction := clampFraction(float64((cursor.X - travel.X) / travel.W))
		if c.isRightToLeft {
			fraction = 1 - fraction
		}
		c.deliverSignal(signal{kind: signalDrag, target: n.id, fraction: fraction})
	case dragSelection:
		c.dragSelection(&c.nodes[n.part])
	case dragScrollBar:
		state := c.getScrollState(n)
		gutter, thumb := c.getScrollBar(n)
		fraction := clampFraction(float64((cursor.Y - c.drag.grabOffset - gutter.Y) / (gutter.H - thumb.H)))
		c.scrollBy(n, float64(fraction)*state.getMaxOffset()-state.offset)
	}
}

// releasePointer activates the control that the button went down on, if the cursor is still over it.
func (c *Context) releasePointer() {
	drag := c.drag
	c.isPointerDown, c.drag = false, dragState{}
	index := c.findHoveredControl()
	n := &c.nodes[index]
	if drag.kind != dragClick || index == noNode || n.id != drag.id || n.role == roleSlider {
		return
	}
	kind := signalActivate
	if n.role == roleChoice {
		// Each half of the choice acts as the arrow that is in it.
		choice := c.nodes[c.nodes[n.part].parent].bounds
		if half, x := c.getLeadingPart(choice, choice.W/2), c.getCursor().X; x >= half.X && x <= half.Max().X {
			kind = signalDecrease
		}
	}
	c.sendSignal(index, kind)
}

func (c *Context) handleWheel(notches geom.Vec2) (isConsumed bool) {
	if c.isAwaitingBinding() && notches.Y != 0 {
		button := input.WheelUp
		if notches.Y < 0 {
			button = input.WheelDown
		}
		c.deliverSignal(signal{button: button})
		return true
	}
	c.device = Mouse
	c.updateHover()
	// An inner area that is at its end passes the wheel to the one around it.
	for area := c.findScrollArea(c.hover); area != noNode; area = c.findScrollArea(c.nodes[area].scroll) {
		if c.scrollBy(&c.nodes[area], -float64(notches.Y)*getScrollStep(&c.nodes[area])) != 0 {
			break
		}
	}
	return c.hover != noNode || c.activeMenu != noNode
}
