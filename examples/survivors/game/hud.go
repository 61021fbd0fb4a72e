package game

import (
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/engine/ui"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func (m *menus) declareHUD(u *ui.Context) {
	run, theme := m.GetRun(), u.Theme
	defer func() { u.Theme = theme }()
	var b text.Buffer
	u.Theme = &m.healthTheme
	u.Anchor(ui.TopStart, func() {
		u.Panel(ui.Box{Width: 250}, func() {
			hero, _ := m.GetHero()
			u.Label(StringLevel.With(int(run.Level)))
			u.ProgressBar(hero.Health / m.getMaxHealth())
			u.Theme = theme
			u.ProgressBar(float32(run.Experience) / float32(run.getRequiredExperience()))
			u.Theme = &m.healthTheme
		})
	})
	u.Anchor(ui.TopEnd, func() {
		u.Panel(ui.Box{Width: 200, Gap: 2, Align: ui.End}, func() {
			u.Label(StringEnemyCount.With(m.Enemy.Len()))
			u.Caption(StringKillCount.With(int(run.KillCount)))
		})
	})
	u.Anchor(ui.BottomStart, func() {
		u.Panel(ui.Box{}, func() {
			u.Row(ui.Box{}, func() {
				for _, equipment := range m.Equipment.All() {
					u.Column(ui.Box{Gap: ui.NoGap, Align: ui.Center}, func() {
						u.Image(m.getIcon(equipment.Upgrade), geom.V(iconSize/2, iconSize/2))
						u.Caption(b.Reset().Int(int64(equipment.Level)).Bytes())
					})
				}
			})
		})
	})
	u.Anchor(ui.Top, func() {
		if _, king := m.King.First(); king != nil {
			u.Theme = &m.kingTheme
			u.Panel(ui.Box{Width: 420}, func() {
				u.Title(StringKing)
				u.ProgressBar(king.Health / kingHealth)
			})
		} else {
			u.Panel(ui.Box{Width: 110}, func() { u.Title(b.Reset().Time(float64(run.Seconds), 0).Bytes()) })
		}
	})
}
