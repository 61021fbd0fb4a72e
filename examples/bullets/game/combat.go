package game

import (
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/examples/bullets/pattern"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Distances are in pixels, and speeds in pixels a second.
const (
	Speed      = 230
	CreepSpeed = 100
	HitRadius  = 1.5 // of the ship
	Range      = 345 // within which the ship fires

	grazeRadius     = 20
	flowerHitRadius = 30 // of the flower
	blastSpeed      = 420
	maxBlastRadius  = 900
)

var white = geom.RGB(0xffffff)

// updateCombat runs one tick of firing, bullet movement and collision.
func (n *game) updateCombat(g *engine.Game) error {
	run, flower, ship, body := n.Cast()
	if run.Mode == ModePlaying {
		if err := n.history.record(n.World); err != nil {
			return err
		}
	}
	switch {
	case run.Mode == ModeWon:
		if g.Tick()%7 == 0 {
			n.emitSparks(g, g.Random.In(Field), 300, 280, pattern.Hue(g.Random.Float32(), 255))
		}
	case flower.Blast > 0:
		ship.Score += n.clearBlast(g, flower.Blast)
	case flower.Wounds >= pattern.Waves[flower.Wave].Health:
		flower.Blast = 1
		g.Audio.Play(n.fanfare)
	default:
		if err := n.fireBullets(flower, body.Pos); err != nil {
			return err
		}
	}

	hit, grazed := n.moveBullets(g.DT(), body.Pos, g.Physics.Index())
	switch {
	case run.Mode != ModePlaying || flower.Blast > 0:
	case hit:
		run.Mode, g.Paused = ModeHit, true
		if run.Sand < minRewindSnapshots {
			run.Mode = ModeLost
		}
		g.Audio.Play(n.hit)
	case grazed && g.Tick()%6 == 0:
		ship.Score += 100
		run.Sand = min(run.Sand+0.5, MaxSand)
		n.emitSparks(g, body.Pos, 3, 120, white)
		g.Audio.SetPan(g.Audio.Play(n.graze), body.Pos.X/Width)
	}
	return nil
}

func (n *game) fireBullets(flower *Flower, target geom.Vec2) error {
	for _, seed := range pattern.Waves[flower.Wave].Fire(n.seeds, int(flower.Age), target.Angle()) {
		_, b, err := n.Bullet.Spawn()
		if err != nil {
			return err
		}
		*b = Bullet{Vel: seed.Vel, Curl: seed.Curl, Radius: seed.Radius, Color: seed.Color}
	}
	return nil
}

// moveBullets moves every bullet, and reports whether any touches the ship, or
// nearly does. Bullets are too many to own actors, so they query the index.
func (w *World) moveBullets(dt float32, ship geom.Vec2, index *physics.Index) (hit, grazed bool) {
	bounds := Field.Grow(16)
	for h, b := range w.Bullet.All() {
		vel := b.Vel.AddScaled(b.Vel.Perp(), b.Curl)
		pos := b.Pos.AddScaled(vel, dt)
		b.Pos, b.Vel = pos, vel
		if !bounds.Contains(pos) {
			w.Bullet.Release(h)
		} else if pos.Sub(ship).LenSq() < grazeRadius*grazeRadius {
			_, touching := index.Circle(pos, b.Radius, physics.Filter{})
			hit, grazed = hit || touching, true
		}
	}
	return hit, grazed
}

// clearBlast replaces the bullets within radius with sparks, and returns their
// count.
func (w *World) clearBlast(g *engine.Game, radius float32) (cleared int64) {
	sparkInterval := 1 + w.Bullet.Len()/SparkCap
	for h, b := range w.Bullet.All() {
		if b.Pos.LenSq() < radius*radius {
			if g.Random.IntN(sparkInterval) == 0 {
				w.emitSparks(g, b.Pos, 1, 90, b.Color)
			}
			w.Bullet.Release(h)
			cleared++
		}
	}
	return cleared
}

func (w *World) emitSparks(g *engine.Game, pos geom.Vec2, sparks int, speed float32, color geom.Color) {
	color.A = 255
	for range sparks {
		_, s, _ := w.Spark.Spawn() // A full pool recycles its oldest.
		s.Vel = geom.Polar(g.Random.Between(speed/3, speed), g.Random.Between(0, 2*math.Pi))
		s.Pos, s.Color, s.Life = pos, color, g.Random.Between(0.4, 1.2)
	}
}

// Update steers the ship, and fires at the flower when it is in range.
func (*Ship) Update(g *engine.Game, w *World, self ShipHandle) error {
	run, flower, _, body := w.Cast()
	speed := float32(Speed)
	if g.Input.Held(ActionCreep) {
		speed = CreepSpeed
	}
	body.Pos = Field.Clamp(body.Pos.AddScaled(g.Input.Vector(AxisMoveX, AxisMoveY), speed*g.DT()))
	body.Angle = body.Pos.Neg().Angle()
	if run.Mode != ModePlaying || flower.Blast > 0 || g.Tick()%5 != 0 || body.Pos.Len() > Range {
		return nil
	}
	_, shot, err := w.Shot.Spawn()
	if err == nil {
		shot.Pos, shot.Vel = body.Pos, body.Pos.Unit().Scale(-700)
	}
	return err
}

// Update ages the flower, and begins the next wave once the blast has passed.
func (f *Flower) Update(g *engine.Game, w *World, self FlowerHandle) error {
	f.Age++
	if f.Blast == 0 {
		return nil
	}
	if f.Blast += float32(blastSpeed * g.DT()); f.Blast < maxBlastRadius {
		return nil
	}
	run, _, _, _ := w.Cast()
	if int(f.Wave) == len(pattern.Waves)-1 {
		f.Blast, run.Mode = 0, ModeWon
	} else {
		*f, run.Sand = Flower{Wave: f.Wave + 1}, MaxSand
	}
	return nil
}

// Update moves the shot until it hits the flower.
func (s *Shot) Update(g *engine.Game, w *World, self ShotHandle) error {
	if s.Pos = s.Pos.AddScaled(s.Vel, g.DT()); s.Pos.Len() > flowerHitRadius {
		return nil
	}
	_, flower, ship, _ := w.Cast()
	flower.Wounds++
	ship.Score += 10
	w.emitSparks(g, s.Pos, 4, 110, pattern.Waves[flower.Wave].Color)
	w.Shot.Release(self)
	return nil
}

// Update moves the spark until its lifetime ends.
func (s *Spark) Update(g *engine.Game, w *World, self SparkHandle) error {
	s.Vel = s.Vel.Scale(0.97)
	s.Pos = s.Pos.AddScaled(s.Vel, g.DT())
	if s.Life -= g.DT(); s.Life <= 0 {
		w.Spark.Release(self)
	}
	return nil
}
