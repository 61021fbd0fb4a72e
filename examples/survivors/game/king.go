package game

import (
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/tween"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	kingHealth, kingDamage = 3200, 20
	kingRadius, kingSpeed  = 40, 95
	// The king circles the hero at this distance.
	kingOrbitRadius = 230

	orbDamage, orbSpeed, orbRange = 10, 150, 900
	volleyOrbCount                = 20
	volleySeconds                 = 2.2
)

func (s *game) spawnKing(g *engine.Game) error {
	_, king, err := s.King.Spawn()
	if err != nil {
		return err
	}
	king.Pos, king.Health = s.getHeroPos().Add(geom.V(0, -640)), kingHealth
	s.GetRun().Shake.Start(10, 0, 1.2, tween.Linear)
	g.Play(AssetSoundsBellFlac)
	return nil
}

// findKing returns the king if it overlaps a circle, or nil.
func (s *game) findKing(center geom.Vec2, radius float32) *King {
	if _, king := s.King.First(); king != nil && king.Pos.Sub(center).Len() < float32(radius)+kingRadius {
		return king
	}
	return nil
}

// updateKing floats the king over the walls. Below half health it fires twice as often.
func (s *game) updateKing(g *engine.Game) {
	_, king := s.King.First()
	if king == nil {
		return
	}
	offset := s.getHeroPos().Sub(king.Pos)
	approach := min(max((offset.Len()-kingOrbitRadius)/50, -0.5), 1.5)
	king.Vel = king.Vel.Lerp(offset.Unit().Scale(approach).AddScaled(offset.Unit().Perp(), 0.4).Scale(kingSpeed), 0.1)
	king.Pos = king.Pos.AddScaled(king.Vel, g.DT())
	if s.findKing(s.getHeroPos(), heroRadius) != nil {
		s.damageHero(g, kingDamage)
	}
	period := float32(volleySeconds)
	if king.Health < kingHealth/2 {
		period = volleySeconds / 2
	}
	if king.Volley.Repeat(g.DT(), period) > 0 {
		for i := range volleyOrbCount {
			angle := offset.Angle() + float32(2*math.Pi/volleyOrbCount*float32(i))
			s.spawnProjectile(king.Pos, geom.Polar(orbSpeed, angle), orbRange, true)
		}
		s.emitSparkles(king.Pos, orbColor, 1.5)
	}
}
