package ui_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// declareBox declares a button of a fixed size, which label finds.
func declareBox(u *ui.Context, label string, box ui.Box) {
	u.CustomButton(label, box, func() { u.Label(label) })
}

func (f fixture) assertBounds(label string, expected geom.Rect) {
	f.t.Helper()
	if actual := f.getWidget(label).Bounds; actual.Min().Sub(expected.Min()).Len()+actual.Size().Sub(expected.Size()).Len() > 0.02 {
		f.t.Errorf("%q is at %v, expected %v", label, actual, expected)
	}
}

func TestAnchors(t *testing.T) {
	for anchor := range ui.Fill {
		f := startGame(t, func(u *ui.Context) {
			u.Anchor(anchor, func() { declareBox(u, "a", ui.Box{Width: 100, Height: 60}) })
		})
		f.assertBounds("a", geom.R(270*float32(anchor%3), 150*float32(anchor/3), 100, 60))
	}
}

func TestGrowDividesFreeSpaceByWeight(t *testing.T) {
	f := startGame(t, func(u *ui.Context) {
		u.Anchor(ui.Fill, func() {
			declareBox(u, "header", ui.Box{Height: 50})
			u.Row(ui.Box{Grow: 1, Padding: 10, Gap: 20}, func() {
				declareBox(u, "a", ui.Box{Width: 100})
				declareBox(u, "b", ui.Box{Width: 40, Grow: 1})
				declareBox(u, "c", ui.Box{Width: 40, Grow: 3, Height: 30})
			})
		})
	})
	f.assertBounds("header", geom.R(0, 0, 640, 50))
	f.assertBounds("a", geom.R(10, 70, 100, 280))
	f.assertBounds("b", geom.R(130, 70, 140, 280))
	f.assertBounds("c", geom.R(290, 70, 340, 30))
}

func TestAlignmentAndGrids(t *testing.T) {
	f := startGame(t, func(u *ui.Context) {
		u.Row(ui.Box{Width: 300, Height: 100, Align: ui.Center, Justify: ui.End, Gap: ui.NoGap}, func() {
			declareBox(u, "a", ui.Box{Width: 50, Height: 40})
			declareBox(u, "b", ui.Box{Width: 50, Height: 60})
		})
		u.Grid(2, ui.Box{}, func() {
			declareBox(u, "c", ui.Box{Width: 80, Height: 30})
			declareBox(u, "d", ui.Box{Height: 50})
			declareBox(u, "e", ui.Box{Height: 30})
		})
	})
	f.assertBounds("a", geom.R(200, 30, 50, 40))
	f.assertBounds("b", geom.R(250, 20, 50, 60))
	f.assertBounds("d", geom.R(90, 110, 80, 50))
	f.assertBounds("e", geom.R(0, 170, 80, 30))
}

func TestADialogFitsAnyScreenAndReachesEveryControl(t *testing.T) {
	message := strings.Repeat("A long message wraps. ", 8)
	labels := make([]string, 20)
	for i := range labels {
		labels[i] = fmt.Sprint("Button ", i)
	}
	for _, size := range [][2]int{{160, 90}, {200, 600}, {640, 360}, {3440, 1440}} {
		f := startGame(t, func(u *ui.Context) {
			u.Dialog("dialog", "Title", func() {
				u.Label(message)
				for _, label := range labels {
					u.Button(label)
				}
			})
		}, func(c *engine.Config) { c.Properties.Width, c.Properties.Height = size[0], size[1] })
		screen := geom.Span(geom.Vec2{}, f.Screen())
		if bounds := f.getWidget(message).Bounds; bounds.Max().X > screen.W || bounds.H < 3*ui.ComputeFontSize(f.Screen()) {
			t.Errorf("on a screen of %v the message is at %v; expected it to wrap", size, bounds)
		}
		for _, label := range labels {
			if widget := f.getWidget(label); !widget.IsFocused || !screen.Contains(widget.Bounds.Min()) || !screen.Contains(widget.Bounds.Max()) {
				t.Fatalf("on a screen of %v, %s is %+v; expected it focused and in view", size, label, widget)
			}
			f.tapButtons(input.KeyDown)
		}
	}
}

func TestSizesFollowTheTextTheFontAndTheTheme(t *testing.T) {
	label, theme := "iii", ui.NewTheme(12)
	f := startGame(t, func(u *ui.Context) {
		u.Theme = &theme
		u.Label(label)
	})
	monospace, err := text.NewFont(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	builtIn, err := text.NewBuiltInFont()
	if err != nil {
		t.Fatal(err)
	}
	for i, change := range []func(){
		func() { label = "lil il" },
		func() { theme.FontSize = 20 },
		func() { f.Text.SetFont(monospace) },
		func() { assertEqual(t, "the error of Replace", monospace.Replace(builtIn), nil) },
	} {
		change()
		f.Frames(1, nil)
		assertNear(t, fmt.Sprint("the width after change ", i), f.getWidget(label).Bounds.W, f.Text.Measure(label, text.Style{Size: theme.FontSize}).X)
	}
}

func TestAListDeclaresOnlyItsVisibleRows(t *testing.T) {
	const rowCount = 50_000_000
	declaredCount, activatedIndex := 0, -1
	f := startMenu(t, func(u *ui.Context) {
		declaredCount = 0
		u.List("list", ui.Box{Width: 200, Height: 100, Gap: ui.NoGap}, rowCount, 20, func(index int) {
			var label text.Buffer
			if declaredCount++; u.Button(label.Int(int64(index)).Bytes()) {
				activatedIndex = index
			}
		})
	})
	f.Frames(1, func(int) { // All within one frame.
		for range 30 {
			f.Devices.Tap(input.KeyDown)
		}
	})
	f.assertFocus("30")
	assertNear(t, "the focused row's Y", f.getWidget("30").Bounds.Y, 80)

	f.tapButtons(input.KeyEnd, input.KeyUp, input.KeyEnter)
	assertEqual(t, "the activated index", activatedIndex, rowCount-2)
	assertNear(t, "the last row's Y", f.getWidget("49999999").Bounds.Y, 80)
	if declaredCount > 8 {
		t.Errorf("%d rows are declared, expected the 5 visible ones and at most 3 more", declaredCount)
	}

	f.tapButtons(input.KeyHome)
	f.assertFocus("0")
	f.Devices.MoveCursor(geom.V(50, 50))
	f.Frames(5, func(int) { f.Devices.Scroll(geom.V(0, -1)) })
	f.clickAt(geom.V(50, 10))
	assertEqual(t, "the index under the cursor after scrolling 240 units", activatedIndex, 12)

	f.dragMouse(geom.V(198, 5), geom.V(300, 300))
	f.getWidget("49999999")
}

func TestAListSurvivesLosingItsRows(t *testing.T) {
	rowCount := 1000
	f := startMenu(t, func(u *ui.Context) {
		u.List("list", ui.Box{Height: 100}, rowCount, 0, func(index int) {
			var label text.Buffer
			u.Button(label.Int(int64(index)).Bytes())
		})
	})
	f.tapButtons(input.KeyEnd)
	rowCount = 2
	f.Frames(1, nil)
	assertNear(t, "the first row's Y", f.getWidget("0").Bounds.Y, 0)
	f.assertFocus("1")
}

func TestKeysScrollAnAreaWithNoControls(t *testing.T) {
	credits := strings.Repeat("line\n", 10)
	f := startMenu(t, func(u *ui.Context) {
		u.Scroll("credits", ui.Box{Height: 100}, func() { u.Label(credits) })
		u.Button("Back")
	})
	f.tapButtons(input.PadUp, input.PadDown, input.PadDown)
	assertNear(t, "the bottom of the text", f.getWidget(credits).Bounds.Max().Y, 100)
	f.tapButtons(input.PadDown)
	f.assertFocus("Back")
}

func TestAClippedControlIgnoresClicks(t *testing.T) {
	clickCount := 0
	f := startMenu(t, func(u *ui.Context) {
		u.Scroll("area", ui.Box{Height: 50}, func() {
			declareBox(u, "a", ui.Box{Width: 100, Height: 100})
			if u.Button("hidden") {
				clickCount++
			}
		})
	})
	f.clickAt(f.getWidget("hidden").CenterPixel)
	assertEqual(t, "the click count while it is clipped", clickCount, 0)
	f.clickAt(f.FocusWidget("hidden").CenterPixel)
	assertEqual(t, "the click count once it is in view", clickCount, 1)
}
