package ui

import (
	"hash/maphash"
	"math/bits"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui/host"
)

// A Context declares widgets. Use it only inside the function given to [New].
// A widget past engine.widgets, or text past engine.widget_text, is omitted and
// counted as a refusal.
type Context struct {
	// Theme styles the widgets declared next. Each pass starts with the game's
	// theme. Another theme must outlive the frame, and is best made while loading.
	Theme *Theme

	services  host.Services
	build     func()
	baseTheme *Theme
	painter   painter
	time      float64 // in seconds of real time

	tree
	inputState
	scrollStates []scrollState
	editor       editor
	tooltip      tooltipState
	transition   toggleTransition

	options      optionsState
	rebinding    rebindingState
	slots        slotsState
	loadSlotList func() error
	scratch      text.Buffer // for the label being composed
}

func (c *Context) initialize(services host.Services, build func()) error {
	theme := NewTheme(ComputeFontSize(services.LogicalSize))
	nodeCapacity := services.WidgetCapacity + 1 // The first is the placeholder for noNode.
	*c = Context{
		services: services, build: build, baseTheme: &theme, options: c.options,
		scrollStates: make([]scrollState, 0, services.WidgetCapacity),
		tree: tree{
			nodes:        make([]node, 1, nodeCapacity),
			roots:        make([]nodeIndex, 0, nodeCapacity),
			targets:      make([]nodeIndex, 0, nodeCapacity),
			measurements: make([]measurement, nodeCapacity),
			textBytes:    make([]byte, 0, services.TextCapacity),
			idTable:      make([]idEntry, 2<<bits.Len(uint(services.WidgetCapacity))),
			seed:         maphash.MakeSeed(),
			nodeLimit:    limit.Counter{Key: "engine.widgets", Unit: "widgets", Capacity: services.WidgetCapacity},
			textLimit:    limit.Counter{Key: "engine.widget_text", Unit: "bytes of widget text", Capacity: services.TextCapacity},
			isStale:      true,
		},
	}
	c.loadSlotList = c.readSlots // A method value allocates.
	c.interceptor = services.Devices.Intercept()
	c.cursorPixel, _ = c.interceptor.GetCursor()
	c.options.applyVolumes(services.Audio)
	return c.painter.initialize(services.Store)
}

// Send queues a command for a later tick, from the player who last used the interface.
// A full queue drops it, and the engine reports engine.input_events.
func (c *Context) Send(command input.Command) { _ = c.services.Devices.Send(c.player, command) }

// GetPlayer returns the player whose pad last used the interface, or 0 for the
// keyboard and the mouse.
func (c *Context) GetPlayer() int { return c.player }

// GetDevice returns the device that was last used, in the interface or in the game.
func (c *Context) GetDevice() Device { return c.device }

// Pressed reports whether a player has pressed a button bound to action, and consumes
// that press. Use it to open a menu that the simulation does not know about. An open
// menu's directions, confirm buttons and back buttons take precedence.
func (c *Context) Pressed(action input.Action) bool {
	if action >= input.MaxActions {
		return false
	}
	c.watchedActions[action/64] |= 1 << (action % 64)
	return c.signal.actions[action/64]&(1<<(action%64)) != 0
}

func (c *Context) playSound(sound *audio.Sound) {
	if sound != nil {
		c.services.Audio.Play(sound)
	}
}

// update runs the frame's last pass, whose result is drawn.
func (c *Context) update() {
	c.isStale = true
	c.refreshTree()
	c.updateTextEntry()
	if !c.isPointerDown && c.repeat.button == input.NoButton {
		c.saveOptions()
	}
}

// maxLayoutPasses bounds the passes for a layout that depends on its previous result,
// as when a scroll bar appears and the focused row is then scrolled into view.
const maxLayoutPasses = 3

// refreshTree runs passes until the tree reflects the current state.
func (c *Context) refreshTree() {
	for i := 0; c.isStale && i < maxLayoutPasses; i++ {
		c.runPass()
	}
}

// deliverSignal runs a pass in which widgets see s.
func (c *Context) deliverSignal(s signal) {
	c.signal = s
	c.runPass()
	c.isStale = true // The game may have changed what it declares halfway through the pass.
}

// runPass declares the widgets, lays them out and updates the focus.
func (c *Context) runPass() {
	c.passCount++
	c.nodes, c.roots, c.targets, c.textBytes = c.nodes[:1], c.roots[:0], c.targets[:0], c.textBytes[:0]
	c.scope, c.activeMenu, c.lastWidget, c.isStale = scope{}, noNode, noNode, false
	c.Theme, c.watchedActions, c.textCount = c.baseTheme, actionSet{}, 0
	c.isRightToLeft = c.services.Strings.IsRightToLeft()
	if c.services.Strings != nil {
		c.services.Strings.BeginFrame() // Each pass formats its strings again.
	}
	c.Anchor(TopStart, c.build)
	c.Theme = c.baseTheme
	c.finishEditorPass()
	c.nodes[noNode] = node{}
	c.nodeLimit.SetUsed(len(c.nodes) - 1)
	c.textLimit.SetUsed(len(c.textBytes))

	c.layOutRoots()
	c.resolveFocus()
	c.signal = signal{}
	c.updateHover()
	c.interceptor.IsCapturing = c.activeMenu != noNode
}
