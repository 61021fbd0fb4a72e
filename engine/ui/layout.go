package ui

import (
	"hash/maphash"
	"strings"

	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Layout has three linear stages, because wrapped text's height depends on its width:
//
//  1. measureWidth computes preferred and minimum widths, bottom-up, as containers close.
//  2. assignWidth divides widths top-down, and computes heights on the way back up.
//  3. assignPosition divides heights and positions the nodes, top-down.
//
// All of it runs left to right, and is mirrored afterward for a right-to-left language.

// layoutTolerance, in screen units, absorbs the rounding error in sums of sizes.
const layoutTolerance = 0.01

func (c *Context) layOutRoots() {
	screen := c.getScreenSize()
	for _, index := range c.roots {
		root := &c.nodes[index]
		c.assignWidth(root, screen.X)
		c.assignPosition(root, 0, 0, screen.Y)
	}
	c.positionTooltip()
	if c.isRightToLeft {
		for i := range c.nodes {
			bounds := &c.nodes[i].bounds
			bounds.X = screen.X - bounds.X - bounds.W
		}
	}
}

// measureChildren sets n's size on an axis to the sum of its children's, or to their maximum.
func (c *Context) measureChildren(n *node, axis int, isSum bool) {
	var preferred, minimum, gap float32
	for i := n.firstChild; i != noNode; i = c.nodes[i].nextSibling {
		if child := &c.nodes[i]; isSum {
			preferred, minimum, gap = preferred+gap+child.preferredSize[axis], minimum+gap+child.minSize[axis], n.gap
		} else {
			preferred, minimum = max(preferred, child.preferredSize[axis]), max(minimum, child.minSize[axis])
		}
	}
	n.preferredSize[axis], n.minSize[axis] = preferred, minimum
}

// applyBox adds n's padding to the size of its content, and applies its fixed size.
func (n *node) applyBox(axis int) {
	n.preferredSize[axis] += 2 * n.padding[axis]
	n.minSize[axis] += 2 * n.padding[axis]
	if fixed := n.fixedSize[axis]; fixed > 0 {
		n.preferredSize[axis], n.minSize[axis] = fixed, min(fixed, n.minSize[axis])
	}
}

func (c *Context) measureWidth(n *node) {
	c.measureChildren(n, axisX, n.kind == kindRow)
	switch n.kind {
	case kindGrid:
		columnCount := float32(n.count)
		n.preferredSize[axisX] = columnCount*(n.preferredSize[axisX]+n.gap) - n.gap
		n.minSize[axisX] = columnCount*(n.minSize[axisX]+n.gap) - n.gap
	case kindScroll:
		n.preferredSize[axisX] += c.getGutterWidth(n)
	}
	n.applyBox(axisX)
}

// A distribution divides a container's length among its children.
type distribution struct {
	growUnit       float32 // the extra length for each unit of Grow
	shrinkFraction float32 // of the difference between a child's preferred and minimum length
	freeLength     float32
}

func (c *Context) distributeLength(n *node, axis int, available float32) (d distribution) {
	var totalGrow, shrinkable float32
	free := available + n.gap
	for i := n.firstChild; i != noNode; i = c.nodes[i].nextSibling {
		child := &c.nodes[i]
		free -= child.preferredSize[axis] + n.gap
		totalGrow += child.grow
		shrinkable += child.preferredSize[axis] - child.minSize[axis]
	}
	switch {
	case free < 0 && shrinkable > 0:
		d.shrinkFraction = min(-free/shrinkable, 1)
	case free > 0 && totalGrow > 0:
		d.growUnit = free / totalGrow
	case free > 0:
		d.freeLength = free
	}
	return d
}

func (d *distribution) getLength(child *node, axis int) float32 {
	return child.preferredSize[axis] + child.grow*d.growUnit - (child.preferredSize[axis]-child.minSize[axis])*d.shrinkFraction
}

// getCrossLength returns the length of child across a container that has the given alignment.
func getCrossLength(child *node, axis int, align Align, available float32) float32 {
	if align == Stretch && child.fixedSize[axis] == 0 {
		return available
	}
	return min(child.preferredSize[axis], available)
}

func (c *Context) assignWidth(n *node, width float32) {
	n.bounds.W = width
	inner := max(width-2*n.padding[axisX], 0)
	switch n.kind {
	case kindText:
		c.wrapText(n, inner)
	case kindRow:
		d := c.distributeLength(n, axisX, inner)
		for i := n.firstChild; i != noNode; i = c.nodes[i].nextSibling {
			c.assignWidth(&c.nodes[i], d.getLength(&c.nodes[i], axisX))
		}
		c.measureChildren(n, axisY, false)
	case kindColumn:
		c.assignCrossWidths(n, inner)
		c.measureChildren(n, axisY, true)
	case kindScroll:
		c.assignCrossWidths(n, max(inner-c.getGutterWidth(n), 0))
		c.measureChildren(n, axisY, true)
		c.measureScrollContent(n)
	case kindGrid:
		c.assignCrossWidths(n, n.getCellWidth())
		var height float32
		for i := n.firstChild; i != noNode; {
			var rowHeight float32
			rowHeight, i = c.measureGridRow(n, i)
			height += rowHeight + n.gap
		}
		height = max(height-n.gap, 0)
		n.preferredSize[axisY], n.minSize[axisY] = height, height
	default:
		return
	}
	n.applyBox(axisY)
}

func (c *Context) assignCrossWidths(n *node, available float32) {
	for i := n.firstChild; i != noNode; i = c.nodes[i].nextSibling {
		c.assignWidth(&c.nodes[i], getCrossLength(&c.nodes[i], axisX, n.align, available))
	}
}

func (n *node) getCellWidth() float32 {
	return max((n.bounds.W-2*n.padding[axisX]+n.gap)/float32(n.count)-n.gap, 0)
}

// measureGridRow returns the height of the row that starts at first, and the start of the next.
func (c *Context) measureGridRow(grid *node, first nodeIndex) (height float32, next nodeIndex) {
	next = first
	for column := int32(0); column < grid.count && next != noNode; column++ {
		height, next = max(height, c.nodes[next].preferredSize[axisY]), c.nodes[next].nextSibling
	}
	return height, next
}

// wrapText sets the height of a text node whose lines may be width long.
func (c *Context) wrapText(n *node, width float32) {
	switch {
	case n.contentSize.X <= width+layoutTolerance:
	case n.flags&flagSingleLine != 0:
		n.flags |= flagClipped
	default:
		n.flags |= flagWrapped
		n.contentSize = c.measureText(n)
	}
	n.preferredSize[axisY], n.minSize[axisY] = n.contentSize.Y, n.contentSize.Y
}

// getWrapWidth returns the width at which a text node's lines break, or 0.
func (n *node) getWrapWidth() float32 {
	if n.flags&flagWrapped == 0 {
		return 0
	}
	return max(n.bounds.W-2*n.padding[axisX], n.theme.FontSize)
}

// A measurement is the size of a text in an earlier pass. Most passes declare the same
// texts in the same order, so comparing its key replaces a lookup in the layout cache.
type measurement struct {
	hash     uint64
	version  text.LayoutVersion
	fontSize float32
	size     geom.Vec2
}

// findTextSize is measureText, cached, for a node that is not wrapped.
func (c *Context) findTextSize(n *node) geom.Vec2 {
	s := c.getText(n.text)
	// An [action] tag's size depends on the bindings.
	if c.textCount == len(c.measurements) || n.text.isMarkup && strings.Contains(s, "[") {
		return c.measureText(n)
	}
	font, fontSize := n.theme.selectFont(n.flags)
	m, hash, version := &c.measurements[c.textCount], maphash.String(c.seed, s), c.services.Text.GetLayoutVersion(font)
	if c.textCount++; m.hash != hash || m.version != version || m.fontSize != fontSize {
		*m = measurement{hash, version, fontSize, c.measureText(n)}
	}
	return m.size
}

func (c *Context) measureText(n *node) geom.Vec2 {
	font, size := n.theme.selectFont(n.flags)
	if n.text.isMarkup {
		return c.services.Text.MeasureMarkup(text.Markup(c.getText(n.text)), text.Style{Font: font, Size: size, Wrap: n.getWrapWidth()})
	}
	return c.services.Text.Measure(c.getText(n.text), text.Style{Font: font, Size: size, Wrap: n.getWrapWidth()})
}

func (c *Context) assignPosition(n *node, x, y, height float32) {
	n.bounds.X, n.bounds.Y, n.bounds.H = x, y, height
	if n.kind >= kindText {
		return
	}
	inner := geom.R(x+n.padding[axisX], y+n.padding[axisY], n.bounds.W-2*n.padding[axisX], max(height-2*n.padding[axisY], 0))
	switch n.kind {
	case kindRow:
		c.positionRow(n, inner)
	case kindColumn:
		c.positionColumn(n, inner, c.distributeLength(n, axisY, inner.H))
	case kindScroll:
		c.positionScrollContent(n, inner)
	case kindGrid:
		c.positionGrid(n, inner)
	}
}

func (c *Context) positionRow(n *node, inner geom.Rect) {
	x := inner.X
	if n.justify > Start {
		x += c.distributeLength(n, axisX, inner.W).freeLength * n.justify.getFraction()
	}
	for i := n.firstChild; i != noNode; i = c.nodes[i].nextSibling {
		child := &c.nodes[i]
		height := getCrossLength(child, axisY, n.align, inner.H)
		c.assignPosition(child, x, inner.Y+(inner.H-height)*n.align.getFraction(), height)
		x += child.bounds.W + n.gap
	}
}

func (c *Context) positionColumn(n *node, inner geom.Rect, d distribution) {
	y := inner.Y + d.freeLength*n.justify.getFraction()
	for i := n.firstChild; i != noNode; i = c.nodes[i].nextSibling {
		child := &c.nodes[i]
		height := d.getLength(child, axisY)
		c.assignPosition(child, inner.X+(inner.W-child.bounds.W)*n.align.getFraction(), y, height)
		y += height + n.gap
	}
}

func (c *Context) positionGrid(n *node, inner geom.Rect) {
	cellWidth, y := n.getCellWidth(), inner.Y
	for i := n.firstChild; i != noNode; {
		rowHeight, nextRow := c.measureGridRow(n, i)
		for x := inner.X; i != nextRow; i, x = c.nodes[i].nextSibling, x+cellWidth+n.gap {
			child, fraction := &c.nodes[i], n.align.getFraction()
			height := getCrossLength(child, axisY, n.align, rowHeight)
			c.assignPosition(child, x+(cellWidth-child.bounds.W)*fraction, y+(rowHeight-height)*fraction, height)
		}
		y += rowHeight + n.gap
	}
}

// getLeadingPart returns the part of r of the given width at which lines begin.
func (c *Context) getLeadingPart(r geom.Rect, width float32) geom.Rect {
	return c.getHorizontalPart(r, 0, width)
}

// getHorizontalPart returns the part of r that lies offset from the side at which lines begin.
func (c *Context) getHorizontalPart(r geom.Rect, offset, width float32) geom.Rect {
	if c.isRightToLeft {
		offset = r.W - offset - width
	}
	return geom.R(r.X+offset, r.Y, width, r.H)
}
