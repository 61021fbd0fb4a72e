package ui_test

import (
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

type fieldFixture struct {
	fixture
	value                    ui.TextValue
	changeCount, submitCount int
	isHidden, isClosed       bool
}

func startField(t *testing.T, initialText string) *fieldFixture {
	f := &fieldFixture{}
	f.value.SetText(initialText)
	f.fixture = startGame(t, func(u *ui.Context) {
		f.isClosed = u.Menu("menu", ui.TopStart, func() {
			if !f.isHidden {
				isChanged, isSubmitted := u.TextField("Name", &f.value)
				if isChanged {
					f.changeCount++
				}
				if isSubmitted {
					f.submitCount++
				}
			}
			u.Button("Next")
		}) || f.isClosed
	})
	return f
}

func (f *fieldFixture) assertText(expected string) {
	f.t.Helper()
	assertEqual(f.t, "the text", f.value.Text(), expected)
}

func TestTypingSelectingAndDeleting(t *testing.T) {
	f := startField(t, "old")
	f.ActivateWidgets("Name")
	f.typeText("one two e\u0301")
	f.assertText("one two e\u0301")
	f.tapButtons(input.KeyBackspace)
	f.assertText("one two ")
	f.tapWithModifier(input.KeyLeftControl, input.KeyBackspace)
	f.assertText("one ")
	f.tapButtons(input.KeyHome, input.KeyDelete)
	f.tapWithModifier(input.KeyLeftShift, input.KeyRight, input.KeyRight)
	f.typeText("was")
	f.assertText("was ")
	f.tapButtons(input.KeyEnter)
	f.typeText("ignored")
	f.assertText("was ")
	if f.submitCount != 1 || f.changeCount < 5 {
		t.Errorf("the field reported %d submissions and %d changes, expected 1 and at least 5", f.submitCount, f.changeCount)
	}
}

func TestTheClipboard(t *testing.T) {
	f := startField(t, "ab")
	f.ActivateWidgets("Name")
	f.tapWithModifier(input.KeyLeftControl, input.KeyX, input.KeyV, input.KeyV)
	f.assertText("abab")

	f.value.MaxBytes = 8
	f.TextInput.SetClipboard([]byte("\ufeffa\r\nb\x00\xffüüü"))
	f.Devices.SetKeyLabel(input.KeyQ, 'a') // As on a French keyboard.
	f.tapWithModifier(input.KeyLeftControl, input.KeyQ, input.KeyV)
	f.assertText("a büü")
}

func TestSelectingWithTheMouse(t *testing.T) {
	f := startField(t, "one two three")
	row := f.getWidget("Name").Bounds
	// locate returns the point after a prefix of the text.
	locate := func(prefix string) geom.Vec2 {
		return geom.V(row.Max().X-9-132+4.5+f.Text.Measure(prefix, text.Style{Size: 12}).X, row.Center().Y)
	}
	f.dragMouse(locate("one"), locate("one two"))
	f.typeText(",")
	f.assertText("one, three")
	f.Frames(60, nil)
	f.clickAt(locate("o"))
	f.clickAt(locate("o"))
	f.typeText("1")
	f.assertText("1, three")
}

func TestTheIMEIsOnOnlyWhileEditing(t *testing.T) {
	f := startField(t, "")
	for name, endEditing := range map[string]func(){
		"Escape":        func() { f.tapButtons(input.KeyEscape) },
		"Down":          func() { f.tapButtons(input.KeyDown) },
		"a click":       func() { f.clickAt(geom.V(600, 300)) },
		"disappearance": func() { f.isHidden = true; f.Frames(1, nil); f.isHidden = false; f.Frames(1, nil) },
	} {
		f.ActivateWidgets("Name")
		assertEqual(t, "TextInput.Active while editing", f.TextInput.Active(), true)
		endEditing()
		assertEqual(t, "TextInput.Active after "+name, f.TextInput.Active(), false)
	}
	assertEqual(t, "the menu's isClosed", f.isClosed, false)
}

func TestAPadTypesOnTheOnScreenKeyboard(t *testing.T) {
	f := startField(t, "")
	f.tapButtons(input.PadA, input.PadDown, input.PadA, input.PadRight, input.PadA, input.PadA, input.PadX)
	f.assertText("Qw")
	f.FocusWidget("Done")
	f.tapButtons(input.PadA)
	f.assertFocus("Name")
	if f.submitCount != 1 || f.changeCount != 4 || f.hasWidget("Done") {
		t.Errorf("the field reported %d submissions and %d changes; expected 1 and 4, and the keyboard closed", f.submitCount, f.changeCount)
	}
}

// holdKey sends what a window does for a key that is held until it repeats.
func (f fixture) holdKey(key input.Button, character rune) {
	f.t.Helper()
	f.Frames(2, func(frame int) {
		if f.Devices.SetButton(key, true); frame > 0 {
			f.Devices.Repeat(key)
		}
		f.Devices.Type(character)
	})
	f.Frames(1, func(int) { f.Devices.SetButton(key, false) })
}

func TestTheKeyThatOpensAFieldNeitherTypesNorSubmits(t *testing.T) {
	for key, character := range map[input.Button]rune{input.KeyT: 't', input.KeyEnter: '\r'} {
		var message ui.TextValue
		isOpen := false
		f := startGame(t, func(u *ui.Context) {
			if !isOpen {
				isOpen = u.Pressed(testgame.ActionFire)
				return
			}
			u.Menu("chat", ui.Bottom, func() {
				_, isSubmitted := u.TextField("Say", &message)
				isOpen = !isSubmitted
				u.FocusByDefault()
			})
		})
		if err := f.Devices.Controls().Rebind(0, testgame.ActionFire.Control(), key); err != nil {
			t.Fatal(err)
		}
		f.holdKey(key, character)
		f.holdKey(input.KeyO, 'o')
		assertEqual(t, "the text after "+key.String(), message.Text(), "oo")
	}
}

func TestSpaceStartsEditing(t *testing.T) {
	f := startField(t, "old")
	f.holdKey(input.KeySpace, ' ')
	f.assertText("old")
	assertEqual(t, "TextInput.Active", f.TextInput.Active(), true)
}

func TestTheKeyThatClosesAMenuTypesNothingInTheGame(t *testing.T) {
	isOpen, characterCount := true, 0
	f := startGame(t, func(u *ui.Context) {
		if isOpen {
			u.Menu("menu", ui.Middle, func() { isOpen = !u.Button("Close") })
		}
	}, func(c *engine.Config) {
		c.Update = func(g *engine.Game) error {
			characterCount += len(g.Input.Typed())
			return nil
		}
	})
	f.holdKey(input.KeySpace, ' ')
	assertEqual(t, "the character count after closing", characterCount, 0)
	f.holdKey(input.KeySpace, ' ')
	assertEqual(t, "the character count after another press", characterCount, 2)
}
