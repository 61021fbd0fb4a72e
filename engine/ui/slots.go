package ui

import (
	"slices"
	"unicode"

	"github.com/akgl-go/akgl/engine/save"
)

// A SlotResult is what the player did on a save or load screen.
type SlotResult struct {
	// IsChosen reports that the player chose the slot at Index of the screen's slot
	// names. The game then sends a command, and saves or loads in the tick that gets it.
	IsChosen bool
	Index    int
	// IsClosed reports that the player chose a slot or went back.
	IsClosed bool
}

// A listedSlot is a save's header as the screen shows it.
type listedSlot struct {
	name, description    string
	isLoadable, isBackup bool
}

type slotsState struct {
	passCount uint64 // when the screen was last declared
	isSaving  bool
	listed    []listedSlot
	hasFailed bool
	// overwriteIndex is the slot whose replacement awaits confirmation, if isConfirming.
	overwriteIndex int
	isConfirming   bool
}

// SaveScreen shows a dialog of the named save slots, with each save's label and time.
// It asks before it lets the player choose a slot that holds a save. Opening it reads
// the saves' headers, which counts as loading.
func (c *Context) SaveScreen(slotNames ...string) SlotResult {
	return c.declareSlotScreen(c.translate("ui.save", "Save game"), slotNames, true)
}

// LoadScreen is like [Context.SaveScreen], but only a slot that holds a save can be chosen.
func (c *Context) LoadScreen(slotNames ...string) SlotResult {
	return c.declareSlotScreen(c.translate("ui.load", "Load game"), slotNames, false)
}

func (c *Context) declareSlotScreen(title textSpan, slotNames []string, isSaving bool) (result SlotResult) {
	s := &c.slots
	if s.passCount+1 != c.passCount || s.passCount == 0 || s.isSaving != isSaving {
		*s = slotsState{isSaving: isSaving}
		s.hasFailed = c.reportError(c.services.Loading(c.loadSlotList))
	}
	s.passCount = c.passCount
	result.IsClosed = c.declareReadyScreen("\x00slots", title, func() {
		for index, name := range slotNames {
			if isActivated, isOccupied := c.addSlotRow(name); isActivated && isOccupied && isSaving {
				s.overwriteIndex, s.isConfirming = index, true
			} else if isActivated {
				result.Index, result.IsChosen = index, true
			}
		}
		if s.hasFailed {
			c.addMessage(c.translate("ui.saves_unreadable", "The saves could not be read."))
		}
	}, nil)
	if s.isConfirming {
		isConfirmed, isCanceled := c.declareConfirmation("\x00overwrite", c.translate("ui.overwrite_question", "Overwrite this save?"), c.translate("ui.overwrite", "Overwrite"))
		if s.isConfirming = !isConfirmed && !isCanceled; isConfirmed {
			result.Index, result.IsChosen = s.overwriteIndex, true
		}
	}
	result.IsClosed = result.IsClosed || result.IsChosen
	return result
}

func (c *Context) addSlotRow(name string) (isActivated, isOccupied bool) {
	s := &c.slots
	index := slices.IndexFunc(s.listed, func(slot listedSlot) bool { return slot.name == name })
	var detail textSpan
	switch {
	case index < 0:
		detail = c.translate("ui.empty", "Empty")
	case s.listed[index].isLoadable && s.listed[index].isBackup:
		notice := c.getPlainText(c.translate("ui.backup", "Recovered from a backup"))
		detail = c.storeText(c.scratch.Reset().Add(notice).Add("\n").Add(s.listed[index].description).Bytes())
	case s.listed[index].isLoadable:
		detail = c.storeText(s.listed[index].description)
	default:
		detail = c.translate("ui.unreadable", "Cannot be loaded")
	}
	c.scratch.Reset().Add("slot.")
	for _, r := range name {
		if r == ' ' {
			r = '_'
		}
		c.scratch.Rune(unicode.ToLower(r))
	}
	label := c.translate(viewAsString(c.scratch.Bytes()), name)
	c.Disabled(!s.isSaving && (index < 0 || !s.listed[index].isLoadable), func() { isActivated = c.addItem(label, detail) })
	// If the directory cannot be listed, any slot may hold a save.
	return isActivated, index >= 0 || s.hasFailed
}

func (c *Context) readSlots() error {
	slots, err := c.services.Saves.Slots()
	for _, slot := range slots {
		c.slots.listed = append(c.slots.listed, listedSlot{slot.Name, describeSave(slot.Header), slot.Err == nil, slot.RecoveryCause != nil})
	}
	return err
}

func describeSave(header save.Header) string {
	time := header.Time.Local().Format("2006-01-02 15:04")
	if header.Label == "" {
		return time
	}
	return header.Label + "\n" + time
}

// Confirmation shows a dialog that asks a question, with a Cancel button that has the
// focus and a button labeled action. name identifies it as for [Context.Menu].
func (c *Context) Confirmation[Q, A Text](name string, question Q, action A) (isConfirmed, isCanceled bool) {
	return c.declareConfirmation(name, c.storeText(question), c.storeText(action))
}

func (c *Context) declareConfirmation(name string, question, action textSpan) (isConfirmed, isCanceled bool) {
	isClosed := c.declareDialog(name, textSpan{}, 1.3*c.Theme.DialogWidth, func() {
		_, n := c.addText(question, 0)
		n.align, n.padding[axisY] = Center, 2*c.Theme.Spacing
	}, func() {
		c.Grid(2, Box{}, func() {
			isCanceled = c.addButton(c.translate("ui.cancel", "Cancel"))
			c.FocusByDefault()
			isConfirmed = c.addButton(action)
		})
	})
	return isConfirmed, isCanceled || isClosed
}
