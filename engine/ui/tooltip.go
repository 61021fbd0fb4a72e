package ui

const (
	tooltipDelaySeconds  = 0.5
	maxTooltipWidthInEms = 18
)

// A tooltipState tracks the widget that the player is pointing at or has focused.
type tooltipState struct {
	targetID  widgetID
	startTime float64
	// target and text are the nodes of the visible tooltip, if passCount is current.
	target, text nodeIndex
	passCount    uint64
}

// Tooltip shows label beside the previous widget, once that has been under the cursor
// or has had the focus for half a second.
func (c *Context) Tooltip[T Text](label T) {
	target, t := c.lastWidget, &c.tooltip
	if c.nodes[target].id == 0 {
		c.assignID(target, "\x00tooltip")
	}
	if target == noNode || c.nodes[target].id != t.targetID || c.time-t.startTime < tooltipDelaySeconds {
		return
	}
	outer := c.scope
	c.scope = scope{}
	index, n := c.addPaddedText(c.storeText(label), flagShadow)
	n.skin, n.align, n.menu = &c.Theme.Tooltip, Start, -1 // No menu has that index, so it takes no input.
	t.target, t.text, t.passCount = target, index, c.passCount
	c.scope, c.lastWidget = outer, target
}

// getTooltipNode returns the tooltip of the current pass, or noNode.
func (c *Context) getTooltipNode() nodeIndex {
	if c.tooltip.passCount != c.passCount {
		return noNode
	}
	return c.tooltip.text
}

// positionTooltip centers the tooltip below its target, or above it at the bottom of the screen.
func (c *Context) positionTooltip() {
	if c.getTooltipNode() == noNode {
		return
	}
	n, target, screen := &c.nodes[c.tooltip.text], c.nodes[c.tooltip.target].bounds, c.getScreenSize()
	gap := n.theme.Spacing
	c.assignWidth(n, min(n.preferredSize[axisX], maxTooltipWidthInEms*n.theme.FontSize, screen.X-2*gap))
	height := n.preferredSize[axisY]
	x, y := min(max(target.Center().X-n.bounds.W/2, gap), screen.X-gap-n.bounds.W), target.Max().Y+gap
	if y+height > screen.Y-gap {
		y = max(target.Y-gap-height, 0)
	}
	c.assignPosition(n, x, y, height)
}

func (c *Context) setTooltipTarget(id widgetID) {
	if id != c.tooltip.targetID {
		c.tooltip.targetID, c.tooltip.startTime = id, c.time
	}
}
