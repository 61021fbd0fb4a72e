package main

import (
	"image"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A page is a screen that is open over the title menu or the pause menu.
type page int

const (
	pageNone page = iota
	pageSave
	pageLoad
	pageControls
	pageOptions
)

var pageLabels = [...]string{pageSave: "Save game", pageLoad: "Load game", pageControls: "Controls", pageOptions: "Options"}

var controlRows = []ui.ControlRow{
	{Control: AxisRun.Negative(), Label: "Left"},
	{Control: AxisRun.Positive(), Label: "Right"},
	{Control: ActionDown.Control()},
	{Control: ActionJump.Control()},
	{Control: ActionPause.Control()},
}

var panelCenter = image.Rect(5, 5, 11, 11)

func loadTheme(g *engine.Game, t *ui.Theme) error {
	t.TitleSize, t.TextShadow = largeFontSize, text.Shadow{Offset: geom.V(1, 1), Color: ink}
	t.TextColor, t.TitleColor, t.MutedColor, t.ValueColor, t.AccentColor = cream, gold, mist, teal, teal
	t.Spacing, t.ControlPadding, t.PanelPadding, t.BackdropColor = 1, geom.V(8, 2), geom.V(6, 6), ink.Fade(0.5)
	t.Panel = ui.Skin{Image: g.Image(AssetSpritesPanelPng), Center: panelCenter}
	t.Button = ui.ControlSkins{Highlighted: ui.Skin{Color: plum}, Pressed: ui.Skin{Color: plum}}
	t.Row, t.FocusRing = t.Button, ui.Skin{}
	t.Track, t.Fill, t.Knob = ui.Skin{Color: mist.Fade(0.3)}, ui.Skin{Color: teal}, ui.Skin{Color: cream}
	return g.Load(func(l *engine.Loader) error {
		t.Sounds = ui.Sounds{Move: l.Sound(AssetSoundsMoveFlac), Activate: l.Sound(AssetSoundsChooseFlac), Back: l.Sound(AssetSoundsMoveFlac)}
		return nil
	})
}

// declareMenus runs in frames. It changes the world only by commands, which update applies.
func (f *foxfire) declareMenus(g *engine.Game, u *ui.Context) {
	f.onPad = u.GetDevice() == ui.Gamepad
	switch {
	case f.page != pageNone:
		if isClosed := f.declarePage(u); isClosed {
			f.page = pageNone
		}
	case g.Paused:
		if u.Dialog("pause", "Paused", func() {
			declareCommandButton(u, "Resume", commandResume)
			f.declarePageButtons(u, pageSave)
			declareCommandButton(u, "Title screen", commandTitle)
		}) || u.Pressed(ActionPause) {
			u.Send(input.Command{Kind: commandResume})
		}
	case g.Level.Name == AssetLevelsTitleTmx:
		u.Menu("title", ui.Fill, func() {
			u.Column(ui.Box{Height: 172, Align: ui.Center, Justify: ui.End}, func() {
				u.Panel(ui.Box{Width: 96}, func() {
					declareCommandButton(u, "New game", commandNewGame)
					f.declarePageButtons(u, pageLoad)
					if u.Button("Quit") {
						g.Quit()
					}
				})
			})
		})
	case g.Level.Name == AssetLevelsEndingTmx:
		u.Menu("ending", ui.MiddleStart, func() { u.Panel(ui.Box{Padding: 10, Gap: 8}, func() { f.declareEnding(g, u) }) })
	}
	if f.toast.seconds > 0 {
		u.Anchor(ui.Top, func() { u.Panel(ui.Box{}, func() { u.Label(f.toast.message.Bytes()) }) })
	}
}

func declareCommandButton(u *ui.Context, label string, kind uint32) {
	if u.Button(label) {
		u.Send(input.Command{Kind: kind})
	}
}

func (f *foxfire) declarePageButtons(u *ui.Context, first page) {
	for p := first; p <= pageOptions; p++ {
		if u.Button(pageLabels[p]) {
			f.page = p
		}
	}
}

func (f *foxfire) declarePage(u *ui.Context) (isClosed bool) {
	var result ui.SlotResult
	var kind uint32
	switch f.page {
	case pageControls:
		return u.RebindingScreen(0, controlRows...)
	case pageOptions:
		return u.OptionsScreen(nil)
	case pageSave:
		result, kind = u.SaveScreen(slotNames[:len(slotNames)-1]...), commandSave
	case pageLoad:
		result, kind = u.LoadScreen(slotNames[:]...), commandLoad
	}
	if result.IsChosen {
		u.Send(input.Command{Kind: kind, Value: int32(result.Index)})
	}
	return result.IsClosed
}

func (f *foxfire) declareEnding(g *engine.Game, u *ui.Context) {
	j := f.journey()
	f.line.Reset().Add("Every traveler finds the way home.\n\nGems  ").Int(int64(j.Gems)).Add(" of ").Int(int64(j.GemsOffered))
	f.line.Add("\nTumbles  ").Int(int64(j.Tumbles)).Add("\nTime  ").Time(f.playTime(g), 1)
	u.Title("The beacons burn!")
	u.Column(ui.Box{Align: ui.Center}, func() { u.Label(f.line.Bytes()) })
	declareCommandButton(u, "Title screen", commandTitle)
}
