package game

import (
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/tween"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	heroRadius             = 8
	heroSpeed              = 135 // in pixels a second
	heroHealth             = 100
	invulnerabilitySeconds = 0.5
)

// GetHero returns the hero, of which there is always one, and its actor.
func (w *World) GetHero() (*Hero, *engine.Actor) {
	h, hero := w.Hero.First()
	return hero, w.Hero.Actor(h)
}

func (w *World) getHeroPos() geom.Vec2 {
	_, body := w.GetHero()
	return body.Pos
}

func (w *World) getMaxHealth() float32 { return heroHealth + w.GetStats(UpgradeVigor).Power }

func (s *game) spawnHero(g *engine.Game) error {
	h, hero, err := s.Hero.Spawn()
	if err != nil {
		return err
	}
	body := s.Hero.Actor(h)
	body.Body = physics.Dynamic(physics.Circle(heroRadius))
	engine.Teleport(body, g.Level.Tiles.Bounds().Center())
	hero.Health, g.Follow = heroHealth, s.Hero.ActorHandle(h)
	for upgrade := range Upgrade(UpgradeCount) {
		for range s.Tables.UpgradeStats.Get(upgrade).FirstLevel {
			if err := s.applyUpgrade(upgrade); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *game) moveHero(g *engine.Game) {
	hero, body := s.GetHero()
	hero.Invulnerability.Advance(g.DT())
	body.Vel = g.Input.Vector(AxisMoveX, AxisMoveY).Scale(heroSpeed * (1 + s.GetStats(UpgradeBoots).Power))
	if body.Vel.X != 0 {
		body.FlipX = body.Vel.X < 0
	}
}

// applyContactDamage applies the damage of the strongest enemy that touches the hero.
func (s *game) applyContactDamage(g *engine.Game) {
	var damage float32
	for agent := range s.crowd.FindWithin(s.getHeroPos(), heroRadius) {
		damage = max(damage, s.Tables.EnemyStats.Get(s.getEnemy(agent).Kind).Damage)
	}
	s.damageHero(g, damage)
}

func (s *game) damageHero(g *engine.Game, damage float32) {
	hero, body := s.GetHero()
	if damage == 0 || hero.Invulnerability.IsRunning() {
		return
	}
	hero.Health -= damage
	hero.Invulnerability.Start(invulnerabilitySeconds)
	s.GetRun().Shake.Start(5, 0, 0.3, tween.Linear)
	s.emitSparkles(body.Pos, damageColor, 0.5)
	g.Play(AssetSoundsHurtFlac)
}
