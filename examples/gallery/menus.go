package main

import (
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const listRowCount = 1_000_000

// A dialog is what is open over the tabs.
type dialog int

const (
	dialogNone dialog = iota
	dialogSpend
	dialogOptions
	dialogRebinding
	dialogSave
	dialogLoad
)

type menuState struct {
	dialog                              dialog
	tabIndex, difficultyIndex, gemIndex int
	name                                ui.TextValue
	hasSubtitles                        bool
	sensitivity                         float32
}

func (s *gallery) declareMenus(g *engine.Game, u *ui.Context) {
	u.Menu("gallery", ui.Middle, func() {
		u.Panel(ui.Box{Width: 470, Height: 330}, func() {
			u.Row(ui.Box{Align: ui.Center}, func() {
				u.Title(StringTitle)
				u.Spacer()
				u.Caption(StringCoins.With(int(s.getHero().Coins)))
			})
			u.Tabs(&s.tabIndex, StringTabControls, StringTabLayout, StringTabList, StringTabScreens)
			u.Scroll("page", ui.Box{Grow: 1}, func() {
				switch s.tabIndex {
				case 0:
					s.declareControls(g, u)
				case 1:
					s.declareLayout(u)
				case 2:
					s.declareList(g, u)
				case 3:
					s.declareScreenButtons(g, u)
				}
			})
		})
	})
	if isClosed := s.declareDialog(u); isClosed {
		s.dialog = dialogNone
	}
}

func (s *gallery) declareControls(g *engine.Game, u *ui.Context) {
	u.LanguageOption()
	if isChanged, _ := u.TextField(StringName, &s.name); isChanged {
		command := input.Command{Kind: commandRename}
		command.SetText(s.name.Text())
		u.Send(command)
	}
	u.Toggle(StringSubtitles, &s.hasSubtitles)
	u.Tooltip(StringSubtitlesTooltip)
	u.Slider(StringSensitivity, &s.sensitivity, 0.1, 2, 0.1)
	u.Choice(StringDifficulty, &s.difficultyIndex, StringEasy, StringNormal, StringHard)
	u.Row(ui.Box{Padding: u.Theme.ControlPadding.X}, func() {
		u.Label(StringDownload)
		u.Spacer()
		u.ProgressBar(float32(math.Mod(g.Time()/10+0.4, 1)))
	})
	u.Spacer()
	u.Grid(3, ui.Box{}, func() {
		if u.Button(StringEarn) {
			u.Send(input.Command{Kind: commandAddCoins, Value: 50})
		}
		if u.Button(StringSpend) {
			s.dialog = dialogSpend
		}
		u.Disabled(true, func() { u.Button(StringLocked) })
	})
}

func (s *gallery) declareLayout(u *ui.Context) {
	u.Row(ui.Box{Gap: 12, Padding: 6}, func() {
		u.Column(ui.Box{Grow: 1}, func() {
			u.Grid(4, ui.Box{}, func() {
				for i, gem := range s.gems {
					if u.CustomButton("gem", ui.Box{Align: ui.Center, Padding: 10}, func() { u.Image(gem, geom.V(36, 36)) }) {
						s.gemIndex = i
					}
					u.Tooltip(StringGem.With(i + 1))
				}
			})
		})
		u.Separator()
		u.Column(ui.Box{Width: 170}, func() {
			u.Row(ui.Box{}, func() {
				u.Image(s.gems[s.gemIndex%len(s.gems)], geom.V(28, 28))
				u.Title(StringGem.With(s.gemIndex + 1))
			})
			u.Label(StringStory)
		})
	})
}

func (s *gallery) declareList(g *engine.Game, u *ui.Context) {
	u.Row(ui.Box{Padding: 4, Justify: ui.Center}, func() { u.Caption(StringListCaption.With(listRowCount)) })
	u.List("gems", ui.Box{Height: 200, Grow: 1, Gap: ui.NoGap}, listRowCount, 0, func(i int) {
		u.Image(s.gems[i%len(s.gems)], geom.V(18, 18))
		if u.Item(StringGem.With(i+1), g.Strings.FormatInt(i*37%990+10)) {
			s.gemIndex, s.tabIndex = i, 1
		}
		u.Grow(1)
	})
}

func (s *gallery) declareScreenButtons(g *engine.Game, u *ui.Context) {
	u.Column(ui.Box{Grow: 1, Align: ui.Center, Justify: ui.Center, Gap: 12}, func() {
		if name := s.getHero().Name.Bytes(); len(name) > 0 {
			u.Title(name)
		}
		u.Caption(StringScreensCaption)
		u.Column(ui.Box{Width: 180}, func() {
			for i, label := range [...]locale.Key{StringUiOptions, StringUiControls, StringUiSave, StringUiLoad} {
				if u.Button(label) {
					s.dialog = dialogOptions + dialog(i)
				}
			}
			if u.Button(StringQuit) {
				g.Quit()
			}
		})
	})
}

func (s *gallery) declareDialog(u *ui.Context) (isClosed bool) {
	switch s.dialog {
	case dialogSpend:
		isConfirmed, isCanceled := u.Confirmation("spend", StringSpendQuestion, StringSpend)
		if isConfirmed {
			u.Send(input.Command{Kind: commandAddCoins, Value: -s.getHero().Coins})
		}
		return isConfirmed || isCanceled
	case dialogOptions:
		return u.OptionsScreen(nil)
	case dialogRebinding:
		return u.RebindingScreen(0)
	case dialogSave:
		return sendSlot(u, commandSave, u.SaveScreen(slotNames...))
	case dialogLoad:
		return sendSlot(u, commandLoad, u.LoadScreen(slotNames...))
	}
	return false
}

func sendSlot(u *ui.Context, kind uint32, result ui.SlotResult) (isClosed bool) {
	if result.IsChosen {
		u.Send(input.Command{Kind: kind, Value: int32(result.Index)})
	}
	return result.IsClosed
}
