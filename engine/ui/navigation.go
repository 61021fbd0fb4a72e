package ui

import (
	"math"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A navigation is what a key or a pad button does in a menu. The buttons are fixed, so
// that no rebinding can lock a player out.
type navigation uint8

const (
	navigateNone navigation = iota
	navigateConfirm
	navigateBack
	navigateLeft
	navigateRight
	navigateUp
	navigateDown
	navigateNext
	navigatePageUp
	navigatePageDown
	navigateScrollUp
	navigateScrollDown
	navigateHome
	navigateEnd
	navigatePreviousTab
	navigateNextTab
)

// isReserved reports whether n takes precedence over [Context.Pressed].
func (n navigation) isReserved() bool { return n >= navigateConfirm && n <= navigateDown }

func (n navigation) isRepeatable() bool { return n >= navigateLeft && n <= navigateScrollDown }

func getNavigation(b input.Button) navigation {
	switch b {
	case input.KeyEnter, input.KeyNumpadEnter, input.KeySpace, input.PadA:
		return navigateConfirm
	case input.KeyEscape, input.PadB:
		return navigateBack
	case input.KeyLeft, input.KeyA, input.PadLeft, input.PadLeftStickLeft:
		return navigateLeft
	case input.KeyRight, input.KeyD, input.PadRight, input.PadLeftStickRight:
		return navigateRight
	case input.KeyUp, input.KeyW, input.PadUp, input.PadLeftStickUp:
		return navigateUp
	case input.KeyDown, input.KeyS, input.PadDown, input.PadLeftStickDown:
		return navigateDown
	case input.KeyTab:
		return navigateNext
	case input.KeyPageUp, input.PadLeftTrigger:
		return navigatePageUp
	case input.KeyPageDown, input.PadRightTrigger:
		return navigatePageDown
	case input.PadRightStickUp:
		return navigateScrollUp
	case input.PadRightStickDown:
		return navigateScrollDown
	case input.KeyHome:
		return navigateHome
	case input.KeyEnd:
		return navigateEnd
	case input.PadLeftBumper:
		return navigatePreviousTab
	case input.PadRightBumper:
		return navigateNextTab
	}
	return navigateNone
}

// navigate applies a key or a pad button to the active menu. A repeat does not wrap around.
func (c *Context) navigate(action navigation, isRepeat bool) {
	if c.activeMenu == noNode {
		return
	}
	switch focused := &c.nodes[c.focus.index]; action {
	case navigateConfirm:
		c.confirmFocus()
	case navigateBack:
		c.sendSignal(c.activeMenu, signalBack)
	case navigateLeft, navigateRight:
		isRight := action == navigateRight
		if role := focused.role; role == roleSlider || role == roleChoice || role == roleTabs {
			c.scrollIntoView(c.focus.index)
			c.adjustControl(c.focus.index, isRight != c.isRightToLeft)
		} else {
			c.moveFocus(geom.V(getSign(isRight), 0), false)
		}
	case navigateUp, navigateDown:
		c.moveFocus(geom.V(0, getSign(action == navigateDown)), !isRepeat)
	case navigateNext:
		if c.isShortcutHeld() {
			c.switchTab(!c.isShiftHeld())
		} else {
			c.moveFocusInOrder(!c.isShiftHeld())
		}
	case navigatePreviousTab, navigateNextTab:
		c.switchTab((action == navigateNextTab) != c.isRightToLeft)
	default:
		c.scrollByButton(action)
	}
}

func getSign(isPositive bool) float32 {
	if isPositive {
		return 1
	}
	return -1
}

func (c *Context) confirmFocus() {
	index := c.focus.index
	c.scrollIntoView(index)
	switch c.nodes[index].role {
	case roleButton, roleToggle, roleChoice, roleTabs:
		c.sendSignal(index, signalActivate)
	case roleField:
		c.playSound(c.nodes[index].theme.Sounds.Activate)
		c.startEditing(index)
	}
}

func (c *Context) adjustControl(index nodeIndex, isIncrease bool) {
	if isIncrease {
		c.sendSignal(index, signalIncrease)
	} else {
		c.sendSignal(index, signalDecrease)
	}
}

func (c *Context) switchTab(isNext bool) {
	for _, i := range c.targets {
		if n := &c.nodes[i]; n.role == roleTabs && c.acceptsInput(n) {
			c.setFocus(i)
			c.adjustControl(i, isNext)
			return
		}
	}
}

// navigateTo focuses the control at index, unless that is noNode, and scrolls to it.
func (c *Context) navigateTo(index nodeIndex) {
	if index != noNode && index != c.focus.index {
		c.setFocus(index)
		c.scrollIntoView(index)
		c.playSound(c.nodes[index].theme.Sounds.Move)
	}
}

// moveFocusInOrder focuses the next or the previous control in the order declared.
func (c *Context) moveFocusInOrder(isNext bool) {
	count := nodeIndex(len(c.nodes))
	step := count - 1
	if isNext {
		step = 1
	}
	for i := (c.focus.index + step) % count; i != c.focus.index; i = (i + step) % count {
		if c.isFocusable(&c.nodes[i]) {
			if c.navigateTo(i); c.nodes[i].role == roleField {
				c.startEditing(i)
			}
			return
		}
	}
}

// moveFocus focuses the nearest control in a direction. It exhausts each scroll area
// around the focus before it leaves that area.
func (c *Context) moveFocus(direction geom.Vec2, canWrap bool) {
	from := c.nodes[c.focus.index].bounds
	for area := c.findScrollArea(c.focus.index); area != noNode; area = c.findScrollArea(c.nodes[area].scroll) {
		if next := c.findNeighbor(from, direction, area, false); next != noNode {
			c.navigateTo(next)
			return
		}
		if c.scrollBy(&c.nodes[area], float64(direction.Y)*getScrollStep(&c.nodes[area])) != 0 {
			return
		}
		if view := c.nodes[area].bounds; direction.Y != 0 {
			from.Y, from.H = view.Y, view.H
		}
	}
	next := c.findNeighbor(from, direction, noNode, false)
	if next == noNode && canWrap {
		from.Y, from.H = -direction.Y*wrapDistance, 0
		next = c.findNeighbor(from, direction, noNode, true)
	}
	c.navigateTo(next)
}

// wrapDistance is a distance beyond every control, from which a wrap-around searches.
const wrapDistance = 1 << 16

// findNeighbor returns the control nearest to from in a direction, among those inside
// area, or in the whole menu if that is noNode. Controls that are scrolled out of view
// count only for a search of their own area, or for a wrap-around.
func (c *Context) findNeighbor(from geom.Rect, direction geom.Vec2, area nodeIndex, isWrapping bool) (nearest nodeIndex) {
	minCost := math.Inf(1)
	for _, i := range c.targets {
		n := &c.nodes[i]
		if i == c.focus.index || !c.isFocusable(n) {
			continue
		}
		isInArea, isVisible := area == noNode, true
		for ancestor := n.scroll; ancestor != noNode; ancestor = c.nodes[ancestor].scroll {
			if isInArea = isInArea || ancestor == area; ancestor == area {
				break
			}
			isVisible = isVisible && n.bounds.Overlaps(c.nodes[ancestor].bounds)
		}
		if cost, ok := computeNavigationCost(from, n.bounds, direction); ok && isInArea && (isVisible || isWrapping) && cost < minCost {
			minCost, nearest = cost, i
		}
	}
	return nearest
}

// computeNavigationCost ranks a move between two rectangles. It reports false unless
// to lies wholly beyond from in the given direction.
func computeNavigationCost(from, to geom.Rect, direction geom.Vec2) (cost float64, ok bool) {
	isHorizontal := direction.X != 0
	if isHorizontal {
		from, to = geom.R(from.Y, from.X, from.H, from.W), geom.R(to.Y, to.X, to.H, to.W)
	}
	distance := to.Y - from.Max().Y
	if direction.X+direction.Y < 0 {
		distance = from.Y - to.Max().Y
	}
	sideGap := max(to.X-from.Max().X, from.X-to.Max().X, 0)
	centerOffset := math.Abs(float64(to.Center().X - from.Center().X))
	// A horizontal move stays within 45 degrees, so that it does not jump to another row of a column.
	ok = distance > -0.5 && (!isHorizontal || sideGap <= max(distance, 0))
	if isHorizontal && sideGap > 0 {
		distance += wrapDistance // Any control in the same row is preferred.
	}
	// Offsets within the tolerance tie, and the control declared first wins.
	return math.Round((float64(distance) + 2*float64(sideGap) + centerOffset/64) / layoutTolerance / 4), ok
}

// scrollByButton scrolls the area around the focus, or else the menu's first, and keeps
// the focus on a visible control.
func (c *Context) scrollByButton(action navigation) {
	area := c.findScrollArea(c.focus.index)
	hasFocus := area != noNode && area != c.focus.index
	for i := firstNode; area == noNode && int(i) < len(c.nodes); i++ {
		if n := &c.nodes[i]; c.isOverflowingArea(n) && c.acceptsInput(n) {
			area = i
		}
	}
	if area == noNode {
		return
	}
	n, from := &c.nodes[area], c.nodes[c.focus.index].bounds
	id, state := n.id, c.getScrollState(n)
	distance := state.contentHeight
	switch action {
	case navigatePageUp, navigatePageDown:
		distance = 0.85 * state.viewportHeight
	case navigateScrollUp, navigateScrollDown:
		distance = getScrollStep(n) / 2
	}
	if action == navigatePageUp || action == navigateScrollUp || action == navigateHome {
		distance = -distance
	}
	// At the end of the content, the focus moves by the distance that could not be scrolled.
	targetY := float64(from.Center().Y) + distance - c.scrollBy(n, distance)
	if c.refreshTree(); hasFocus {
		c.navigateTo(c.findVisibleControl(c.findNode(id), from.Center().X, targetY))
	}
}

// findVisibleControl returns the control in view in area that is nearest to a point.
func (c *Context) findVisibleControl(area nodeIndex, x float32, y float64) (nearest nodeIndex) {
	view, minDistance := c.nodes[area].bounds, float32(math.Inf(1))
	point := geom.V(x, float32(min(max(y, float64(view.Y)), float64(view.Max().Y))))
	for _, i := range c.targets {
		n := &c.nodes[i]
		if center := n.bounds.Center(); n.scroll == area && c.isFocusable(n) && view.Contains(center) && center.Sub(point).LenSq() < minDistance {
			minDistance, nearest = center.Sub(point).LenSq(), i
		}
	}
	return nearest
}
