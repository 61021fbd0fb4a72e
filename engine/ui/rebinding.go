package ui

import (
	"math"
	"slices"
	"unicode"

	"github.com/akgl-go/akgl/engine/input"
)

// rebindingTimeoutSeconds cancels a rebinding. There is no cancel button, because
// any button can be bound, including Escape.
const rebindingTimeoutSeconds = 5

// A ControlRow is one row of [Context.RebindingScreen].
type ControlRow struct {
	Control input.Control
	// Label is used unless the string table has the key "control." plus the control's
	// name. If it is empty too, the label is made from the name.
	Label string
}

type rebindingState struct {
	passCount uint64 // when the screen was last declared
	// control is waiting for a button until deadline, if that is not zero.
	control  input.Control
	deadline float64
	// rejectedButton was not bound because conflictingControl has it.
	rejectedButton     input.Button
	conflictingControl input.Control
	hasFailed          bool
}

func (c *Context) isAwaitingBinding() bool {
	return c.rebinding.passCount == c.passCount && c.rebinding.deadline > 0
}

// RebindingScreen shows a dialog in which player rebinds the controls of rows, or all
// controls if there are no rows. It saves each change, refuses a button that another row
// has, and reports whether the player closed it.
func (c *Context) RebindingScreen(player int, rows ...ControlRow) (isClosed bool) {
	r, controls := &c.rebinding, c.services.Devices.Controls()
	if r.passCount+1 != c.passCount {
		*r = rebindingState{}
	}
	if r.passCount = c.passCount; c.time >= r.deadline {
		r.deadline = 0
	}
	rowCount := len(rows)
	if rowCount == 0 {
		rowCount = len(controls.All())
	}
	getRow := func(i int) ControlRow {
		if len(rows) > 0 {
			return rows[i]
		}
		return ControlRow{Control: controls.All()[i]}
	}
	if button := c.signal.button; button != input.NoButton {
		r.deadline = 0
		for i := range rowCount {
			if other := getRow(i).Control; other != r.control && slices.Contains(controls.Bound(player, other), button) {
				r.rejectedButton, r.conflictingControl = button, other
			}
		}
		if r.rejectedButton == input.NoButton {
			c.playSound(c.Theme.Sounds.Activate)
			r.hasFailed = c.reportError(controls.Rebind(player, r.control, button)) || c.reportError(c.services.SaveControls())
		}
	}
	return c.declareReadyScreen("\x00rebinding", c.translate("ui.controls", "Controls"), func() {
		for i := range rowCount {
			c.addControlRow(player, getRow(i))
		}
	}, func() {
		if r.hasFailed {
			c.addMessage(c.translate("ui.not_saved", "The settings could not be saved."))
		}
		if c.addButton(c.translate("ui.reset", "Reset to defaults")) {
			controls.Reset(player)
			r.rejectedButton, r.hasFailed = input.NoButton, c.reportError(c.services.SaveControls())
		}
	})
}

func (c *Context) addControlRow(player int, row ControlRow) {
	r, controls := &c.rebinding, c.services.Devices.Controls()
	label, detail := c.storeControlLabel(row), c.scratch.Reset()
	switch {
	case r.deadline > 0 && r.control == row.Control:
		detail.Add(c.getPlainText(c.translate("ui.press_button", "Press a key or a button")))
		detail.Add(" (").Int(int64(math.Ceil(r.deadline - c.time))).Add(")")
	case r.rejectedButton != input.NoButton && r.conflictingControl == row.Control:
		detail.Add(c.getPlainText(c.translate("ui.already_used", "Already used here"))).Add(": ").Add(c.services.GetButtonLabel(r.rejectedButton))
	default:
		for i, button := range controls.Bound(player, row.Control) {
			if i > 0 {
				detail.Add(", ")
			}
			detail.Add(c.services.GetButtonLabel(button))
		}
	}
	if c.addItem(label, c.storeText(detail.Bytes())) {
		r.control, r.deadline, r.rejectedButton = row.Control, c.time+rebindingTimeoutSeconds, input.NoButton
	}
}

// storeControlLabel makes "Move x -" from "move_x.negative" if row has no other label.
func (c *Context) storeControlLabel(row ControlRow) textSpan {
	name := c.services.Devices.Controls().Name(row.Control)
	if label := c.translate(viewAsString(c.scratch.Reset().Add("control.").Add(name).Bytes()), row.Label); label.length > 0 {
		return label
	}
	label := c.scratch.Reset()
	for offset, r := range name {
		switch {
		case name[offset:] == ".negative":
			return c.storeText(label.Add(" -").Bytes())
		case name[offset:] == ".positive":
			return c.storeText(label.Add(" +").Bytes())
		case r == '_':
			r = ' '
		case offset == 0:
			r = unicode.ToUpper(r)
		}
		label.Rune(r)
	}
	return c.storeText(label.Bytes())
}
