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

func TestDirectionalFocus(t *testing.T) {
	for name, buttons := range map[string][4]input.Button{
		"arrows": {input.KeyLeft, input.KeyRight, input.KeyUp, input.KeyDown},
		"d-pad":  {input.PadLeft, input.PadRight, input.PadUp, input.PadDown},
		"stick":  {input.PadLeftStickLeft, input.PadLeftStickRight, input.PadLeftStickUp, input.PadLeftStickDown},
	} {
		t.Run(name, func(t *testing.T) {
			f := startMenu(t, func(u *ui.Context) {
				u.Grid(3, ui.Box{}, func() {
					for _, label := range [...]string{"1", "2", "3", "4", "5", "6", "7", "8", "9"} {
						u.Disabled(label == "5", func() { u.Button(label) })
					}
				})
			})
			left, right, up, down := buttons[0], buttons[1], buttons[2], buttons[3]
			for _, step := range []struct {
				button   input.Button
				expected string
			}{{left, "1"}, {right, "2"}, {right, "3"}, {down, "6"}, {left, "4"}, {down, "7"}, {down, "1"}, {up, "7"}, {right, "8"}, {up, "4"}} {
				f.tapButtons(step.button)
				f.assertFocus(step.expected)
			}
		})
	}
}

func TestAHeldDirectionRepeatsAndStopsAtTheEnd(t *testing.T) {
	f := startMenu(t, func(u *ui.Context) {
		for _, label := range [...]string{"a", "b", "c", "d"} {
			u.Button(label)
		}
	})
	f.Devices.SetPad(0, input.PadState{LeftStick: geom.V(0, 1)})
	f.Frames(20, nil)
	f.assertFocus("b")
	f.Frames(120, nil)
	f.assertFocus("d")
}

func TestFocusSurvivesChangesToTheMenu(t *testing.T) {
	hasExtra, counter := false, 0
	f := startMenu(t, func(u *ui.Context) {
		if hasExtra {
			u.Button("extra")
		}
		u.Button("a")
		u.Button("b")
		var label text.Buffer
		u.Button(label.Add("count ").Int(int64(counter)).Bytes())
	})
	f.tapButtons(input.KeyTab)
	hasExtra = true
	f.Frames(1, nil)
	f.assertFocus("b")
	f.tapButtons(input.KeyTab)
	f.Frames(9, func(int) { counter++ })
	f.assertFocus("count 9")
	f.tapWithModifier(input.KeyLeftShift, input.KeyTab)
	f.assertFocus("b")
}

func TestButtonsWithOneLabelAreDistinct(t *testing.T) {
	var counts [3]int
	f := startMenu(t, func(u *ui.Context) {
		for i := range counts {
			if u.Button("Buy") {
				counts[i]++
			}
		}
	})
	f.tapButtons(input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter, input.KeyEnter)
	assertEqual(t, "the activation counts", counts, [3]int{0, 1, 2})
}

func TestADialogIsModalAndRestoresTheFocus(t *testing.T) {
	isOpen, coveredCount := false, 0
	f := startMenu(t, func(u *ui.Context) {
		if u.Button("covered") {
			coveredCount++
		}
		isOpen = u.Button("open") || isOpen
		if isOpen {
			isConfirmed, isCanceled := u.Confirmation("question", "Sure?", "Yes")
			isOpen = !isConfirmed && !isCanceled
		}
	})
	for _, closeButtons := range [][]input.Button{{input.KeyEscape}, {input.PadB}, {input.KeyRight, input.KeyEnter}} {
		f.ActivateWidgets("open")
		f.assertFocus("Cancel")
		f.clickAt(f.getWidget("covered").CenterPixel)
		f.tapButtons(closeButtons...)
		f.assertFocus("open")
	}
	assertEqual(t, "the covered button's activation count", coveredCount, 0)
}

func TestAClickNeedsItsPressAndItsReleaseOnTheButton(t *testing.T) {
	count := 0
	f := startMenu(t, func(u *ui.Context) {
		var label text.Buffer
		if u.Button("a") {
			count++
		}
		u.Button(label.Add("b").Bytes())
	})
	a, b := f.getWidget("a").CenterPixel, f.getWidget("b").CenterPixel
	f.dragMouse(a, b)
	f.dragMouse(b, a)
	assertEqual(t, "the count after two drags", count, 0)
	f.dragMouse(a, a)
	assertEqual(t, "the count after a click", count, 1)
}

// An inputLog counts what the ticks received.
type inputLog struct{ fireCount, clickCount, characterCount, wheelCount, functionKeyCount, commandCount int }

func (l *inputLog) attach(c *engine.Config) {
	c.Update = func(g *engine.Game) error {
		for _, entry := range [...]struct {
			counter *int
			isSeen  bool
		}{
			{&l.fireCount, g.Input.Pressed(testgame.ActionFire)}, {&l.clickCount, g.Input.ButtonPressed(input.MouseLeft)},
			{&l.characterCount, len(g.Input.Typed()) > 0}, {&l.wheelCount, g.Input.Wheel().Y != 0},
			{&l.functionKeyCount, g.Input.ButtonPressed(input.KeyF5)}, {&l.commandCount, len(g.Input.Commands()) > 0},
		} {
			if entry.isSeen {
				*entry.counter++
			}
		}
		return nil
	}
}

func TestAMenuConsumesAllInputButFunctionKeys(t *testing.T) {
	var log inputLog
	isOpen := true
	f := startGame(t, func(u *ui.Context) {
		if isOpen {
			u.Dialog("pause", "", func() {
				if u.Button("Resume") {
					isOpen = false
					u.Send(input.Command{})
				}
			})
		}
	}, log.attach)
	sendInput := func() {
		f.clickAt(geom.V(5, 5))
		f.typeText("x")
		f.Devices.Scroll(geom.V(0, 1))
		f.tapButtons(input.KeyF5)
	}
	sendInput()
	f.Devices.SetButton(input.KeySpace, true) // It is both confirm and fire.
	f.Frames(10, func(int) { f.Devices.Repeat(input.KeySpace) })
	assertEqual(t, "the input with the menu open", log, inputLog{functionKeyCount: 1, commandCount: 1})
	assertEqual(t, "Held(fire) for the press that closed the menu", f.Input.Held(testgame.ActionFire), false)

	f.Devices.SetButton(input.KeySpace, false)
	sendInput()
	f.tapButtons(input.KeySpace)
	assertEqual(t, "the input with the menu closed", log, inputLog{1, 1, 1, 1, 2, 1})
}

func TestAHUDConsumesOnlyClicksOnItself(t *testing.T) {
	var log inputLog
	f := startGame(t, func(u *ui.Context) {
		u.Label("score")
		u.Anchor(ui.BottomEnd, func() {
			u.Panel(ui.Box{}, func() {
				u.Label("shop")
				if u.Button("Buy") {
					u.Send(input.Command{})
				}
			})
		})
	}, log.attach)
	f.ActivateWidgets("Buy")
	f.clickAt(f.getWidget("shop").CenterPixel)
	f.tapButtons(input.KeySpace)
	assertEqual(t, "the input", log, inputLog{fireCount: 1, commandCount: 1})
	f.clickAt(f.getWidget("score").CenterPixel)
	assertEqual(t, "the click count after a click on a bare label", log.clickCount, 1)
}

func TestPressedConsumesAnActionOnce(t *testing.T) {
	var log inputLog
	pressCount := 0
	f := startGame(t, func(u *ui.Context) {
		if u.Pressed(testgame.ActionFire) {
			pressCount++
		}
	}, log.attach)
	f.tapButtons(input.KeySpace, input.KeyJ, input.KeySpace)
	assertEqual(t, "the interface's and the ticks' press counts", [2]int{pressCount, log.fireCount}, [2]int{2, 0})
}

func TestACommandComesFromThePlayerWhosePadSentIt(t *testing.T) {
	f := startGame(t, func(u *ui.Context) {
		u.Dialog("ready", "", func() {
			if u.Button("Ready") {
				u.Send(input.Command{Kind: 7})
			}
		})
	}, func(c *engine.Config) { c.World.Declaration().Controls.Players = 2 })
	var pressed input.PadState
	pressed.Buttons[0] = true
	f.Devices.SetPad(0, input.PadState{})
	f.Devices.SetPad(1, pressed)
	f.Frames(1, nil)
	assertEqual(t, "the players' command counts", [2]int{len(f.Input.Player(0).Commands()), len(f.Input.Player(1).Commands())}, [2]int{0, 1})
}

func TestSliders(t *testing.T) {
	fraction, level := float32(0.5), uint8(250)
	f := startMenu(t, func(u *ui.Context) {
		u.Slider("fraction", &fraction, -1, 1, 0.25)
		u.Slider("level", &level, 0, 255, 10)
	})
	f.tapButtons(input.KeyRight, input.KeyDown, input.KeyRight, input.KeyRight)
	assertEqual(t, "the fraction's text", f.getWidget("fraction").Value, "0.75")
	assertEqual(t, "the level at its maximum", level, 255)
	f.tapButtons(input.KeyLeft)
	assertEqual(t, "the level one step below its maximum", level, 250)

	row := f.getWidget("fraction").Bounds
	f.clickAt(geom.V(row.X+12, row.Center().Y))
	assertEqual(t, "the fraction after a click on its label", fraction, 0.75)
	f.dragMouse(geom.V(row.Max().X-80, row.Center().Y), geom.V(-50, 300))
	assertEqual(t, "the fraction after a drag past the start", fraction, -1)
}

func TestTogglesChoicesAndTabs(t *testing.T) {
	isOn, choiceIndex, tabIndex := false, 0, 0
	f := startMenu(t, func(u *ui.Context) {
		u.Tabs(&tabIndex, "first", "second", "third")
		u.Toggle("toggle", &isOn)
		u.Choice("choice", &choiceIndex, "low", "middle", "high")
	})
	f.ActivateWidgets("toggle", "third", "choice")
	assertEqual(t, "the values", [3]string{f.getWidget("toggle").Value, f.getWidget("third").Value, f.getWidget("choice").Value}, [3]string{"on", "on", "middle"})
	f.tapButtons(input.KeyLeft, input.KeyLeft)
	assertEqual(t, "the choice after wrapping", choiceIndex, 2)
	row := f.getWidget("choice").Bounds
	f.clickAt(geom.V(row.Max().X-135, row.Center().Y))
	assertEqual(t, "the choice after a click on its first arrow", choiceIndex, 1)
	f.tapButtons(input.PadRightBumper)
	assertEqual(t, "the tab after a bumper", tabIndex, 0)
	f.tapWithModifier(input.KeyLeftControl, input.KeyTab)
	assertEqual(t, "the tab after Ctrl+Tab", tabIndex, 1)
}

func TestATooltipFollowsTheCursorOrTheFocusAndStaysOnTheScreen(t *testing.T) {
	f := startGame(t, func(u *ui.Context) {
		u.Menu("menu", ui.BottomEnd, func() {
			u.Label("label")
			u.Tooltip("about the label")
			u.Button("button")
			u.Tooltip("about the button")
		})
	})
	assertEqual(t, "the tooltip's presence at first", f.hasWidget("about the button"), false)
	f.Frames(40, nil)
	if bounds := f.getWidget("about the button").Bounds; bounds.Max().X > 640 || bounds.Max().Y > f.getWidget("button").Bounds.Y {
		t.Errorf("the tooltip is at %v; expected it above the button and on the screen", bounds)
	}
	f.Devices.MoveCursor(f.getWidget("label").CenterPixel)
	f.Frames(40, nil)
	assertEqual(t, "the tooltips' presence", [2]bool{f.hasWidget("about the label"), f.hasWidget("about the button")}, [2]bool{true, false})
}

func TestOnlyMarkupIsParsed(t *testing.T) {
	const label = "[color=#ff0000]red[/color]"
	f := startGame(t, func(u *ui.Context) {
		u.Label(label)
		u.Label(text.Markup(label))
	})
	if plain, markup := f.getWidget(label).Bounds, f.getWidget("red").Bounds; plain.W < 4*markup.W {
		t.Errorf("the string is %v wide and the markup %v; expected the string to show its tags", plain.W, markup.W)
	}
}

func TestARepeatBelongsToThePlayerWhoHoldsTheButton(t *testing.T) {
	value, lastPlayer := 0, -1
	f := startGame(t, func(u *ui.Context) {
		u.Dialog("handicap", "", func() {
			if u.Slider("Lives", &value, 0, 100, 1) {
				lastPlayer = u.GetPlayer()
			}
		})
	}, func(c *engine.Config) { c.World.Declaration().Controls.Players = 2 })
	var held input.PadState
	held.Buttons[input.PadRight-input.PadA] = true
	f.Devices.SetPad(0, input.PadState{})
	f.Devices.SetPad(1, held)
	f.tapButtons(input.KeyQ, input.KeyQ)
	f.Frames(40, nil)
	if value < 2 || lastPlayer != 1 {
		t.Errorf("the value is %d, last changed by player %d; expected at least 2, by player 1", value, lastPlayer)
	}
}
