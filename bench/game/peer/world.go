package main

import (
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/akgl-go/akgl/examples/bullets/game"
	"github.com/akgl-go/akgl/examples/bullets/pattern"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

const dt = 1.0 / 60

var wave = &pattern.Waves[len(pattern.Waves)-1]

type world struct {
	tick     int
	score    int64
	hitCount int
	ship     geom.Vec2
	bullets  []game.Bullet
	shots    []game.Shot
	sparks   []game.Spark
	seeds    []pattern.Seed
}

func (w *world) copyFrom(src *world) {
	w.tick, w.score, w.hitCount, w.ship = src.tick, src.score, src.hitCount, src.ship
	w.bullets = append(w.bullets[:0], src.bullets...)
	w.shots = append(w.shots[:0], src.shots...)
	w.sparks = append(w.sparks[:0], src.sparks...)
}

func readAxis(negative, positive ebiten.Key) (value float32) {
	if ebiten.IsKeyPressed(negative) {
		value--
	}
	if ebiten.IsKeyPressed(positive) {
		value++
	}
	return value
}

func (w *world) update() {
	w.seeds = wave.Fire(w.seeds[:0], w.tick, w.ship.Angle())
	for _, s := range w.seeds {
		w.bullets = append(w.bullets, game.Bullet{Vel: s.Vel, Curl: s.Curl, Radius: s.Radius, Color: s.Color})
	}
	if w.moveBullets() && w.tick%6 == 0 {
		w.score += 100
		w.spawnSparks(w.ship, 3, geom.RGB(0xffffff))
	}
	direction := geom.V(readAxis(ebiten.KeyLeft, ebiten.KeyRight), readAxis(ebiten.KeyUp, ebiten.KeyDown))
	w.ship = game.Field.Clamp(w.ship.AddScaled(direction.Unit(), game.Speed*dt))
	if w.tick%5 == 0 {
		w.shots = append(w.shots, game.Shot{Pos: w.ship, Vel: w.ship.Unit().Scale(-700)})
	}
	for i := len(w.shots) - 1; i >= 0; i-- {
		s := &w.shots[i]
		if s.Pos = s.Pos.AddScaled(s.Vel, dt); s.Pos.Len() <= 30 {
			w.score += 10
			w.spawnSparks(s.Pos, 4, wave.Color)
			w.shots = swapRemove(w.shots, i)
		}
	}
	for i := len(w.sparks) - 1; i >= 0; i-- {
		s := &w.sparks[i]
		s.Pos, s.Vel = s.Pos.AddScaled(s.Vel, dt), s.Vel.Scale(0.97)
		if s.Life -= dt; s.Life <= 0 {
			w.sparks = swapRemove(w.sparks, i)
		}
	}
	w.tick++
}

func (w *world) moveBullets() (grazed bool) {
	bounds := game.Field.Grow(16)
	for i := len(w.bullets) - 1; i >= 0; i-- {
		b := &w.bullets[i]
		vel := b.Vel.AddScaled(b.Vel.Perp(), b.Curl)
		pos := b.Pos.AddScaled(vel, dt)
		b.Pos, b.Vel = pos, vel
		if !bounds.Contains(pos) {
			w.bullets = swapRemove(w.bullets, i)
		} else if distanceSquared := pos.Sub(w.ship).LenSq(); distanceSquared < 20*20 {
			if hitRadius := b.Radius + game.HitRadius; distanceSquared < hitRadius*hitRadius {
				w.hitCount++
			}
			grazed = true
		}
	}
	return grazed
}

// swapRemove deletes items[i] by moving the last item to index i.
func swapRemove[T any](items []T, i int) []T {
	items[i] = items[len(items)-1]
	return items[:len(items)-1]
}

func (w *world) spawnSparks(pos geom.Vec2, sparkCount int, color geom.Color) {
	for range sparkCount {
		vel := geom.Polar(40+80*rand.Float32(), 2*math.Pi*rand.Float32())
		w.sparks = append(w.sparks, game.Spark{Pos: pos, Vel: vel, Color: color, Life: 0.4 + 0.8*rand.Float32()})
	}
}
