package ui

import (
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A scrollState is the persistent state of a scroll area. Its lengths are float64
// because a list may be millions of rows long.
type scrollState struct {
	id             widgetID
	passCount      uint64 // when it was last declared
	offset         float64
	contentHeight  float64
	viewportHeight float64
	// A list's rows are rowPitch apart, and the first declared one is at firstRowTop.
	rowPitch, firstRowTop float64
	isOverflowing         bool
}

func (s *scrollState) getMaxOffset() float64 {
	if !s.isOverflowing {
		return 0
	}
	return max(s.contentHeight-s.viewportHeight, 0)
}

// findScrollState returns the index of the state for id. A new state replaces the
// least recently used one if the table is full; each scroll area is a node, so that
// one is never in the current pass.
func (c *Context) findScrollState(id widgetID) int32 {
	oldest := 0
	for i := range c.scrollStates {
		if c.scrollStates[i].id == id {
			return int32(i)
		} else if c.scrollStates[i].passCount < c.scrollStates[oldest].passCount {
			oldest = i
		}
	}
	if len(c.scrollStates) < cap(c.scrollStates) {
		oldest, c.scrollStates = len(c.scrollStates), c.scrollStates[:len(c.scrollStates)+1]
	}
	c.scrollStates[oldest] = scrollState{id: id}
	return int32(oldest)
}

func (c *Context) getScrollState(n *node) *scrollState { return &c.scrollStates[n.count] }

// declareScroll passes body the area's state, or does nothing if the area is refused.
func (c *Context) declareScroll(name string, box Box, body func(n *node, state *scrollState)) {
	index, n := c.addContainer(kindScroll, box)
	if index == noNode {
		return
	}
	n.role, n.count = roleScroll, c.findScrollState(c.assignID(index, name))
	state := c.getScrollState(n)
	state.passCount, state.rowPitch, state.firstRowTop = c.passCount, 0, 0
	c.declareChildren(index, func() {
		c.scope.scroll, c.scope.id = index, n.id
		body(n, state)
	})
	// With no control inside, the area takes the focus so that keys and pads can scroll it.
	hasControl := false
	for i := int(index) + 1; i < len(c.nodes) && !hasControl; i++ {
		hasControl = c.nodes[i].flags&(flagFocusable|flagDisabled) == flagFocusable
	}
	if state.isOverflowing && !hasControl {
		n.flags |= flagFocusable
	}
}

// Scroll is a [Context.Column] that scrolls vertically when its content is taller than
// box.Height or than the available space. name identifies its scroll position.
func (c *Context) Scroll(name string, box Box, body func()) {
	c.declareScroll(name, box, func(*node, *scrollState) {
		if body != nil {
			body()
		}
	})
}

// List is a [Context.Scroll] of rowCount rows that calls declareRow only for those
// that are visible. Each row is a [Context.Row] of the given height, or of the height
// of a control if that is 0. A row's only widget fills it, and text in it does not wrap.
func (c *Context) List(name string, box Box, rowCount int, rowHeight float32, declareRow func(index int)) {
	if rowHeight = sanitizeLength(rowHeight); rowHeight == 0 {
		rowHeight = c.measureLineHeight() + 2*c.Theme.ControlPadding.Y
	}
	rowHeight = max(rowHeight, 1)
	c.declareScroll(name, box, func(n *node, state *scrollState) {
		state.rowPitch = float64(rowHeight + n.gap)
		state.contentHeight = max(float64(rowCount)*state.rowPitch-float64(n.gap), 0)
		state.offset = min(state.offset, state.getMaxOffset())
		// One hidden row at each end gives the focus somewhere to move to.
		first := max(int(state.offset/state.rowPitch)-1, 0)
		end := min(int((state.offset+state.viewportHeight)/state.rowPitch)+2, rowCount)
		state.firstRowTop = float64(first) * state.rowPitch
		c.scope.flags |= flagSingleLine
		for i := first; i < end; i++ {
			c.scope.id = mixHash(n.id, uint64(i))
			c.Row(Box{Height: rowHeight}, func() { declareRow(i) })
			if row := &c.nodes[c.lastWidget]; row.firstChild == row.lastChild {
				c.nodes[row.firstChild].grow = 1
			}
		}
	})
}

func (c *Context) measureLineHeight() float32 {
	return c.services.Text.Measure("", c.Theme.getBodyStyle()).Y
}

// getGutterWidth returns the width that a scroll area reserves for its scroll bar.
func (c *Context) getGutterWidth(n *node) float32 {
	if !c.getScrollState(n).isOverflowing {
		return 0
	}
	return 0.8 * n.theme.FontSize
}

// measureScrollContent records the content's height, and lets the area shrink below it.
func (c *Context) measureScrollContent(n *node) {
	state := c.getScrollState(n)
	if state.rowPitch == 0 {
		state.contentHeight = float64(n.preferredSize[axisY])
	}
	n.preferredSize[axisY] = min(float32(state.contentHeight), c.getScreenSize().Y)
	n.minSize[axisY] = min(n.preferredSize[axisY], 2*n.theme.FontSize)
}

func (c *Context) positionScrollContent(n *node, inner geom.Rect) {
	state := c.getScrollState(n)
	previous := *state
	state.viewportHeight = float64(inner.H)
	state.isOverflowing = state.contentHeight > state.viewportHeight+layoutTolerance
	state.offset = min(state.offset, state.getMaxOffset())
	if state.isOverflowing != previous.isOverflowing || state.rowPitch > 0 && state.viewportHeight != previous.viewportHeight {
		c.isStale = true
	}
	var d distribution
	if !state.isOverflowing && state.rowPitch == 0 {
		d = c.distributeLength(n, axisY, inner.H)
	}
	inner.W -= c.getGutterWidth(n)
	inner.Y += float32(state.firstRowTop - state.offset)
	c.positionColumn(n, inner, d)
}

// scrollBy adds distance to a scroll area's offset, and returns the part that was applied.
func (c *Context) scrollBy(n *node, distance float64) float64 {
	state := c.getScrollState(n)
	previous := state.offset
	state.offset = min(max(previous+distance, 0), state.getMaxOffset())
	if math.Abs(state.offset-previous) < layoutTolerance {
		state.offset = previous
	}
	c.isStale = c.isStale || state.offset != previous
	return state.offset - previous
}

// getScrollStep returns the distance that one notch of the wheel or one key press scrolls.
func getScrollStep(n *node) float64 { return 4 * float64(n.theme.FontSize) }

// scrollIntoView scrolls each area around the node at index just enough to show it.
func (c *Context) scrollIntoView(index nodeIndex) {
	target := c.nodes[index].bounds
	for i := c.nodes[index].scroll; i != noNode; i = c.nodes[i].scroll {
		view := c.nodes[i].bounds.Grow(-c.nodes[i].padding[axisY])
		distance := min(max(target.Max().Y-view.Max().Y, 0), target.Y-view.Y)
		target.Y -= float32(c.scrollBy(&c.nodes[i], float64(distance)))
	}
}

// findScrollArea returns the nearest overflowing area that is, or contains, the node at index.
func (c *Context) findScrollArea(index nodeIndex) nodeIndex {
	for index != noNode && !c.isOverflowingArea(&c.nodes[index]) {
		index = c.nodes[index].scroll
	}
	return index
}

func (c *Context) isOverflowingArea(n *node) bool {
	return n.kind == kindScroll && c.getScrollState(n).isOverflowing
}

// getScrollBar returns the gutter of an overflowing area, and the thumb's part of it.
func (c *Context) getScrollBar(n *node) (gutter, thumb geom.Rect) {
	state, width, inner := c.getScrollState(n), c.getGutterWidth(n), n.bounds.Grow(-n.padding[axisY])
	gutter = c.getHorizontalPart(inner, inner.W-width, width)
	thumb = gutter
	thumb.H = min(max(gutter.H*float32(state.viewportHeight/state.contentHeight), 1.5*n.theme.FontSize), gutter.H)
	thumb.Y += (gutter.H - thumb.H) * clampFraction(state.offset/state.getMaxOffset())
	return gutter, thumb
}

// clampFraction limits fraction to [0, 1], and replaces NaN with 0.
func clampFraction(fraction float64) float32 {
	if !(fraction > 0) {
		return 0
	}
	return float32(min(fraction, 1))
}

// isPointVisible reports whether point is inside n and inside each scroll area around n.
func (c *Context) isPointVisible(n *node, point geom.Vec2) bool {
	for n.bounds.Contains(point) {
		if n.scroll == noNode {
			return true
		}
		n = &c.nodes[n.scroll]
	}
	return false
}
