package main

import (
	"math"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/internal/determinism/testdata/game/steering"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

type meters float64

func interpolate[T float32 | float64](a, b, t T) T { return a + (b-a)*t } // expect: fusion

func clampUnit(x float32) float32 { return min(x, 1) }

func (e *Enemy) Update(g *engine.Game, w *World, self EnemyHandle) error {
	a, b, dt := e.Speed, e.Pos.X, g.DT()
	e.Pos.X = a*b + dt      // expect: fusion
	e.Pos.X = dt - -(a * b) // expect: fusion
	e.Pos.Y += a * dt       // expect: fusion
	e.Pos.Y -= a*b*dt - b*3 // expect: fusion fusion

	temporary := a * b // expect: fusion
	e.Speed = temporary + 1
	e.Vel.X *= a - b // expect: fusion
	e.Pos = e.Pos.Add(e.Vel)
	e.Pos = e.Pos.Sub(geom.Vec2{X: a * dt}) // expect: fusion
	e.Speed = steering.Square(a) + b
	e.Speed = steering.Offset(a * b) // expect: fusion
	e.Speed = interpolate(a, b, dt)
	e.Speed = float32(meters(a)*meters(b) + 1) // expect: fusion

	e.Speed = float32(a*b) + dt
	e.Speed = a*2 + b*0.5 + a/3 + 3*1.7
	e.Speed = float32(int(a)*int(b) + 1)
	e.Speed = (a + b) * dt
	e.Speed = clampUnit(a * b)
	e.Pos = e.Pos.Add(geom.V(a*dt, b*dt)).AddScaled(e.Pos, a*dt)
	overwritten := a * b
	overwritten = float32(overwritten)
	e.Pos.X = overwritten + 1
	kept := a * dt // expect: fusion
	if e.Speed < -1 {
		e.Pos.Y, kept = a*b, 0
		return nil
	}
	e.Pos.Y += kept

	e.Pos.X = a*b + dt //akgl:ignore It is silenced.
	//akgl:ignore The next line is silenced.
	e.Pos.X = a*b + dt
	e.Pos.X = a*b + dt // expect: fusion

	e.Pos.Y = float32(math.Sqrt(math.Floor(steering.Wave(1))))
	e.Pos.Y = float32(math.Pow(2, sineTable[1]+decay)) // expect: math
	return nil
}

var (
	decay      = math.Exp(-1) // expect: math
	brightness = math.Exp(-2)
	sineTable  [4]float64
)

func init() {
	for i := range sineTable {
		sineTable[i] = math.Sin(float64(i)) // expect: math
	}
}
