package ui_test

import (
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/ui"
)

// addStrings gives the game a string table in English, German and Hebrew.
func addStrings(c *engine.Config) {
	table := &locale.Table{
		Languages: []locale.Language{{Tag: "en", Name: "English"}, {Tag: "de", Name: "Deutsch"}, {Tag: "he", Name: "עברית", RightToLeft: true}},
		Keys:      []string{"button.space", "ui.keyboard", "ui.options"},
		Sources:   [][]string{{"Space", "abc", "Options"}, {"Leertaste", "", ""}, {"", "a[b cde", "אפשרויות (2)"}},
	}
	declaration := c.World.Declaration()
	declaration.NewCatalog = table.NewCatalog
}

func (f fixture) setLanguage(tag string) {
	f.t.Helper()
	if err := f.SetLanguage(tag); err != nil {
		f.t.Fatal(err)
	}
	f.Frames(1, nil)
}

func TestButtonNamesAreTranslated(t *testing.T) {
	f := startGame(t, func(u *ui.Context) { u.RebindingScreen(0) }, addStrings)
	f.setLanguage("de")
	assertEqual(t, "the row's binding", f.getWidget("Fire").Value, "Leertaste")
	assertEqual(t, "the action tag", f.Text.GetPlainText("[action=fire]"), "\u2066[Leertaste]\u2069")
	assertEqual(t, "a label with no translation", f.GetButtonLabel(input.KeyLeft), "Left")
}

func TestActionTagsFollowTheDeviceThatOperatesAMenu(t *testing.T) {
	f := startMenu(t, func(u *ui.Context) { u.Button("Play") })
	if err := f.Devices.Controls().Bind(0, testgame.ActionFire.Control(), input.KeySpace, input.PadY); err != nil {
		t.Fatal(err)
	}
	for pressed, expected := range map[input.Button]input.Button{input.PadDown: input.PadY, input.KeyDown: input.KeySpace} {
		f.tapButtons(pressed)
		assertEqual(t, "the action tag", f.Text.GetPlainText("[action=fire]"), "\u2066["+f.GetButtonLabel(expected)+"]\u2069")
	}
}

func TestANewLanguageIsShapedBeforeTheMenusMeasureIt(t *testing.T) {
	f := startGame(t, func(u *ui.Context) { u.Label(locale.Key(2)) }, addStrings)
	f.setLanguage("he")
	assertEqual(t, "ShapingCount", f.Text.GetShapingCount(), 0)
}

func TestTheOnScreenKeyboardHasOneKeyForEachCharacter(t *testing.T) {
	var value ui.TextValue
	f := startGame(t, func(u *ui.Context) { u.Menu("menu", ui.Middle, func() { u.TextField("Name", &value) }) }, addStrings)
	f.setLanguage("he")
	f.tapButtons(input.PadA, input.PadA, input.PadLeft, input.PadA, input.PadLeft, input.PadA)
	assertEqual(t, "the text", value.Text(), "A[b")
}
