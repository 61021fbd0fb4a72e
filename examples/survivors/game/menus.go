package game

import (
	"errors"

	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gosmallcaps"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A screen is a dialog that the simulation does not know about.
type screen int

const (
	noScreen screen = iota
	shrineScreen
	optionsScreen
	controlsScreen
)

// menus is the user interface. It reads the world, and changes it only by commands.
type menus struct {
	*World
	*assets
	screen                            screen
	logoTheme, healthTheme, kingTheme ui.Theme
}

var upgradeStrings = [UpgradeCount]struct{ name, description locale.Key }{
	UpgradeFireball:  {StringFireball, StringFireballDescription},
	UpgradeWisps:     {StringWisps, StringWispsDescription},
	UpgradeNova:      {StringNova, StringNovaDescription},
	UpgradeBeam:      {StringBeam, StringBeamDescription},
	UpgradeStorm:     {StringStorm, StringStormDescription},
	UpgradeBoots:     {StringBoots, StringBootsDescription},
	UpgradeLodestone: {StringLodestone, StringLodestoneDescription},
	UpgradeVigor:     {StringVigor, StringVigorDescription},
	UpgradeMight:     {StringMight, StringMightDescription},
	UpgradeHaste:     {StringHaste, StringHasteDescription},
}

func (m *menus) loadTheme(_ *engine.Game, theme *ui.Theme) error {
	*theme = ui.NewTheme(19)
	var fontError, titleFontError error
	theme.Font, fontError = text.NewFont(gomedium.TTF)
	theme.TitleFont, titleFontError = text.NewFont(gosmallcaps.TTF)
	theme.TextColor, theme.TitleColor, theme.MutedColor = geom.RGB(0xf4ecdc), goldColor, geom.RGB(0xc0b4d0)
	theme.ValueColor, theme.AccentColor, theme.FocusRing.BorderColor = goldColor, goldColor, goldColor
	theme.TextShadow = text.Shadow{Offset: geom.V(0, 1.5), Color: geom.RGB(0x08040f)}
	theme.Panel.Color, theme.Panel.BorderColor = geom.RGB(0x171126).Fade(0.92), geom.RGB(0x54406c)
	theme.Button.Normal.Color, theme.Button.Highlighted.Color, theme.Button.Pressed.Color = geom.RGB(0x2e2446), geom.RGB(0x5a3458), geom.RGB(0x46284a)
	theme.Row.Highlighted.Color, theme.Row.Pressed.Color = goldColor.Fade(0.12), goldColor.Fade(0.2)
	theme.Track.Color, theme.Fill.Color = geom.RGB(0x3a3054), geom.RGB(0x48c0f8)
	theme.BackdropColor = theme.BackdropColor.Fade(0.7)
	theme.Sounds = ui.Sounds{Move: m.moveSound, Activate: m.selectSound, Back: m.moveSound}

	m.logoTheme, m.healthTheme, m.kingTheme = *theme, *theme, *theme
	m.logoTheme.TitleSize, m.logoTheme.TextShadow.Offset = 96, geom.V(0, 3)
	m.healthTheme.Fill.Color, m.healthTheme.PanelPadding = damageColor, geom.V(14, 9)
	m.kingTheme.Fill.Color, m.kingTheme.TitleColor, m.kingTheme.TitleSize, m.kingTheme.PanelPadding = orbColor, kingColor, 22, geom.V(14, 9)
	return errors.Join(fontError, titleFontError)
}

func (m *menus) declareWidgets(g *engine.Game, u *ui.Context) {
	mode := m.GetRun().Mode
	if mode != ModeTitle {
		m.declareHUD(u)
	}
	switch {
	case m.screen != noScreen:
		m.declareScreen(u)
	case mode == ModeTitle:
		m.declareTitle(g, u)
	case mode == ModePlaying && u.Pressed(ActionPause):
		u.Send(input.Command{Kind: CommandPause})
	case mode == ModePaused:
		m.declarePause(u)
	case mode == ModeChoosing:
		m.declareOffers(u)
	case mode == ModeWon:
		m.declareResult(u, StringWon)
	case mode == ModeLost:
		m.declareResult(u, StringLost)
	}
}

func declareCommandButton(u *ui.Context, label locale.Key, command input.Command) {
	if u.Button(label) {
		u.Send(command)
	}
}

func (m *menus) declareScreenButton(u *ui.Context, label locale.Key, target screen) {
	if u.Button(label) {
		m.screen = target
	}
}

func (m *menus) declareTitle(g *engine.Game, u *ui.Context) {
	theme := u.Theme
	u.Anchor(ui.Top, func() {
		u.Panel(ui.Box{Width: 680, Gap: ui.NoGap, Align: ui.Center}, func() {
			u.Theme = &m.logoTheme
			u.Title(StringTitle)
			u.Label(StringSubtitle)
			u.Theme = theme
		})
	})
	u.Menu("title", ui.Bottom, func() {
		u.Panel(ui.Box{Width: 320}, func() {
			declareCommandButton(u, StringPlay, input.Command{Kind: CommandPlay})
			m.declareScreenButton(u, StringShrine, shrineScreen)
			m.declareScreenButton(u, StringUiOptions, optionsScreen)
			if u.Button(StringQuit) {
				g.Quit()
			}
			if count := m.getProgress().BestKillCount; count > 0 {
				u.Row(ui.Box{Justify: ui.Center}, func() { u.Caption(StringBest.With(int(count))) })
			}
		})
	})
}

func (m *menus) declareScreen(u *ui.Context) {
	switch m.screen {
	case shrineScreen:
		if u.Dialog("shrine", StringShrine, func() { m.declareShrine(u) }) {
			m.screen = noScreen
		}
	case optionsScreen:
		if u.OptionsScreen(func() { m.declareScreenButton(u, StringUiControls, controlsScreen) }) {
			m.screen = noScreen
		}
	case controlsScreen:
		if u.RebindingScreen(0) {
			m.screen = optionsScreen
		}
	}
}

func (m *menus) declareShrine(u *ui.Context) {
	u.Row(ui.Box{Justify: ui.Center}, func() { u.Label(StringEmbers.With(int(m.getProgress().Embers))) })
	u.Row(ui.Box{Gap: 12}, func() {
		for upgrade := range Upgrade(UpgradeCount) {
			price := m.Tables.UpgradeStats.Get(upgrade).Price
			if price == 0 {
				continue
			}
			u.Disabled(!m.canBuy(upgrade), func() {
				if m.declareCard(u, upgrade, StringEmbers.With(int(price)), StringUnlocked, m.isUnlocked(upgrade)) {
					u.Send(input.Command{Kind: CommandUnlock, Value: int32(upgrade)})
				}
			})
		}
	})
	u.Row(ui.Box{Justify: ui.Center}, func() { u.Caption(StringShrineHint) })
	m.declareScreenButton(u, StringUiBack, noScreen)
}

// declareCard shows an upgrade as a button. Its last line is status, or else badge if hasBadge is set.
func (m *menus) declareCard(u *ui.Context, upgrade Upgrade, status locale.Message, badge locale.Key, hasBadge bool) (isActivated bool) {
	return u.CustomButton(upgrade.String(), ui.Box{Width: 230, Height: 250, Padding: 14, Align: ui.Center}, func() {
		u.Image(m.getIcon(upgrade), geom.V(iconSize, iconSize))
		u.Title(upgradeStrings[upgrade].name)
		u.Label(upgradeStrings[upgrade].description)
		if u.Spacer(); hasBadge {
			u.Caption(badge)
		} else {
			u.Caption(status)
		}
	})
}

func (m *menus) declareOffers(u *ui.Context) {
	u.Dialog("offers", StringChoose, func() {
		u.Row(ui.Box{Gap: 12}, func() {
			for index, upgrade := range m.GetRun().Offers.Items() {
				if level := m.getLevel(upgrade); m.declareCard(u, upgrade, StringLevel.With(int(level)+1), StringNew, level == 0) {
					u.Send(input.Command{Kind: CommandChoose, Value: int32(index)})
				}
			}
		})
	})
}

func (m *menus) declarePause(u *ui.Context) {
	isClosed := u.Dialog("pause", StringPaused, func() {
		declareCommandButton(u, StringResume, input.Command{Kind: CommandResume})
		m.declareScreenButton(u, StringUiOptions, optionsScreen)
		declareCommandButton(u, StringGiveUp, input.Command{Kind: CommandGiveUp})
	})
	if isClosed || u.Pressed(ActionPause) {
		u.Send(input.Command{Kind: CommandResume})
	}
}

func (m *menus) declareResult(u *ui.Context, title locale.Key) {
	run := m.GetRun()
	u.Dialog("result", title, func() {
		u.Column(ui.Box{Align: ui.Center, Padding: 10}, func() {
			u.Label(StringKillCount.With(int(run.KillCount)))
			u.Label(StringLevel.With(int(run.Level)))
			u.Caption(StringReward.With(int(run.getReward())))
		})
		declareCommandButton(u, StringContinue, input.Command{Kind: CommandShowTitle})
	})
}
