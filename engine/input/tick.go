package input

import "github.com/akgl-go/akgl/narrowphase/geom"

// Tick overwrites s with the next tick's input. Call it once per tick, paused
// or not, or events accumulate.
//
// A button changes at most once per tick, and its later events stay
// queued. So a tap shorter than a tick is pressed and held in one tick and
// released in the next, and two taps are two presses.
func (c *Collector) Tick(s *State) {
	*s = State{flags: c.flags, wheel: c.wheel}
	c.wheel, c.flags = geom.Vec2{}, c.flags&^flagCloseRequested
	before := c.applied
	s.cursor = c.drainQueue(s)
	s.cursorWorld = s.cursor
	if c.locate != nil {
		screen, world := c.locate(s.cursor)
		s.cursor, s.cursorWorld = makeFinite(screen), makeFinite(world)
	}
	s.keyboardMouse = computeEdges(&before[keyboardMouseSource], &c.applied[keyboardMouseSource])
	c.drainCommands(s)
	pointer := s.getPointer()
	for player := range c.controls.players {
		p := &s.players[player]
		p.pointer = pointer
		p.buttonEdges = computeEdges(&before[player], &c.applied[player])
		if pad := c.playerPads[player]; pad != nil {
			p.flags, p.analog = flagHasPad, pad.analog
			if c.interceptor != nil {
				c.interceptor.maskAnalog(p, player)
			}
		}
		c.resolveActions(s, player)
		c.resolveAxes(s, player)
	}
}

// RequestClose sets [State.CloseRequested] in the next tick only.
func (c *Collector) RequestClose() { c.flags |= flagCloseRequested }

func computeEdges(before, after *buttonSet) buttonEdges {
	e := buttonEdges{held: *after}
	for i := range after {
		e.pressed[i], e.released[i] = after[i]&^before[i], before[i]&^after[i]
	}
	return e
}

// isEditingKey reports whether e is a key whose order among typed characters matters.
func (e *event) isEditingKey() bool {
	b := Button(e.bit)
	return e.source == keyboardMouseSource && e.kind != eventUp &&
		(b == KeyBackspace || b == KeyDelete || b == KeyEnter || b == KeyNumpadEnter)
}

func (e *event) isMouseButton() bool {
	return e.source == keyboardMouseSource && Button(e.bit) >= MouseLeft && Button(e.bit) <= Mouse8
}

// drainQueue applies the events that belong in this tick and leaves the others queued. It
// returns the tick's cursor, in pixels.
func (c *Collector) drainQueue(s *State) geom.Vec2 {
	var (
		touched                       [keyboardMouseSource + 1]buttonSet
		edited, textDeferred, clicked bool
	)
	cursor, remaining := c.cursor, c.queue[:0]
	for _, e := range c.queue {
		if e.kind == eventChar {
			if textDeferred = textDeferred || edited || s.typedCount == maxTypedRunes; textDeferred {
				remaining = append(remaining, e)
			} else {
				s.typed[s.typedCount] = e.char
				s.typedCount++
			}
			continue
		}
		deferred := touched[e.source].has(e.bit) || e.isEditingKey() && textDeferred
		if deferred || e.kind != eventRepeat {
			touched[e.source].set(e.bit, true)
		}
		edited = edited || e.isEditingKey()
		switch {
		case deferred:
			remaining = append(remaining, e)
		case e.kind == eventRepeat:
			s.repeated.set(e.bit, true)
		default:
			c.applied[e.source].set(e.bit, e.kind == eventDown)
			if e.isMouseButton() && !clicked {
				cursor, clicked = e.cursor, e.kind == eventDown
			}
		}
	}
	c.queue = remaining
	c.limit.SetUsed(len(remaining))
	// A button with no queued event takes its last reported state, even if a
	// full queue dropped that event.
	for source := range touched {
		for i, touchedMask := range touched[source] {
			c.applied[source][i] = c.applied[source][i]&touchedMask | c.reported[source][i]&^touchedMask
		}
	}
	return cursor
}

// resolveActions replaces the scripted actions in a player's edges with the
// union of those and the bound buttons.
func (c *Collector) resolveActions(s *State, player int) {
	p := &s.players[player]
	for a := range uint8(c.controls.actions) {
		newlyPressed := p.pressed.has(a)
		stillHeld := p.held.has(a) && !newlyPressed
		for _, b := range c.controls.bound[player][a].getButtons() {
			e := &s.keyboardMouse
			if b.IsPad() {
				e = &p.buttonEdges
			}
			pressed := e.pressed.has(uint8(b))
			newlyPressed = newlyPressed || pressed
			stillHeld = stillHeld || e.held.has(uint8(b)) && !pressed
		}
		wasHeld := c.actions[player].has(a)
		continues := wasHeld && stillHeld
		p.held.set(a, continues || newlyPressed)
		p.pressed.set(a, newlyPressed && !continues)
		p.released.set(a, wasHeld && !continues)
	}
	c.actions[player] = p.held
}

func (c *Collector) resolveAxes(s *State, player int) {
	p := &s.players[player]
	// A stick direction held with no travel was scripted, or deflected and
	// released within the tick.
	for i, value := range p.analog {
		if value == 0 && p.PadHeld(firstAnalog+Button(i)) {
			p.analog[i] = 1
		}
	}
	getControlValue := func(control Control) (maxValue float32) {
		for _, b := range c.controls.bound[player][control].getButtons() {
			if s.keyboardMouse.held.has(uint8(b)) {
				return 1
			}
			maxValue = max(maxValue, p.PadValue(b))
		}
		return maxValue
	}
	for x := range Axis(c.controls.axes) {
		p.axes[x] = clamp(getControlValue(x.Positive())-getControlValue(x.Negative())+c.scriptedAxes[player][x], -1, 1)
	}
}
