package ui

// An Align positions children within a container.
type Align uint8

// The alignments. Start is the top, or the side at which the language's lines begin.
const (
	Stretch Align = iota
	Start
	Center
	End
)

// getFraction returns the fraction of the free space that precedes a child.
func (a Align) getFraction() float32 { return [...]float32{0, 0, 0.5, 1}[min(a, End)] }

// NoGap is the [Box] Gap that leaves no space between children.
const NoGap = -1

// A Box is the layout of a container. Any field may be omitted.
type Box struct {
	// Width and Height replace the size of the content. A container still
	// shrinks, as far as its content can, to fit a smaller screen.
	Width, Height float32
	// Grow is the container's weight in dividing its parent's free space.
	Grow float32
	// Padding is the space inside each edge.
	Padding float32
	// Gap is the space between children. Zero is the theme's Spacing.
	Gap float32
	// Align positions children across the container, and Justify along it.
	Align, Justify Align
}

// An Anchor is a position on the screen.
type Anchor uint8

// The anchors. Start and End swap sides in a right-to-left language. Fill covers
// the screen: its children stretch, and those with Grow divide its height.
const (
	TopStart Anchor = iota
	Top
	TopEnd
	MiddleStart
	Middle
	MiddleEnd
	BottomStart
	Bottom
	BottomEnd
	Fill
)

// sanitizeLength replaces a negative, NaN or huge length with one that layout can sum.
func sanitizeLength(length float32) float32 {
	if !(length > 0) {
		return 0
	}
	return min(length, 1<<24)
}

func (c *Context) addContainer(kind nodeKind, box Box) (nodeIndex, *node) {
	index, n := c.addNode(kind)
	padding := sanitizeLength(box.Padding)
	n.fixedSize, n.padding = [2]float32{sanitizeLength(box.Width), sanitizeLength(box.Height)}, [2]float32{padding, padding}
	n.grow, n.gap, n.align, n.justify = sanitizeLength(box.Grow), sanitizeLength(box.Gap), box.Align, box.Justify
	if box.Gap == 0 {
		n.gap = c.Theme.Spacing
	}
	return index, n
}

// Column stacks the widgets of body from top to bottom.
func (c *Context) Column(box Box, body func()) {
	index, _ := c.addContainer(kindColumn, box)
	c.declareChildren(index, body)
}

// Row arranges the widgets of body in the direction of the language.
func (c *Context) Row(box Box, body func()) {
	index, _ := c.addContainer(kindRow, box)
	c.declareChildren(index, body)
}

// Grid arranges the widgets of body in rows of columnCount cells of equal width.
func (c *Context) Grid(columnCount int, box Box, body func()) {
	index, n := c.addContainer(kindGrid, box)
	n.count = int32(min(max(columnCount, 1), 1<<20))
	c.declareChildren(index, body)
}

// Panel is a [Context.Column] on the theme's Panel skin. It consumes clicks.
func (c *Context) Panel(box Box, body func()) {
	index, n := c.addContainer(kindColumn, box)
	n.skin, n.flags = &c.Theme.Panel, n.flags|flagShadow
	c.addTarget(index)
	if box.Padding == 0 {
		n.padding = [2]float32{c.Theme.PanelPadding.X, c.Theme.PanelPadding.Y}
	}
	c.declareChildren(index, body)
}

// Disabled dims the widgets of body, and makes them ignore input, if isDisabled is set.
func (c *Context) Disabled(isDisabled bool, body func()) {
	outerFlags := c.scope.flags
	if isDisabled {
		c.scope.flags |= flagDisabled
	}
	body()
	c.scope.flags = outerFlags
}

// addRoot appends a container that covers the screen and has no parent. The caller
// restores c.scope.
func (c *Context) addRoot(anchor Anchor) nodeIndex {
	box := Box{Padding: c.Theme.Margin}
	if anchor < Fill {
		box.Align, box.Justify = Start+Align(anchor%3), Start+Align(anchor/3)
	}
	c.scope.parent, c.scope.scroll, c.scope.flags = noNode, noNode, c.scope.flags&^flagSingleLine
	index, n := c.addContainer(kindColumn, box)
	if n.root, c.scope.root = index, index; index != noNode {
		c.roots = append(c.roots, index)
	}
	return index
}

// Anchor stacks the widgets of body at a position on the screen, over those declared
// earlier. Outside a menu they respond only to the mouse, and input that is not over
// a control or a panel reaches the game.
func (c *Context) Anchor(anchor Anchor, body func()) {
	outer := c.scope
	c.declareChildren(c.addRoot(anchor), body)
	c.scope = outer
}

// Menu is an [Context.Anchor] that is modal: the last one declared has the focus, and
// consumes all input except the function keys. name identifies it across frames. It
// reports whether the player pressed Escape or the pad's B button.
func (c *Context) Menu(name string, anchor Anchor, body func()) (isClosed bool) {
	return c.declareMenu(name, anchor, 0, body)
}

func (c *Context) declareMenu(name string, anchor Anchor, flags nodeFlags, body func()) (isClosed bool) {
	outer := c.scope
	c.scope = scope{}
	index := c.addRoot(anchor)
	id := c.assignID(index, name)
	c.nodes[index].menu = index
	c.nodes[index].flags |= flags
	c.scope.menu, c.scope.id, c.activeMenu = index, id, max(c.activeMenu, index)
	c.declareChildren(index, body)
	c.scope = outer
	return c.getSignal(id) == signalBack
}

// Dialog is a [Context.Menu] in a centered panel over a backdrop. The widgets of body
// scroll if they do not fit the screen. An empty title is omitted.
func (c *Context) Dialog[T Text](name string, title T, body func()) (isClosed bool) {
	return c.declareDialog(name, c.storeText(title), c.Theme.DialogWidth, body, nil)
}

// declareDialog keeps the widgets of footer, which may be nil, below those that scroll.
func (c *Context) declareDialog(name string, title textSpan, minWidth float32, body, footer func()) (isClosed bool) {
	return c.declareMenu(name, Middle, flagBackdrop, func() {
		c.Panel(Box{}, func() {
			if title.length > 0 {
				c.addTitle(title)
			}
			c.Scroll(name, Box{}, body)
			if footer != nil {
				footer()
			}
		})
		width := &c.nodes[c.lastWidget].preferredSize[axisX]
		*width = min(max(*width, minWidth), max(minWidth, maxDialogWidthInEms*c.Theme.FontSize))
	})
}

// maxDialogWidthInEms makes a long message wrap at a readable line length.
const maxDialogWidthInEms = 36

// Grow sets the previous widget's weight in dividing its container's free space.
func (c *Context) Grow(weight float32) { c.nodes[c.lastWidget].grow = sanitizeLength(weight) }

// FocusByDefault gives the previous widget the focus when its menu opens. Otherwise
// the first control gets it.
func (c *Context) FocusByDefault() { c.nodes[c.lastWidget].flags |= flagDefaultFocus }
