package input

import (
	"cmp"
	"fmt"
	"math"
	"unicode"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// DefaultEvents is the size of the event queue when [Config] sets none.
const DefaultEvents = 256

// Config describes a [Collector]. The zero value has one player and no actions.
type Config struct {
	Map Map
	// Events is the capacity of the queue of presses, releases and characters;
	// 0 means DefaultEvents. Cursor and stick movement is not queued.
	Events int
	// Locate converts the cursor from framebuffer pixels, once per tick. If
	// it is nil, both positions are the pixel.
	Locate func(pixel geom.Vec2) (screen, world geom.Vec2)
}

// keyboardMouseSource is the source of key and mouse events. Sources below it are players.
const keyboardMouseSource = MaxPlayers

type eventKind uint8

const (
	eventUp eventKind = iota
	eventDown
	eventRepeat
	eventChar
)

type event struct {
	kind        eventKind
	source, bit uint8
	char        rune
	cursor      geom.Vec2
}

// A Collector gathers events between ticks. Events for buttons, players or
// axes that do not exist are ignored.
type Collector struct {
	controls *Controls
	locate   func(geom.Vec2) (screen, world geom.Vec2)

	queue    []event
	commands []queuedCommand
	limit    limit.Counter
	// reported is the button state after the whole queue is applied. applied is
	// the button state of the last tick.
	reported, applied [keyboardMouseSource + 1]buttonSet
	actions           [MaxPlayers]buttonSet // resolved in the last tick

	cursor, wheel  geom.Vec2
	wheelRemainder geom.Vec2 // wheel travel that is not yet a whole notch
	flags          uint32
	scriptedAxes   [MaxPlayers][MaxAxes]float32

	pads       [MaxPads]pad
	playerPads [MaxPlayers]*pad

	interceptor *Interceptor // nil unless a user interface sees events first
	isUsingPad  bool
}

// New allocates a Collector with the map's default bindings. It fails if
// [Map.Check] does.
func New(config Config) (*Collector, error) {
	if config.Events < 0 {
		return nil, fmt.Errorf("engine.input_events is %d; expected 0 or more", config.Events)
	}
	controls, err := config.Map.compile()
	if err != nil {
		return nil, err
	}
	controls.labelText.Grow(labelBufferSize)
	events := cmp.Or(config.Events, DefaultEvents)
	return &Collector{
		controls: controls,
		locate:   config.Locate,
		queue:    make([]event, 0, events),
		commands: make([]queuedCommand, 0, events),
		limit:    limit.Counter{Key: "engine.input_events", Unit: "input events", Capacity: events},
	}, nil
}

// Controls returns the bindings that c resolves actions and axes with.
func (c *Collector) Controls() *Controls { return c.controls }

// Limits returns the counter of the event queue. When the queue is full, taps
// and characters are dropped, but the held state of every button stays correct.
func (c *Collector) Limits() []*limit.Counter { return []*limit.Counter{&c.limit} }

func (c *Collector) enqueueEvent(e event) {
	if len(c.queue) == cap(c.queue) {
		_ = c.limit.Refuse() // The engine reports it from the counter.
		return
	}
	c.queue = append(c.queue, e)
	c.limit.SetUsed(len(c.queue))
}

// queueButtonChange queues a press or a release, unless that is already the state.
func (c *Collector) queueButtonChange(source int, bit uint8, down bool) {
	isAction := source != keyboardMouseSource && bit < MaxActions
	if down && !isAction {
		c.recordDevice(source, bit)
	}
	if c.interceptor != nil && !isAction {
		c.interceptor.enqueueButtonChange(source, Button(bit), down)
	} else {
		c.queueTickButtonChange(source, bit, down, c.cursor)
	}
}

// recordDevice updates isUsingPad, unless the button is already down.
func (c *Collector) recordDevice(source int, bit uint8) {
	reported := &c.reported[source]
	if c.interceptor != nil {
		reported = &c.interceptor.reported[source]
	}
	if (source == 0 || source == keyboardMouseSource) && !reported.has(bit) {
		c.isUsingPad = source != keyboardMouseSource
	}
}

// IsUsingPad reports whether the first player's latest press was on a pad, even if
// a menu consumed it. It is for prompts: a replay does not record it.
func (c *Collector) IsUsingPad() bool { return c.isUsingPad }

// queueTickButtonChange is queueButtonChange past the interceptor.
func (c *Collector) queueTickButtonChange(source int, bit uint8, down bool, cursor geom.Vec2) {
	if c.reported[source].has(bit) == down {
		return
	}
	c.reported[source].set(bit, down)
	e := event{kind: eventUp, source: uint8(source), bit: bit, cursor: cursor}
	if down {
		e.kind = eventDown
	}
	c.enqueueEvent(e)
}

// countQueuedEvents counts the queued events of a key or mouse button.
func (c *Collector) countQueuedEvents(b Button) (n int) {
	for _, e := range c.queue {
		if e.source == keyboardMouseSource && e.bit == uint8(b) {
			n++
		}
	}
	return n
}

// SetButton presses or releases a key, a mouse button, or a button of the first
// player's pad.
func (c *Collector) SetButton(b Button, down bool) {
	switch {
	case b.isKeyboardOrMouse():
		c.queueButtonChange(keyboardMouseSource, uint8(b), down)
	case b.IsPad():
		c.queueButtonChange(0, uint8(b), down)
	}
}

// Tap presses and releases a button, as [Collector.SetButton] does.
func (c *Collector) Tap(b Button) {
	c.SetButton(b, true)
	c.SetButton(b, false)
}

// Repeat reports that the system repeated a held key. At most one repeat per key
// is queued, so they do not accumulate while the game stalls.
func (c *Collector) Repeat(key Button) {
	if i := c.interceptor; i == nil {
		c.queueTickRepeat(key)
	} else if key.IsKey() && i.reported[keyboardMouseSource].has(uint8(key)) && len(i.queue) < cap(i.queue)/2 {
		i.enqueue(Event{Kind: EventRepeat, Button: key})
	}
}

func (c *Collector) queueTickRepeat(key Button) {
	if key.IsKey() && c.reported[keyboardMouseSource].has(uint8(key)) && c.countQueuedEvents(key) == 0 {
		c.enqueueEvent(event{kind: eventRepeat, source: keyboardMouseSource, bit: uint8(key)})
	}
}

// Type adds a typed character. Control characters are ignored.
func (c *Collector) Type(r rune) {
	switch {
	case r < 0 || r > unicode.MaxRune || unicode.IsControl(r):
	case c.interceptor != nil:
		c.interceptor.enqueue(Event{Kind: EventCharacter, Character: r})
	default:
		c.enqueueEvent(event{kind: eventChar, source: keyboardMouseSource, char: r})
	}
}

// SetAction presses or releases a player's action regardless of its bindings, as
// an additional button would. It is for tests and bots.
func (c *Collector) SetAction(player int, a Action, down bool) {
	if a < MaxActions && c.controls.hasControl(player, a.Control()) {
		c.queueButtonChange(player, uint8(a), down)
	}
}

// SetAxis adds value to a player's axis until it is set again.
// It is for tests and bots.
func (c *Collector) SetAxis(player int, x Axis, value float32) {
	if x < MaxAxes && c.controls.hasControl(player, x.Negative()) {
		c.scriptedAxes[player][x] = clamp(value, -1, 1)
	}
}

// MoveCursor puts the mouse at a position in framebuffer pixels.
func (c *Collector) MoveCursor(pixel geom.Vec2) { c.cursor = makeFinite(pixel) }

// SetCursorInside records whether the mouse is over the window, as it is at first.
func (c *Collector) SetCursorInside(inside bool) { c.setFlag(flagCursorOutside, !inside) }

// maxQueuedWheelTaps limits the queued taps of each Wheel button, so that a
// free-spinning wheel does not generate input for seconds after it stops.
const maxQueuedWheelTaps = 4

// Scroll turns the wheel by some notches, in the directions of [State.Wheel].
func (c *Collector) Scroll(notches geom.Vec2) {
	if notches = makeFinite(notches); c.interceptor != nil {
		c.interceptor.enqueueWheel(notches)
	} else {
		c.queueTickScroll(notches)
	}
}

func (c *Collector) queueTickScroll(notches geom.Vec2) {
	c.wheel = makeFinite(c.wheel.Add(notches))
	c.wheelRemainder.X = c.tapWheel(c.wheelRemainder.X+notches.X, WheelLeft, WheelRight)
	c.wheelRemainder.Y = c.tapWheel(c.wheelRemainder.Y+notches.Y, WheelDown, WheelUp)
}

// tapWheel queues a tap for each whole notch in travel, and returns the remainder.
func (c *Collector) tapWheel(travel float32, negative, positive Button) float32 {
	b := positive
	if travel < 0 {
		b = negative
	}
	whole, remainder := math.Modf(float64(travel))
	freeCount := maxQueuedWheelTaps - (c.countQueuedEvents(b)+1)/2
	for range min(int(min(math.Abs(whole), maxQueuedWheelTaps)), freeCount) {
		c.queueTickButtonChange(keyboardMouseSource, uint8(b), true, c.cursor)
		c.queueTickButtonChange(keyboardMouseSource, uint8(b), false, c.cursor)
	}
	return float32(remainder)
}

// SetFocus records whether the window has the keyboard, as it does at first.
// Losing it releases every button, and pads read as neutral until it returns.
func (c *Collector) SetFocus(focused bool) {
	c.setFlag(flagUnfocused, !focused)
	if focused {
		return
	}
	for b := KeySpace; b.isKeyboardOrMouse(); b++ {
		c.queueButtonChange(keyboardMouseSource, uint8(b), false)
	}
	for player := range c.controls.players {
		if p := c.playerPads[player]; p != nil {
			p.resetToNeutral()
		}
		c.syncPad(player)
	}
}

func (c *Collector) setFlag(flag uint32, on bool) {
	c.flags &^= flag
	if on {
		c.flags |= flag
	}
}

// clamp returns v limited to [lower, upper], or 0 if v is NaN.
func clamp(v, lower, upper float32) float32 {
	if v != v {
		return 0
	}
	return min(max(v, lower), upper)
}

// makeFinite replaces NaN in v with 0, and infinity with the largest float32.
func makeFinite(v geom.Vec2) geom.Vec2 {
	const bound = math.MaxFloat32
	return geom.V(clamp(v.X, -bound, bound), clamp(v.Y, -bound, bound))
}
