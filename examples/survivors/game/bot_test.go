package game

import (
	"math"

	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// upgradePriorities are the bot's preferences. It divides each by the level that it would reach.
var upgradePriorities = [UpgradeCount]float32{
	UpgradeFireball: 8, UpgradeWisps: 12, UpgradeNova: 14, UpgradeBeam: 12, UpgradeStorm: 9,
	UpgradeBoots: 1, UpgradeLodestone: 9, UpgradeVigor: 3, UpgradeMight: 8, UpgradeHaste: 8,
}

// sendBotInput plays one frame of a night through the devices, as a player would.
func sendBotInput(play *enginetest.Play, w *World) {
	switch w.GetRun().Mode {
	case ModeChoosing:
		// The queue of commands has capacity, since each tick takes one.
		_ = play.Devices.Send(0, input.Command{Kind: CommandChoose, Value: int32(chooseOffer(w))})
	case ModePlaying:
		if play.Tick()%6 == 0 {
			direction := chooseDirection(w, play.Level.Tiles.Bounds().Center())
			play.Devices.SetAxis(0, AxisMoveX, direction.X)
			play.Devices.SetAxis(0, AxisMoveY, direction.Y)
		}
	}
}

func chooseOffer(w *World) (bestIndex int) {
	var bestScore float32
	for index, upgrade := range w.GetRun().Offers.Items() {
		if score := upgradePriorities[upgrade] / float32(w.getLevel(upgrade)+1); score > bestScore {
			bestIndex, bestScore = index, score
		}
	}
	return bestIndex
}

// chooseDirection follows a potential field: away from threats, and toward pickups and home.
func chooseDirection(w *World, home geom.Vec2) geom.Vec2 {
	pos := w.getHeroPos()
	force := home.Sub(pos).Scale(0.004)
	addForce := func(source geom.Vec2, strength, radius float32) {
		if offset := source.Sub(pos); offset.LenSq() < radius*radius {
			force = force.AddScaled(offset.Unit(), strength*float32(math.Pow(float64(1-offset.Len()/radius), 2)))
		}
	}
	for _, e := range w.Enemy.All() {
		addForce(e.Pos, -6, 80)
	}
	for _, p := range w.Projectile.All() {
		if p.IsHostile {
			addForce(p.Pos.AddScaled(p.Vel, 0.2), -10, 60)
		}
	}
	for _, pickup := range w.Pickup.All() {
		if !pickup.IsAttracted {
			addForce(pickup.Pos, 20/float32(10+w.Pickup.Len())*4, 400)
		}
	}
	return force.Unit()
}
