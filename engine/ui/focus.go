package ui

// maxMenuDepth is how many menus remember their focus. Beyond it the oldest is forgotten.
const maxMenuDepth = 16

// A focusState is the focused control of a menu.
type focusState struct {
	menuID, id widgetID
	index      nodeIndex
	// ordinal is the control's position among the menu's controls. It selects
	// the replacement when the control disappears or its label changes.
	ordinal int
}

func (c *Context) acceptsInput(n *node) bool {
	return n.role != roleNone && n.flags&flagDisabled == 0 && n.menu == c.activeMenu
}

func (c *Context) isFocusable(n *node) bool {
	return n.flags&(flagFocusable|flagDisabled) == flagFocusable && n.menu == c.activeMenu
}

func (c *Context) setFocus(index nodeIndex) {
	id := c.nodes[index].id
	if id != c.editor.id && !c.editor.hasKeyboard {
		c.stopEditing()
	}
	c.focus.id, c.focus.index, c.focus.ordinal = id, index, 0
	for _, i := range c.targets {
		if i == index || index == noNode {
			break
		} else if c.isFocusable(&c.nodes[i]) {
			c.focus.ordinal++
		}
	}
}

// switchMenu restores the focus of a menu that the player has returned to, or resets it.
func (c *Context) switchMenu(menuID widgetID) {
	c.drag, c.repeat, c.confirmButton, c.menuOpened = dragState{}, repeatState{}, 0, true
	for depth, saved := range c.menuStack[:c.menuDepth] {
		if saved.menuID == menuID {
			c.focus, c.menuDepth = saved, depth
			return
		}
	}
	if c.menuDepth == maxMenuDepth {
		c.menuDepth = copy(c.menuStack[:], c.menuStack[1:])
	}
	c.menuStack[c.menuDepth], c.focus = c.focus, focusState{menuID: menuID}
	c.menuDepth++
	for _, i := range c.targets {
		if n := &c.nodes[i]; n.kind == kindScroll && n.menu == c.activeMenu {
			c.scrollBy(n, -c.getScrollState(n).offset)
		}
	}
}

// resolveFocus finds the focused control in a new tree.
func (c *Context) resolveFocus() {
	// A pass that delivered input may be half of one menu and half of another.
	if c.signal != (signal{}) {
		return
	}
	if menuID := c.nodes[c.activeMenu].id; menuID != c.focus.menuID {
		c.switchMenu(menuID)
	}
	index := c.findFocus()
	isNew := c.focus.id == 0
	if c.drag.id == c.focus.id && c.drag.kind != dragScrollBar {
		c.drag.id = c.nodes[index].id
	}
	c.setFocus(index)
	if n := &c.nodes[index]; isNew && n.role == roleField && n.flags&flagDefaultFocus != 0 && c.device != Gamepad {
		c.startEditing(index)
	}
	if c.menuOpened && !c.isStale {
		c.menuOpened = false
		c.scrollIntoView(index)
	}
}

func (c *Context) findFocus() (fallback nodeIndex) {
	if c.activeMenu == noNode && !c.isPointerDown {
		return c.findNode(c.editor.id)
	}
	ordinal := 0
	for _, i := range c.targets {
		n := &c.nodes[i]
		if !c.isFocusable(n) {
			continue
		}
		if n.id == c.focus.id || c.focus.id == 0 && n.flags&flagDefaultFocus != 0 {
			return i
		}
		if ordinal <= c.focus.ordinal {
			fallback = i
		}
		ordinal++
	}
	return fallback
}
