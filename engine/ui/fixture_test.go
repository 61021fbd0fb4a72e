package ui_test

import (
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A sizedWorld is the test game with other engine limits.
type sizedWorld struct {
	*testgame.World
	declaration engine.Declaration
}

func (w *sizedWorld) Declaration() *engine.Declaration { return &w.declaration }

// A fixture is a game of 640 by 360 with a user interface. Any frame that allocates fails its test.
type fixture struct {
	*enginetest.Play
	t *testing.T
}

// makeConfig uses a theme with no margin and a spacing of 10, for simple coordinates.
func makeConfig(build func(u *ui.Context)) engine.Config {
	w := &sizedWorld{World: testgame.NewWorld()}
	w.declaration = *w.World.Declaration()
	w.declaration.Limits.Quads = 8192
	layer := ui.New(func(_ *engine.Game, u *ui.Context) { build(u) }).WithTheme(func(_ *engine.Game, theme *ui.Theme) error {
		theme.Margin, theme.Spacing = 0, 10
		return nil
	})
	return engine.Config{World: w, UI: layer, Environment: []string{}}
}

func startGame(t *testing.T, build func(u *ui.Context), options ...func(*engine.Config)) fixture {
	t.Helper()
	config := makeConfig(build)
	for _, option := range options {
		option(&config)
	}
	f := fixture{enginetest.Start(t, config), t}
	f.Frames(1, nil)
	return f
}

// startMenu shows the widgets of body in a menu at the top left.
func startMenu(t *testing.T, body func(u *ui.Context)) fixture {
	t.Helper()
	return startGame(t, func(u *ui.Context) { u.Menu("menu", ui.TopStart, func() { body(u) }) })
}

func (f fixture) tapButtons(buttons ...input.Button) {
	f.t.Helper()
	f.Frames(len(buttons), func(frame int) { f.Devices.Tap(buttons[frame]) })
}

func (f fixture) tapWithModifier(modifier input.Button, buttons ...input.Button) {
	f.t.Helper()
	f.Devices.SetButton(modifier, true)
	f.tapButtons(buttons...)
	f.Devices.SetButton(modifier, false)
}

func (f fixture) typeText(s string) {
	f.t.Helper()
	f.Frames(1, func(int) {
		for _, r := range s {
			f.Devices.Type(r)
		}
	})
}

func (f fixture) clickAt(point geom.Vec2) {
	f.t.Helper()
	f.Devices.MoveCursor(point)
	f.tapButtons(input.MouseLeft)
}

func (f fixture) dragMouse(from, to geom.Vec2) {
	f.t.Helper()
	f.Frames(3, func(frame int) {
		f.Devices.MoveCursor([...]geom.Vec2{from, to, to}[frame])
		f.Devices.SetButton(input.MouseLeft, frame < 2)
	})
}

func (f fixture) getWidget(label string) enginetest.Widget {
	f.t.Helper()
	widget, isFound := f.FindWidget(label)
	if !isFound {
		f.t.Fatalf("no widget is labeled %q", label)
	}
	return widget
}

func (f fixture) hasWidget(label string) bool {
	_, isFound := f.FindWidget(label)
	return isFound
}

func (f fixture) assertFocus(label string) {
	f.t.Helper()
	if !f.getWidget(label).IsFocused {
		f.t.Fatalf("%q does not have the focus", label)
	}
}

func assertEqual[T comparable](t *testing.T, name string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s is %v, expected %v", name, actual, expected)
	}
}

func assertNear(t *testing.T, name string, actual, expected float32) {
	t.Helper()
	if !(math.Abs(float64(actual-expected)) < 0.02) {
		t.Errorf("%s is %v, expected %v", name, actual, expected)
	}
}
