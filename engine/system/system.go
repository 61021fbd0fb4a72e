// Package system connects an optional system, such as package particles, to a game
// without importing package engine.
package system

import (
	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Host is a running game: an *engine.Game, from Config.Load on.
type Host interface {
	GetServices() *Services
}

// Services are the parts of a game that optional systems use.
type Services struct {
	Frame
	// Limits is the schema's engine block.
	Limits  generated.Limits
	Levels  *level.Manager
	Pools   *generated.World
	Assets  *asset.Manager
	Store   *draw.Store
	Physics *physics.Space
	// WatchLimits adds counters to the overlay and the report, and logs the first
	// refusal of each.
	WatchLimits func(counters ...*limit.Counter)
	// ObserveTicks calls an observer around every later tick.
	ObserveTicks func(TickObserver)
}

// A Frame is the methods of engine.Game that describe the present moment.
type Frame interface {
	Tick() uint64
	DT() float32
	Time() float64
	Fraction() float32
	Screen() geom.Vec2
}

// NoStep is the step of a tick that no rollback timeline runs.
const NoStep = -1

// A TickObserver is told of every run of a tick, repeated ones included.
type TickObserver interface {
	// BeginTick gets the tick's number in the rollback timeline, which counts paused
	// ticks too, or [NoStep]. isMuted is set while a peer catches up with a match.
	BeginTick(step int, isMuted bool)
	EndTick()
}
