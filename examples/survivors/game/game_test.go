package game

import (
	"testing"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// startNight starts a game and leaves its title screen.
func startNight(t *testing.T, start func(testing.TB, engine.Config) *enginetest.Play) (*enginetest.Play, *World) {
	w := NewWorld()
	play := start(t, NewConfig(w))
	play.Frames(1, nil)
	play.ActivateWidgets("Play")
	assertEqual(t, "the mode", w.GetRun().Mode, ModePlaying)
	return play, w
}

func TestAnEnemyWalksAroundAWall(t *testing.T) {
	play, w := startNight(t, enginetest.Start)
	w.Equipment.Clear()
	w.Enemy.Clear()
	for wave := range Wave(WaveCount) {
		w.Tables.WaveStats.Get(wave).Population = 0
	}
	// The court's corner is between the enemy and the hero.
	_, e, _ := w.Enemy.Spawn()
	e.Pos, e.Health = w.getHeroPos().Add(geom.V(420, 310)), 1
	tiles := play.Level.Tiles
	walls := tiles.Layer("walls")
	hero, _ := w.GetHero()
	play.Until(20*TickRate, func() bool {
		if x, y := tiles.CellAt(walls, e.Pos); tiles.Tile(walls, x, y) != 0 {
			t.Fatalf("the enemy is inside the wall at cell %d, %d", x, y)
		}
		return hero.Health < heroHealth
	})
}

func TestALevelUpStopsTheWorldUntilAChoice(t *testing.T) {
	play, w := startNight(t, enginetest.Start)
	run := w.GetRun()
	run.Experience = run.getRequiredExperience()
	play.Frames(2, nil)
	offers, tick := run.Offers, play.Tick()
	assertEqual(t, "the offer count", offers.Len(), offerCount)
	for i, upgrade := range offers.Items() {
		if !w.isUnlocked(upgrade) || upgrade == offers.Items()[(i+1)%offerCount] {
			t.Errorf("the offers are %v; expected different, unlocked upgrades", offers.Items())
		}
	}
	second := offers.Items()[1]
	level := w.getLevel(second)
	play.Devices.Tap(input.PadRight)
	play.Frames(5, nil)
	assertEqual(t, "the tick", play.Tick(), tick)
	play.Devices.Tap(input.PadA)
	play.Frames(2, nil)
	assertEqual(t, "the chosen upgrade's level", w.getLevel(second), level+1)
	assertEqual(t, "the mode", run.Mode, ModePlaying)
}

func TestEmbersAndUnlocksOutliveTheProcess(t *testing.T) {
	directory := t.TempDir()
	start := func(t testing.TB, config engine.Config) *enginetest.Play {
		config.Properties.SaveFolder = directory
		return enginetest.Start(t, config)
	}
	play, w := startNight(t, start)
	w.GetRun().KillCount = 24_000
	play.Devices.Tap(input.KeyEscape)
	play.Frames(2, nil)
	play.ActivateWidgets("Give up", "Continue", "Shrine", "Lamp oil")
	if err := play.Close(); err != nil {
		t.Fatal(err)
	}

	_, w = startNight(t, start)
	assertEqual(t, "the progress", *w.getProgress(), Progress{Embers: 50 + 120 - 150, BestKillCount: 24_000})
	assertEqual(t, "whether lamp oil is unlocked", w.isUnlocked(UpgradeMight), true)
	assertEqual(t, "whether the storm is affordable", w.canBuy(UpgradeStorm), false)
}

func TestAHeroWithNoWeaponLosesInGerman(t *testing.T) {
	play, w := startNight(t, enginetest.Start)
	if err := play.SetLanguage("de"); err != nil {
		t.Fatal(err)
	}
	w.Equipment.Clear()
	play.Until(30*TickRate, func() bool { return w.GetRun().Mode == ModeLost })
	_, isShown := play.FindWidget("Die Laterne erlischt")
	assertEqual(t, "whether the result is shown", isShown, true)
	play.ActivateWidgets("Weiter", "Spielen")
	hero, _ := w.GetHero()
	assertEqual(t, "the next night's health", hero.Health, heroHealth)
}

func TestTicksKeepNoStateOutsideThePools(t *testing.T) {
	play, w := startNight(t, enginetest.StartSyncTest)
	for upgrade := range Upgrade(UpgradeCount) {
		if err := w.applyUpgrade(upgrade); err != nil {
			t.Fatal(err)
		}
	}
	play.Frames(10*TickRate, func(int) { sendBotInput(play, w) })
	if w.GetRun().KillCount == 0 {
		t.Error("the kill count is 0, expected more")
	}
}
