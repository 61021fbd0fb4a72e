package input

import "github.com/akgl-go/akgl/narrowphase/geom"

// An EventKind is the type of an [Event].
type EventKind uint8

// The kinds of event.
const (
	EventRelease EventKind = iota
	EventPress
	EventRepeat // the system repeated a held key
	EventCharacter
	EventWheel
)

// An Event is one change of a device, as an [Interceptor] reports it.
type Event struct {
	Kind      EventKind
	Button    Button
	Player    int       // the pad's player; 0 for the keyboard and the mouse
	Character rune      // of an EventCharacter
	Cursor    geom.Vec2 // in framebuffer pixels, at the time of the event
	Wheel     geom.Vec2 // of an EventWheel, in notches
}

func (e *Event) getSource() int {
	if e.Button.IsPad() {
		return e.Player
	}
	return keyboardMouseSource
}

// An Interceptor holds device events back from the ticks until a user interface
// has inspected them. Commands, scripted actions and scripted axes bypass it.
// No method allocates.
type Interceptor struct {
	// IsCapturing makes the sticks and triggers read as neutral in ticks,
	// except for directions whose press was forwarded.
	IsCapturing bool

	collector *Collector
	queue     []Event
	nextIndex int
	// reported is the button state after the whole queue, and taken is the
	// state after the events that TakeEvent has returned.
	reported, taken [keyboardMouseSource + 1]buttonSet
}

// Intercept allocates an Interceptor, and diverts all later device events to it.
// Its queue holds engine.input_events events.
func (c *Collector) Intercept() *Interceptor {
	c.interceptor = &Interceptor{collector: c, queue: make([]Event, 0, cap(c.queue)), reported: c.reported, taken: c.reported}
	return c.interceptor
}

func (i *Interceptor) enqueue(e Event) {
	if len(i.queue) == cap(i.queue) {
		_ = i.collector.limit.Refuse() // The engine reports it from the counter.
		return
	}
	e.Cursor = i.collector.cursor
	i.queue = append(i.queue, e)
	i.collector.limit.SetUsed(len(i.queue))
}

func (i *Interceptor) enqueueButtonChange(source int, b Button, down bool) {
	if i.reported[source].has(uint8(b)) != down {
		i.reported[source].set(uint8(b), down)
		i.enqueue(makeButtonEvent(source, b, down))
	}
}

func makeButtonEvent(source int, b Button, down bool) Event {
	e := Event{Button: b, Player: source % keyboardMouseSource}
	if down {
		e.Kind = EventPress
	}
	return e
}

// enqueueWheel merges consecutive wheel events, of which a touchpad sends many.
func (i *Interceptor) enqueueWheel(notches geom.Vec2) {
	if last := len(i.queue) - 1; last >= i.nextIndex && i.queue[last].Kind == EventWheel {
		i.queue[last].Wheel = makeFinite(i.queue[last].Wheel.Add(notches))
		return
	}
	i.enqueue(Event{Kind: EventWheel, Wheel: notches})
}

// TakeEvent removes and returns the oldest event. The ticks see it only if it is
// passed to [Interceptor.Forward]; a release is always forwarded.
func (i *Interceptor) TakeEvent() (e Event, ok bool) {
	if i.nextIndex < len(i.queue) {
		e = i.queue[i.nextIndex]
		i.nextIndex++
	} else {
		i.queue, i.nextIndex = i.queue[:0], 0
		if e, ok = i.findDroppedChange(); !ok {
			return e, false
		}
	}
	if e.Kind == EventPress || e.Kind == EventRelease {
		i.taken[e.getSource()].set(uint8(e.Button), e.Kind == EventPress)
	}
	if e.Kind == EventRelease {
		i.collector.queueTickButtonChange(e.getSource(), uint8(e.Button), false, e.Cursor)
	}
	return e, true
}

// findDroppedChange returns a press or a release that a full queue dropped.
func (i *Interceptor) findDroppedChange() (Event, bool) {
	for source := range i.reported {
		for b := KeySpace; i.reported[source] != i.taken[source] && b < buttonCount; b++ {
			if down := i.reported[source].has(uint8(b)); down != i.taken[source].has(uint8(b)) {
				e := makeButtonEvent(source, b, down)
				e.Cursor = i.collector.cursor
				return e, true
			}
		}
	}
	return Event{}, false
}

// Forward queues e for the ticks.
func (i *Interceptor) Forward(e Event) {
	switch c := i.collector; e.Kind {
	case EventPress:
		c.queueTickButtonChange(e.getSource(), uint8(e.Button), true, e.Cursor)
	case EventRepeat:
		c.queueTickRepeat(e.Button)
	case EventCharacter:
		c.enqueueEvent(event{kind: eventChar, source: keyboardMouseSource, char: e.Character})
	case EventWheel:
		c.queueTickScroll(e.Wheel)
	}
}

// IsHeld reports whether b is down after the events taken so far. player selects the pad.
func (i *Interceptor) IsHeld(player int, b Button) bool {
	e := Event{Button: b, Player: player}
	return uint(player) < MaxPlayers && i.taken[e.getSource()].has(uint8(b))
}

// GetCursor returns the mouse's latest position in framebuffer pixels, and whether
// it is over the window.
func (i *Interceptor) GetCursor() (pixel geom.Vec2, isInside bool) {
	return i.collector.cursor, i.collector.flags&flagCursorOutside == 0
}

// maskAnalog zeroes the sticks and triggers of p that were not forwarded.
func (i *Interceptor) maskAnalog(p *Player, player int) {
	for index := range p.analog {
		bit := uint8(firstAnalog) + uint8(index)
		if !i.collector.reported[player].has(bit) && (i.IsCapturing || i.reported[player].has(bit)) {
			p.analog[index] = 0
		}
	}
}
