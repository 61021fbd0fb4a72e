package ui

import (
	"hash/maphash"
	"unsafe"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Text is the types that a label may have. A string or a []byte is shown as written,
// so use those for what a player typed. The label is copied, and does not escape.
type Text interface {
	string | []byte | text.Markup | locale.Key | locale.Message
}

// A nodeIndex is an index into tree.nodes, valid for one pass.
type nodeIndex int32

const (
	// noNode is also the index of a placeholder that absorbs writes to refused nodes.
	noNode nodeIndex = iota
	firstNode
)

// A widgetID identifies a widget across passes. Zero is none.
type widgetID uint64

// A nodeKind selects how a node is laid out and drawn.
type nodeKind uint8

const (
	kindColumn nodeKind = iota
	kindRow
	kindGrid
	kindScroll
	kindText // the first kind that has no children
	kindSpacer
	kindSeparator
	kindImage
	kindSwitch
	kindTrack
	kindProgress
	kindArrow
	kindField
)

// A role selects how a node responds to input.
type role uint8

const (
	roleNone role = iota
	roleButton
	roleToggle
	roleSlider
	roleChoice
	roleTabs
	roleTab
	roleField
	roleScroll
)

type nodeFlags uint16

const (
	flagDisabled nodeFlags = 1 << iota
	flagSingleLine
	flagFocusable
	flagDefaultFocus
	flagSelected
	flagShadow
	flagBackdrop
	flagTitle
	flagMuted
	flagValue
	flagWrapped
	flagClipped
	flagTarget
)

// The axes, as indexes of a node's sizes.
const (
	axisX = iota
	axisY
)

// A textSpan is a range of tree.textBytes.
type textSpan struct {
	start, length int32
	isMarkup      bool
}

// A node is a widget, a part of one, or a container.
type node struct {
	bounds geom.Rect
	// fixedSize is zero on an axis that follows the content.
	fixedSize, preferredSize, minSize, padding [2]float32
	gap, grow                                  float32

	parent, firstChild, lastChild, nextSibling nodeIndex
	root, menu, scroll                         nodeIndex // the nearest ancestors of those kinds

	kind           nodeKind
	role           role
	align, justify Align
	flags          nodeFlags

	id    widgetID
	theme *Theme
	skin  *Skin
	skins *ControlSkins

	text, valueText textSpan
	contentSize     geom.Vec2 // of the text or the image
	value           float32   // a fraction, or an arrow's direction
	part            nodeIndex // a slider's track, a choice's first arrow, a field's box or the selected tab
	count           int32     // a grid's columns, or the index of a scroll area's state
	image           draw.Image
	field           *TextValue
}

// A scope is what a new node inherits.
type scope struct {
	parent, root, menu, scroll nodeIndex
	flags                      nodeFlags
	id                         widgetID // seeds the IDs declared within it
}

// An idEntry counts the widgets of one pass that have the same hash.
type idEntry struct {
	hash      widgetID
	passCount uint64
	useCount  uint32
}

// A tree is the result of one pass, which the next frame's input is tested against.
type tree struct {
	nodes []node // in the order declared
	roots []nodeIndex
	// targets are the nodes that input can reach: those with an ID, and panels.
	targets   []nodeIndex
	textBytes []byte
	// measurements holds the unwrapped size of each text, in the order declared.
	measurements []measurement
	textCount    int
	idTable      []idEntry // open addressing; its length is a power of two
	seed         maphash.Seed

	scope         scope
	lastWidget    nodeIndex
	activeMenu    nodeIndex // the last declared, which takes all input
	passCount     uint64
	isStale       bool
	isRightToLeft bool

	nodeLimit, textLimit limit.Counter
}

// addNode appends a child to the current container.
func (c *Context) addNode(kind nodeKind) (nodeIndex, *node) {
	index := nodeIndex(len(c.nodes))
	if len(c.nodes) == cap(c.nodes) {
		_ = c.nodeLimit.Refuse() // The engine reports it from the counter.
		index = noNode
	} else {
		c.nodes = c.nodes[:index+1]
	}
	n, s := &c.nodes[index], &c.scope
	*n = node{}
	n.kind, n.theme, n.flags, n.parent, n.root, n.menu, n.scroll = kind, c.Theme, s.flags, s.parent, s.root, s.menu, s.scroll
	if index != noNode && s.parent != noNode {
		parent := &c.nodes[s.parent]
		if parent.lastChild == noNode {
			parent.firstChild = index
		} else {
			c.nodes[parent.lastChild].nextSibling = index
		}
		parent.lastChild = index
	}
	c.lastWidget = index
	return index, n
}

// addLeaf appends a node of the given size, which may shrink to minWidth.
func (c *Context) addLeaf(kind nodeKind, size geom.Vec2, minWidth float32) (nodeIndex, *node) {
	index, n := c.addNode(kind)
	n.preferredSize, n.minSize = [2]float32{size.X, size.Y}, [2]float32{minWidth, size.Y}
	return index, n
}

// declareChildren runs body with the node at index as the current container.
func (c *Context) declareChildren(index nodeIndex, body func()) {
	outer := c.scope
	c.scope.parent = index
	if body != nil {
		body()
	}
	c.scope, c.lastWidget = outer, index
	c.measureWidth(&c.nodes[index])
}

// mixHash combines two hashes, in an order-dependent way.
func mixHash(a widgetID, b uint64) widgetID {
	mixed := (uint64(a)*0x9e3779b97f4a7c15 + b + 1) * 0xbf58476d1ce4e5b9
	return widgetID(mixed^mixed>>31) | 1<<63
}

// assignID gives the node at index an ID made from its scope, its name, and the
// count of earlier widgets in the pass that share both.
func (c *Context) assignID(index nodeIndex, name string) widgetID {
	if index == noNode {
		return 0
	}
	hash := mixHash(c.scope.id, maphash.String(c.seed, name))
	mask := widgetID(len(c.idTable) - 1)
	entry := &c.idTable[hash&mask]
	for slot := hash + 1; entry.passCount == c.passCount && entry.hash != hash; slot++ {
		entry = &c.idTable[slot&mask]
	}
	if entry.passCount != c.passCount {
		*entry = idEntry{hash: hash, passCount: c.passCount}
	}
	entry.useCount++
	c.addTarget(index)
	c.nodes[index].id = mixHash(hash, uint64(entry.useCount))
	return c.nodes[index].id
}

// addTarget adds a node to c.targets, once.
func (c *Context) addTarget(index nodeIndex) {
	if n := &c.nodes[index]; index != noNode && n.flags&flagTarget == 0 {
		n.flags |= flagTarget
		c.targets = append(c.targets, index)
	}
}

// storeText copies a label into the pass's text buffer.
func (c *Context) storeText[T Text](label T) textSpan {
	switch label := any(&label).(type) {
	case *string:
		return c.storeString(*label, false)
	case *[]byte:
		return c.storeString(viewAsString(*label), false)
	case *text.Markup:
		return c.storeString(string(*label), true)
	case *locale.Key:
		return c.storeString(string(c.services.Strings.Text(*label)), true)
	case *locale.Message:
		return c.storeString(string(c.services.Strings.Format(*label)), true)
	}
	panic("ui: storeText lacks a case for a type in Text")
}

func (c *Context) storeString(s string, isMarkup bool) textSpan {
	start := len(c.textBytes)
	if len(s) > cap(c.textBytes)-start {
		_ = c.textLimit.Refuse() // The engine reports it from the counter.
		return textSpan{}
	}
	c.textBytes = append(c.textBytes, s...)
	return textSpan{int32(start), int32(len(s)), isMarkup}
}

func (c *Context) getText(span textSpan) string {
	return viewAsString(c.textBytes[span.start : span.start+span.length])
}

// getPlainText returns span without markup. The result is valid until the next call.
func (c *Context) getPlainText(span textSpan) string {
	if span.isMarkup {
		return c.services.Text.GetPlainText(text.Markup(c.getText(span)))
	}
	return c.getText(span)
}

// viewAsString returns b as a string that must not outlive b's contents.
func viewAsString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
