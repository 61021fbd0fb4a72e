package ui

import (
	"unicode/utf8"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const doubleClickSeconds = 0.4

// An editor is the state of the text field that receives typing.
type editor struct {
	id        widgetID
	value     *TextValue // nil if no field is being edited
	box       nodeIndex  // where the text is drawn
	passCount uint64     // when the field was last declared
	// isChanged and isSubmitted are pending until the field is next declared.
	isChanged, isSubmitted bool

	hasKeyboard, isUpperCase bool // the on-screen keyboard
	isTextEntryActive        bool

	editTime, clickTime float64
	clickCount          int
	clipboard           [MaxTextBytes]byte
}

// TextField shows one line of editable text. Editing starts with a click, Enter, Space, Tab or
// the pad's A button, which opens an on-screen keyboard. isSubmitted reports that the
// player ended it with Enter or with that keyboard's Done key.
func (c *Context) TextField[T Text](label T, value *TextValue) (isChanged, isSubmitted bool) {
	return c.addTextField(c.storeText(label), value)
}

func (c *Context) addTextField(label textSpan, value *TextValue) (isChanged, isSubmitted bool) {
	c.declareLabeledRow(label, roleField, func(row *node, _ signalKind) {
		row.padding[axisY] /= 2
		row.part, row.valueText = c.addFieldBox(value), c.storeString(value.Text(), false)
		if e := &c.editor; e.value == value && row.flags&flagDisabled == 0 && row.id != 0 {
			e.id, e.box, e.passCount = row.id, row.part, c.passCount
			isChanged, isSubmitted, e.isChanged = e.isChanged, e.isSubmitted, false
			if isSubmitted {
				c.stopEditing()
			}
		}
	})
	return isChanged, isSubmitted
}

func (c *Context) addFieldBox(value *TextValue) nodeIndex {
	t := c.Theme
	index, n := c.addLeaf(kindField, geom.V(t.ControlWidth, c.measureLineHeight()+t.ControlPadding.Y), 4*t.FontSize)
	n.field, n.padding[axisX] = value, t.ControlPadding.X/2
	return index
}

func (c *Context) startEditing(index nodeIndex) {
	n, e := &c.nodes[index], &c.editor
	if value := c.nodes[n.part].field; value != nil {
		c.stopEditing()
		e.id, e.value, e.box, e.passCount, e.editTime = n.id, value, n.part, c.passCount, c.time
		e.hasKeyboard, e.isUpperCase, c.repeat, c.isStale = c.device == Gamepad, value.length == 0, repeatState{}, true
		if value.selectAll(); e.hasKeyboard {
			value.moveCaret(value.length, false)
		}
	}
}

func (c *Context) stopEditing() {
	e := &c.editor
	c.isStale = c.isStale || e.hasKeyboard
	e.id, e.value, e.box, e.hasKeyboard, e.isChanged, e.isSubmitted = 0, nil, noNode, false, false, false
}

// finishEditorPass ends the editing of a field that has disappeared, and declares the on-screen keyboard.
func (c *Context) finishEditorPass() {
	if e := &c.editor; e.value != nil && (e.passCount != c.passCount || c.nodes[e.box].menu != c.activeMenu) {
		c.stopEditing()
	} else if e.hasKeyboard {
		c.declareKeyboard()
	}
}

// updateTextEntry positions the IME at the caret, or disables it.
func (c *Context) updateTextEntry() {
	e := &c.editor
	if e.value != nil && e.box != noNode {
		c.services.TextInput.Start(c.layOutField(&c.nodes[e.box]).caret)
	} else if e.isTextEntryActive {
		c.services.TextInput.Stop()
	}
	e.isTextEntryActive = e.value != nil
}

// A fieldLayout is the position of a field's text, in screen units.
type fieldLayout struct {
	style  text.Style
	origin geom.Vec2
	caret  geom.Rect
}

func (c *Context) isRightToLeftField(v *TextValue) bool {
	return text.IsRightToLeft(v.Text()) || v.length == 0 && c.isRightToLeft
}

// layOutField scrolls the text of box just enough to show the caret.
func (c *Context) layOutField(box *node) (l fieldLayout) {
	v, renderer, style := box.field, c.services.Text, box.theme.getBodyStyle()
	size, width := renderer.Measure(v.Text(), style), box.bounds.W-2*box.padding[axisX]
	overflow := size.X - width
	l.style, l.caret = style, renderer.GetCaret(v.Text(), v.caret, style)
	switch {
	case overflow > 0 && v == c.editor.value:
		v.scrollX = min(max(v.scrollX, l.caret.X-width, 0), l.caret.X, overflow)
	case overflow > 0 && c.isRightToLeftField(v), overflow <= 0 && c.isRightToLeft:
		v.scrollX = overflow
	default:
		v.scrollX = 0
	}
	l.origin = geom.V(box.bounds.X+box.padding[axisX]-v.scrollX, box.bounds.Center().Y-size.Y/2)
	l.caret.X, l.caret.Y = l.caret.X+l.origin.X, l.caret.Y+l.origin.Y
	return l
}

func (c *Context) findOffsetAtCursor(box *node) int {
	l := c.layOutField(box)
	return c.services.Text.HitTest(box.field.Text(), c.getCursor().Sub(l.origin), l.style)
}

// clickField positions the caret. A double click selects a word, and a triple click all the text.
func (c *Context) clickField(index nodeIndex) {
	e, box := &c.editor, &c.nodes[c.nodes[index].part]
	if box.field == nil {
		return
	}
	v, offset, wasEditing := box.field, c.findOffsetAtCursor(box), e.value == box.field
	if e.clickCount++; !wasEditing || c.time-e.clickTime > doubleClickSeconds {
		e.clickCount = 1
	}
	if !wasEditing {
		c.startEditing(index)
	}
	switch e.clickTime, e.editTime = c.time, c.time; e.clickCount {
	case 1:
		v.moveCaret(offset, wasEditing && c.isShiftHeld())
	case 2:
		v.selectWord(offset)
	default:
		v.selectAll()
	}
}

func (c *Context) dragSelection(box *node) {
	if box.field != nil && c.editor.clickCount == 1 {
		box.field.moveCaret(c.findOffsetAtCursor(box), true)
	}
}

// insertText replaces the selection of the field that is being edited.
func (c *Context) insertText(s string) {
	e := &c.editor
	e.isChanged = e.value.replaceSelection(s) || e.isChanged
	e.editTime, c.isStale = c.time, true
}

func (c *Context) typeCharacter(r rune) (isConsumed bool) {
	if c.editor.value == nil {
		return false
	}
	var encoded [utf8.UTFMax]byte
	c.insertText(viewAsString(utf8.AppendRune(encoded[:0], r)))
	return true
}

// findBoundary returns the grapheme or word boundary after or before the caret.
func (c *Context) findBoundary(isForward bool) int {
	v, renderer := c.editor.value, c.services.Text
	// Alt is the modifier for words on macOS.
	switch byWord := c.isShortcutHeld() || c.isEitherKeyHeld(input.KeyLeftAlt, input.KeyRightAlt); {
	case byWord && isForward:
		return renderer.FindNextWord(v.Text(), v.caret)
	case byWord:
		return renderer.FindPreviousWord(v.Text(), v.caret)
	case isForward:
		return renderer.FindNextGrapheme(v.Text(), v.caret)
	}
	return renderer.FindPreviousGrapheme(v.Text(), v.caret)
}

func (c *Context) deleteText(isForward bool) {
	if v := c.editor.value; v.caret == v.anchor {
		v.caret = c.findBoundary(isForward)
	}
	c.insertText("")
}

// handleEditingKey applies a pressed or repeated key to the field that is being edited.
func (c *Context) handleEditingKey(b input.Button) (isConsumed bool) {
	e, v := &c.editor, c.editor.value
	if v != nil && e.hasKeyboard && b == input.PadX {
		c.deleteText(false)
		return true
	}
	if v == nil || !b.IsKey() || isFunctionKey(b) {
		return false
	}
	switch e.editTime = c.time; b {
	case input.KeyUp, input.KeyDown, input.KeyTab, input.KeyPageUp, input.KeyPageDown:
		return c.activeMenu == noNode // In a menu these move the focus.
	case input.KeyEscape:
		c.stopEditing()
	case input.KeyEnter, input.KeyNumpadEnter:
		e.isSubmitted, c.isStale = true, true
		c.playSound(c.nodes[e.box].theme.Sounds.Activate)
	case input.KeyBackspace, input.KeyDelete:
		c.deleteText(b == input.KeyDelete)
	case input.KeyHome:
		v.moveCaret(0, c.isShiftHeld())
	case input.KeyEnd:
		v.moveCaret(v.length, c.isShiftHeld())
	case input.KeyLeft, input.KeyRight:
		c.stepCaret((b == input.KeyRight) != c.isRightToLeftField(v))
	default:
		if c.isShortcutHeld() {
			c.applyShortcut(b)
		}
	}
	return true
}

func (c *Context) stepCaret(isForward bool) {
	v := c.editor.value
	switch start, end := v.getSelection(); {
	case start == end || c.isShiftHeld():
		v.moveCaret(c.findBoundary(isForward), c.isShiftHeld())
	case isForward:
		v.moveCaret(end, false)
	default:
		v.moveCaret(start, false)
	}
}

// applyShortcut goes by the key's letter in a Latin layout, and by its position in any other.
func (c *Context) applyShortcut(key input.Button) {
	if label := c.services.Devices.Controls().Label(key); len(label) == 1 {
		if key = input.NoButton; label[0] >= 'A' && label[0] <= 'Z' {
			key = input.KeyA + input.Button(label[0]-'A')
		}
	}
	v := c.editor.value
	switch start, end := v.getSelection(); {
	case key == input.KeyA:
		v.selectAll()
	case key == input.KeyV:
		if pasted := c.services.TextInput.AppendClipboard(c.editor.clipboard[:0]); len(pasted) > 0 {
			c.insertText(viewAsString(pasted))
		}
	case (key == input.KeyC || key == input.KeyX) && start < end:
		if c.services.TextInput.SetClipboard(v.storage[start:end]); key == input.KeyX {
			c.insertText("")
		}
	}
}
