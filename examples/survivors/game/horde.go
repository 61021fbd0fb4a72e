package game

import (
	"math"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/engine/particles"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// MaxWeaponRange is the distance from the hero beyond which a weapon may miss.
	MaxWeaponRange = 620
	// SteeringGain is the fraction of its velocity error that an enemy corrects in a tick.
	SteeringGain = 0.25
	// SeparationGain converts pixels of overlap to pixels a second.
	SeparationGain = 9
	// An enemy slows down as the cell ahead of it fills, and stops at maxCellOccupancy.
	// Otherwise the rear of the horde would compress the front into a pile.
	maxCellOccupancy  = 6
	lookAheadDistance = 22

	minSpawnDistance, maxSpawnDistance = 420, 1400
	maxSpawnsPerTick                   = 120
	packSize, packTickCount            = 300, 20 * TickRate
	riseSeconds                        = 0.5

	// On the title screen the horde waits outside the lantern's light.
	titlePopulation = 2500
	titleRadius     = 230
	// dawnRadius is how far the sunlight has spread at the end of the dawn.
	dawnRadius = 2600
)

// An OccupancyGrid counts the enemies in cells of 32 pixels. It wraps around every 4,096.
type OccupancyGrid [128][128]uint8

func (o *OccupancyGrid) getCell(p geom.Vec2) *uint8 {
	return &o[int32(p.Y)>>5&127][int32(p.X)>>5&127]
}

// Add counts an enemy at p.
func (o *OccupancyGrid) Add(p geom.Vec2) {
	if count := o.getCell(p); *count < math.MaxUint8 {
		*count++
	}
}

// GetSpeedFactor returns the fraction of its speed at which an enemy at p may walk in direction.
func (o *OccupancyGrid) GetSpeedFactor(p, direction geom.Vec2) float32 {
	freeCount := maxCellOccupancy - int(*o.getCell(p.AddScaled(direction, lookAheadDistance)))
	return float32(min(max(freeCount, 0), 2)) / 2
}

func (s *game) getEnemy(agent *nav.Agent) *Enemy { return &pool.Items[Enemy](s.Enemy.Core())[agent.ID] }

// advanceWave starts the next wave when it is due.
func (s *game) advanceWave(g *engine.Game) error {
	run := s.GetRun()
	if run.Wave == WaveKing || run.Seconds < s.Tables.WaveStats.Get(run.Wave+1).StartSeconds {
		return nil
	}
	if run.Wave++; run.Wave == WaveKing {
		return s.spawnKing(g)
	}
	return nil
}

// getTargetPopulation interpolates between the current wave's population and the next one's.
func (s *game) getTargetPopulation() int {
	run := s.GetRun()
	wave, next := s.Tables.WaveStats.Get(run.Wave), s.Tables.WaveStats.Get(min(run.Wave+1, WaveKing))
	switch {
	case run.Mode == ModeTitle:
		return titlePopulation
	case run.Mode != ModePlaying:
		return 0
	case next.StartSeconds <= wave.StartSeconds:
		return int(wave.Population)
	}
	fraction := (run.Seconds - wave.StartSeconds) / (next.StartSeconds - wave.StartSeconds)
	return int(wave.Population + float32((next.Population-wave.Population)*fraction))
}

// updateHorde removes, spawns and moves enemies, and leaves those in range of the weapons
// in s.crowd. Steering and separation are the costly steps, so ticks alternate between them.
func (s *game) updateHorde(g *engine.Game) error {
	run, target := s.GetRun(), s.getHeroPos()
	sunlightRadius := run.Dawn.GetValue() * dawnRadius
	for h, e := range s.Enemy.All() {
		if e.Health <= 0 || run.Mode == ModeDawn && e.Pos.Sub(target).Len() < sunlightRadius {
			s.killEnemy(g, h, e)
		}
	}
	flow := s.field.ComputeFlow(target)
	if err := s.spawnEnemies(g, flow); err != nil {
		return err
	}
	isSeparationTick := g.Tick()%2 == 0
	if !isSeparationTick {
		s.steerEnemies(flow, uint32(g.Tick()/2%2))
	}

	dt := g.DT()
	s.crowd.Reset()
	for h, e := range s.Enemy.All() {
		if e.Scale < 1 {
			e.Scale = min(e.Scale+float32(dt/riseSeconds), 1)
		}
		stats := s.Tables.EnemyStats.Get(e.Kind)
		if e.LastPos, e.Vel = e.Pos, e.Vel.Lerp(e.DesiredVel, SteeringGain); stats.Flies {
			e.Pos = e.Pos.AddScaled(e.Vel, dt)
		} else {
			e.Pos = s.grid.Move(e.Pos, e.Vel.Scale(dt))
		}
		if isSeparationTick || e.Pos.Sub(target).LenSq() < MaxWeaponRange*MaxWeaponRange {
			_ = s.crowd.Add(nav.Agent{Pos: e.Pos, Radius: stats.Radius, ID: h.Slot}) // The engine reports a full crowd.
		}
	}
	if isSeparationTick {
		for agent, push := range s.crowd.Separate() {
			e := s.getEnemy(agent)
			e.Vel = e.Vel.AddScaled(push, SeparationGain)
		}
	}
	return nil
}

// steerEnemies updates the desired velocity of the enemies whose slots have the given parity.
func (s *game) steerEnemies(flow nav.Flow, parity uint32) {
	var occupancy OccupancyGrid
	for _, e := range s.Enemy.All() {
		occupancy.Add(e.Pos)
	}
	run, target := s.GetRun(), s.getHeroPos()
	waveFactor := s.Tables.WaveStats.Get(run.Wave).SpeedFactor
	for h, e := range s.Enemy.All() {
		if h.Slot%2 != parity {
			continue
		}
		var direction geom.Vec2
		stats, speedFactor := s.Tables.EnemyStats.Get(e.Kind), float32(1)
		if stats.Flies {
			direction = target.Sub(e.Pos).Unit()
		} else {
			direction, _ = flow.GetDirection(e.Pos)
			speedFactor = occupancy.GetSpeedFactor(e.Pos, direction)
		}
		if run.Mode == ModeTitle && e.Pos.Sub(target).Len() < titleRadius {
			speedFactor = -1
		}
		e.Steer(direction, stats.Speed*waveFactor*speedFactor)
	}
}

// Steer sets the desired velocity, and fades the tint of a hit.
func (e *Enemy) Steer(direction geom.Vec2, speed float32) {
	e.DesiredVel, e.FacesLeft = direction.Scale(speed), direction.X < 0
	e.Tint.G = uint8(min(int(e.Tint.G)+flashRecovery, math.MaxUint8))
	e.Tint.B = e.Tint.G
}

// spawnEnemies raises enemies from the ground around the hero, wherever they can reach it.
func (s *game) spawnEnemies(g *engine.Game, flow nav.Flow) error {
	wave, center := s.Tables.WaveStats.Get(s.GetRun().Wave), s.getHeroPos()
	if s.GetRun().Mode == ModeTitle {
		wave = s.Tables.WaveStats.Get(WaveMidnight)
	}
	missingCount := min(s.getTargetPopulation(), EnemyCap) - s.Enemy.Len()
	for attempt := 0; attempt < maxSpawnsPerTick && missingCount > 0; attempt++ {
		pos := center.Add(geom.Polar(g.Random.Between(minSpawnDistance, maxSpawnDistance), g.Random.Between(0, 2*math.Pi)))
		if _, isReachable := flow.GetDistance(pos); !isReachable || s.grid.GetCost(pos) == nav.Blocked {
			continue
		}
		_, e, err := s.Enemy.Spawn()
		if err != nil {
			return err
		}
		e.Pos, e.Kind = pos, chooseKind(wave, getPackHash(pos, g.Tick()))
		e.Health = s.Tables.EnemyStats.Get(e.Kind).Health * wave.HealthFactor
		missingCount--
	}
	return nil
}

// getPackHash is constant over a square of ground for a while, so that enemies rise in packs of one kind.
func getPackHash(pos geom.Vec2, tick uint64) uint32 {
	hash := uint32(pos.X/packSize)*0x9e3779b1 + uint32(pos.Y/packSize)*0x85ebca77 + uint32(tick/packTickCount)*0xc2b2ae3d
	return (hash ^ hash>>15) * 0x2c1b3c6d >> 8
}

// chooseKind maps uniform hashes to kinds in proportion to the wave's weights.
func chooseKind(wave *WaveStats, hash uint32) EnemyKind {
	var total int32
	for _, weight := range wave.Weights {
		total += weight
	}
	remainder := int32(hash) % max(total, 1)
	for kind, weight := range wave.Weights {
		if remainder -= weight; remainder < 0 {
			return EnemyKind(kind)
		}
	}
	return EnemyKindGhoul
}

// A hit lowers the green and blue of an enemy's tint to flashLevel. Each steering adds flashRecovery.
const flashLevel, flashRecovery = 70, 100

// Damage subtracts health, and adds knockback to the velocity. The next tick removes a dead enemy.
func (e *Enemy) Damage(amount float32, knockback geom.Vec2) {
	e.Health, e.Vel = e.Health-float32(amount), e.Vel.Add(knockback)
	e.Tint.G, e.Tint.B = flashLevel, flashLevel
}

func (s *game) killEnemy(g *engine.Game, h EnemyHandle, e *Enemy) {
	run, stats := s.GetRun(), s.Tables.EnemyStats.Get(e.Kind)
	run.KillCount++
	s.particles.Emit(s.deathEffect, particles.Source{Pos: e.Pos.Add(geom.V(0, -10)), Tint: draw.TintBy(stats.Color)})
	g.Audio.SetPitch(g.Audio.Play(s.killSound), 0.8+float32(h.Slot%8)/16)
	if run.Mode == ModePlaying {
		s.dropPickup(g, e.Pos, stats)
	}
	s.Enemy.Release(h)
}
