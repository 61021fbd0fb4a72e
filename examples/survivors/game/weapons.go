package game

import (
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/engine/particles"
	"github.com/akgl-go/akgl/engine/tween"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Distances are in pixels, speeds in pixels or radians a second, and angles in radians.
const (
	fireballRange, fireballSpeed, fireballSpread = 480, 400, 0.3
	projectileRadius                             = 6
	wispRadius, wispAngularVel                   = 20, 2.8
	beamCone, beamAngularVel                     = 0.5, -1.3
	minStormDistance, maxStormDistance           = 140, 460
	blastKnockback, novaKnockback                = 100, 240
)

// getWeaponStats is GetStats with the passive upgrades applied.
func (w *World) getWeaponStats(weapon Upgrade) Stats {
	stats := w.GetStats(weapon)
	stats.Power = float32(stats.Power * (1 + w.GetStats(UpgradeMight).Power))
	stats.Cooldown /= 1 + w.GetStats(UpgradeHaste).Power
	return stats
}

// getOrbitAngle returns the direction of one of a weapon's evenly spaced, rotating parts.
func getOrbitAngle(stats Stats, index int, angularVel, seconds float32) float32 {
	return float32(angularVel*seconds) + float32(2*math.Pi*float32(index))/float32(int(stats.Count))
}

func (s *game) updateWeapons(g *engine.Game) {
	for _, equipment := range s.Equipment.All() {
		stats := s.getWeaponStats(equipment.Upgrade)
		isDue := equipment.Cooldown.Repeat(g.DT(), stats.Cooldown) > 0
		switch weapon := equipment.Upgrade; {
		case weapon == UpgradeWisps:
			s.applyWisps(g, stats)
		case weapon == UpgradeBeam:
			s.applyBeams(g, stats)
		case weapon == UpgradeFireball && isDue:
			s.launchFireballs(stats)
		case weapon == UpgradeNova && isDue:
			s.spawnBlast(BlastKindShockwave, s.getHeroPos(), stats.Radius, 0.6)
			g.Play(AssetSoundsNovaFlac)
		case weapon == UpgradeStorm && isDue:
			s.strikeLightning(g, stats)
		}
	}
}

// damageArea damages everything that overlaps a circle, and pushes enemies out of it.
func (s *game) damageArea(center geom.Vec2, radius, damage, knockback float32) {
	for agent := range s.crowd.FindWithin(center, radius) {
		s.getEnemy(agent).Damage(damage, agent.Pos.Sub(center).Unit().Scale(knockback))
	}
	if king := s.findKing(center, radius); king != nil {
		king.Health -= float32(damage)
	}
}

func (s *game) applyWisps(g *engine.Game, stats Stats) {
	for i := range int(stats.Count) {
		pos := s.getHeroPos().Add(geom.Polar(stats.Radius, getOrbitAngle(stats, i, wispAngularVel, s.GetRun().Seconds)))
		s.damageArea(pos, wispRadius, stats.Power*g.DT(), 0)
		s.emitTrail(pos, wispColor)
	}
}

func (s *game) applyBeams(g *engine.Game, stats Stats) {
	origin, damage := s.getHeroPos(), float32(stats.Power*g.DT())
	_, minCosine := geom.Sincos(beamCone / 2)
	for i := range int(stats.Count) {
		direction := geom.Polar(1, getOrbitAngle(stats, i, beamAngularVel, s.GetRun().Seconds))
		isLit := func(pos geom.Vec2) bool {
			offset := pos.Sub(origin)
			distance := offset.Len()
			return distance < stats.Radius && offset.Dot(direction) > distance*minCosine && s.grid.HasLineOfSight(origin, pos)
		}
		// This circle contains the cone.
		for agent := range s.crowd.FindWithin(origin.AddScaled(direction, stats.Radius/2), stats.Radius*0.55) {
			if isLit(agent.Pos) {
				s.getEnemy(agent).Damage(damage, geom.Vec2{})
			}
		}
		if _, king := s.King.First(); king != nil && isLit(king.Pos) {
			king.Health -= damage
		}
	}
}

// launchFireballs aims at the king if it is in range, and otherwise at the nearest enemy.
func (s *game) launchFireballs(stats Stats) {
	origin, target := s.getHeroPos(), geom.Vec2{}
	if king := s.findKing(origin, fireballRange); king != nil {
		target = king.Pos
	} else if agent := s.crowd.FindNearest(origin, fireballRange); agent != nil {
		target = agent.Pos
	} else {
		return
	}
	for i := range int(stats.Count) {
		side := float32((i + 1) / 2 * (i%2*2 - 1)) // 0, 1, -1, 2, -2...
		s.spawnProjectile(origin, geom.Polar(fireballSpeed, target.Sub(origin).Angle()+float32(side*fireballSpread)), fireballRange, false)
	}
}

func (s *game) strikeLightning(g *engine.Game, stats Stats) {
	for range int(stats.Count) {
		aim := s.getHeroPos().Add(geom.Polar(g.Random.Between(minStormDistance, maxStormDistance), g.Random.Between(0, 2*math.Pi)))
		if agent := s.crowd.FindNearest(aim, minStormDistance); agent != nil {
			s.damageArea(agent.Pos, stats.Radius, stats.Power, blastKnockback)
			s.spawnBlast(BlastKindLightning, agent.Pos, stats.Radius, 0.35)
			s.emitSparkles(agent.Pos, lightningColor, 1)
			g.Play(AssetSoundsThunderFlac)
		}
	}
}

// spawnProjectile fires nothing if the pool is full, which the play report counts.
func (s *game) spawnProjectile(pos, vel geom.Vec2, maxDistance float32, isHostile bool) {
	if _, p, err := s.Projectile.Spawn(); err == nil {
		p.Pos, p.Vel, p.IsHostile = pos, vel, isHostile
		p.Lifetime.Start(maxDistance / vel.Len())
	}
}

func (s *game) updateProjectiles(g *engine.Game) {
	stats := s.getWeaponStats(UpgradeFireball)
	for h, p := range s.Projectile.All() {
		p.Pos = p.Pos.AddScaled(p.Vel, g.DT())
		hasEnded := p.Lifetime.Advance(g.DT())
		switch {
		case p.IsHostile:
			if p.Pos.Sub(s.getHeroPos()).Len() < heroRadius+projectileRadius {
				s.damageHero(g, orbDamage)
				hasEnded = true
			}
		case hasEnded || s.grid.GetCost(p.Pos) == nav.Blocked || s.crowd.FindNearest(p.Pos, projectileRadius) != nil || s.findKing(p.Pos, projectileRadius) != nil:
			s.damageArea(p.Pos, stats.Radius, stats.Power, blastKnockback)
			s.spawnBlast(BlastKindExplosion, p.Pos, stats.Radius, 0.3)
			s.particles.Emit(s.explosionEffect, particles.Source{Pos: p.Pos, Scale: stats.Radius / 40})
			g.Play(AssetSoundsFireballFlac)
			hasEnded = true
		default:
			s.emitTrail(p.Pos, fireColor)
		}
		if hasEnded {
			s.Projectile.Release(h)
		}
	}
}

// spawnBlast omits the blast if the pool is full, which the play report counts.
func (s *game) spawnBlast(kind BlastKind, pos geom.Vec2, radius, seconds float32) {
	if _, blast, err := s.Blast.Spawn(); err == nil {
		blast.Kind, blast.Pos, blast.Radius = kind, pos, radius
		blast.Progress.Start(0, 1, seconds, tween.OutQuad)
	}
}

// updateBlasts expands each blast. A shockwave damages what its front has passed in this tick.
func (s *game) updateBlasts(g *engine.Game) {
	damage := s.getWeaponStats(UpgradeNova).Power
	for h, blast := range s.Blast.All() {
		innerRadius := blast.Radius * blast.Progress.GetValue()
		hasEnded := blast.Progress.Advance(g.DT())
		if outerRadius := blast.Radius * blast.Progress.GetValue(); blast.Kind == BlastKindShockwave {
			isPassed := func(pos geom.Vec2) bool {
				distanceSq := pos.Sub(blast.Pos).LenSq()
				return distanceSq >= innerRadius*innerRadius && distanceSq < outerRadius*outerRadius
			}
			for agent := range s.crowd.FindWithin(blast.Pos, outerRadius) {
				if isPassed(agent.Pos) {
					s.getEnemy(agent).Damage(damage, agent.Pos.Sub(blast.Pos).Unit().Scale(novaKnockback))
				}
			}
			if _, king := s.King.First(); king != nil && isPassed(king.Pos) {
				king.Health -= damage
			}
		}
		if hasEnded {
			s.Blast.Release(h)
		}
	}
}
