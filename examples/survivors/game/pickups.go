package game

import (
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	attractionRadius = 110
	attractionSpeed  = 520
	collectionRadius = 20
	// One drop in specialDropOdds is a heart, and one a magnet.
	specialDropOdds    = 160
	heartHealth        = 25
	largeGemExperience = 5
	// earlyDropSeconds is how long drops are more likely, while enemies are few.
	earlyDropSeconds = 40
)

func (s *game) dropPickup(g *engine.Game, pos geom.Vec2, stats *EnemyStats) {
	earlyFactor := max(3-2*s.GetRun().Seconds/earlyDropSeconds, 1)
	if g.Random.Float32() >= stats.DropChance*earlyFactor {
		return
	}
	_, pickup, _ := s.Pickup.Spawn() // A full pool recycles its oldest.
	pickup.Pos, pickup.Kind = pos, stats.Drop
	switch g.Random.IntN(specialDropOdds) {
	case 0:
		pickup.Kind = PickupKindHeart
	case 1:
		pickup.Kind = PickupKindMagnet
	}
}

// attractPickups sends every gem to the hero.
func (s *game) attractPickups() {
	for _, pickup := range s.Pickup.All() {
		pickup.IsAttracted = pickup.IsAttracted || pickup.Kind <= PickupKindLargeGem
	}
}

func (s *game) updatePickups(g *engine.Game) {
	target, radius := s.getHeroPos(), attractionRadius*(1+s.GetStats(UpgradeLodestone).Power)
	for h, pickup := range s.Pickup.All() {
		offset := target.Sub(pickup.Pos)
		switch distanceSq := offset.LenSq(); {
		case distanceSq < collectionRadius*collectionRadius:
			s.collectPickup(g, pickup.Kind)
			s.Pickup.Release(h)
		case pickup.IsAttracted || distanceSq < radius*radius:
			pickup.IsAttracted, pickup.Vel = true, pickup.Vel.Lerp(offset.Unit().Scale(attractionSpeed), 0.25)
			pickup.Pos = pickup.Pos.AddScaled(pickup.Vel, g.DT())
		}
	}
}

func (s *game) collectPickup(g *engine.Game, kind PickupKind) {
	run := s.GetRun()
	switch hero, body := s.GetHero(); kind {
	case PickupKindGem:
		run.Experience++
	case PickupKindLargeGem:
		run.Experience += largeGemExperience
	case PickupKindHeart:
		hero.Health = min(hero.Health+heartHealth, s.getMaxHealth())
		s.emitSparkles(body.Pos, healingColor, 0.6)
	case PickupKindMagnet:
		s.attractPickups()
	}
	// The pitch rises as the next level nears.
	g.Audio.SetPitch(g.Audio.Play(s.gemSound), 1+min(float32(run.Experience)/float32(run.getRequiredExperience()), 1))
}
