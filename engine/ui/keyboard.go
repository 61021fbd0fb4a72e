package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// defaultKeyboardRows is the on-screen keyboard. Spaces separate its rows.
const defaultKeyboardRows = "1234567890 qwertyuiop asdfghjkl- zxcvbnm,._"

// declareKeyboard declares the on-screen keyboard, which enters text with a pad.
func (c *Context) declareKeyboard() {
	e, isDone := &c.editor, false
	// The catalog escapes brackets, and may prefix a right-to-left mark.
	plainRows := strings.TrimPrefix(c.getPlainText(c.translate("ui.keyboard", defaultKeyboardRows)), "\u200f")
	rows := c.getText(c.storeString(plainRows, false))
	firstRow, _, _ := strings.Cut(rows, " ")
	isClosed := c.Dialog("\x00keyboard", "", func() {
		e.box = c.addFieldBox(e.value)
		c.Grid(utf8.RuneCountInString(firstRow), Box{}, func() {
			for _, r := range rows {
				if e.isUpperCase {
					r = unicode.ToUpper(r)
				}
				if r != ' ' && c.Button(c.scratch.Reset().Rune(r).Bytes()) {
					c.typeCharacter(r)
					e.isUpperCase = false
				}
			}
		})
		c.Grid(4, Box{}, func() {
			if c.addButton(c.translate("ui.shift", "Shift")) {
				e.isUpperCase = !e.isUpperCase
			}
			if c.addButton(c.translate("ui.space", "Space")) {
				c.insertText(" ")
			}
			if c.addButton(c.translate("ui.delete", "Delete")) {
				c.deleteText(false)
			}
			isDone = c.addButton(c.translate("ui.done", "Done"))
		})
	})
	if e.isSubmitted = e.isSubmitted || isDone; isClosed {
		c.stopEditing()
	}
}
