package game

import "github.com/akgl-go/akgl/engine"

const offerCount = 3

func (w *World) getProgress() *Progress {
	_, progress := w.Progress.First()
	return progress
}

// isUnlocked reports whether upgrade is free, or bought.
func (w *World) isUnlocked(upgrade Upgrade) bool {
	for _, unlock := range w.Unlock.All() {
		if unlock.Upgrade == upgrade {
			return true
		}
	}
	return w.Tables.UpgradeStats.Get(upgrade).Price == 0
}

func (w *World) canBuy(upgrade Upgrade) bool {
	return !w.isUnlocked(upgrade) && w.getProgress().Embers >= w.Tables.UpgradeStats.Get(upgrade).Price
}

func (w *World) buyUnlock(value int32) error {
	upgrade := Upgrade(value)
	if value < 0 || value >= UpgradeCount || !w.canBuy(upgrade) {
		return nil
	}
	_, unlock, err := w.Unlock.Spawn()
	if err == nil {
		unlock.Upgrade = upgrade
		w.getProgress().Embers -= w.Tables.UpgradeStats.Get(upgrade).Price
	}
	return err
}

func (w *World) findEquipment(upgrade Upgrade) *Equipment {
	for _, equipment := range w.Equipment.All() {
		if equipment.Upgrade == upgrade {
			return equipment
		}
	}
	return nil
}

// getLevel returns the hero's level in upgrade, or 0.
func (w *World) getLevel(upgrade Upgrade) int32 {
	if equipment := w.findEquipment(upgrade); equipment != nil {
		return equipment.Level
	}
	return 0
}

// GetStats returns the stats of upgrade at the hero's level in it, or zero. They are
// computed from the table at each use, so akglgen dev applies an edit at once.
func (w *World) GetStats(upgrade Upgrade) Stats {
	level, row := w.getLevel(upgrade), w.Tables.UpgradeStats.Get(upgrade)
	if level == 0 {
		return Stats{}
	}
	compute := func(base, perLevel float32) float32 { return base + float32(perLevel*float32(level-1)) }
	return Stats{
		Power: compute(row.Base.Power, row.PerLevel.Power), Cooldown: compute(row.Base.Cooldown, row.PerLevel.Cooldown),
		Count: compute(row.Base.Count, row.PerLevel.Count), Radius: compute(row.Base.Radius, row.PerLevel.Radius),
	}
}

// applyUpgrade raises the hero's level in upgrade by one.
func (w *World) applyUpgrade(upgrade Upgrade) (err error) {
	equipment := w.findEquipment(upgrade)
	if equipment == nil {
		if _, equipment, err = w.Equipment.Spawn(); err != nil {
			return err
		}
	}
	equipment.Upgrade, equipment.Level = upgrade, equipment.Level+1
	if hero, _ := w.GetHero(); upgrade == UpgradeVigor {
		hero.Health = w.getMaxHealth()
	}
	return nil
}

func (r *Run) getRequiredExperience() int32 { return 4 + r.Level*2 + r.Level*r.Level*2/5 }

// gainLevel offers up to offerCount different upgrades, each with equal probability.
func (s *game) gainLevel(g *engine.Game) {
	run := s.GetRun()
	run.Experience -= run.getRequiredExperience()
	run.Level++
	s.emitSparkles(s.getHeroPos(), goldColor, 1)
	g.Play(AssetSoundsLevelFlac)

	candidates := make([]Upgrade, 0, UpgradeCount)
	for upgrade := range Upgrade(UpgradeCount) {
		if s.isUnlocked(upgrade) && s.getLevel(upgrade) < s.Tables.UpgradeStats.Get(upgrade).MaxLevel {
			candidates = append(candidates, upgrade)
		}
	}
	for range min(offerCount, len(candidates)) {
		index := g.Random.IntN(len(candidates))
		run.Offers.Append(candidates[index])
		candidates[index] = candidates[0]
		candidates = candidates[1:]
		run.Mode = ModeChoosing
	}
}

func (w *World) acceptOffer(index int) error {
	run := w.GetRun()
	if index < 0 || index >= run.Offers.Len() {
		return nil
	}
	upgrade := run.Offers.Items()[index]
	run.Offers.Clear()
	run.Mode = ModePlaying
	return w.applyUpgrade(upgrade)
}
