package particles

import (
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An Effect is the emitters of one file. akglgen dev reloads it in place; live
// particles finish with the definition that emitted them.
type Effect struct {
	emitters []*emitter
	seed     uint64 // a hash of the file's name
}

// An emitter is one kind of particle. Angles are in radians.
type emitter struct {
	count                                         valueRange
	rate                                          float32
	lifetime, delay, speed, scale, rotation, spin valueRange
	direction, spread                             float32
	shape                                         shape
	shapeSize                                     geom.Vec2 // X is a circle's or a ring's radius

	gravity                         geom.Vec2
	drag, radialAcceleration, swirl float32

	size, opacity, frame numberCurve // size and frame may be nil
	color                curve[geom.Color]
	sprite               generated.SpriteHandle
	primitive            primitive
	isAligned            bool
	stretch              float32
	blend                draw.Blend
	layer                int
	hasLayer             bool
}

func (e *emitter) hasSprite() bool { return e.sprite != generated.SpriteHandle{} }

// A shape is the area in which particles start.
type shape uint8

const (
	shapePoint shape = iota
	shapeCircle
	shapeRing
	shapeBox
)

// A valueRange is a uniform distribution.
type valueRange struct{ min, max float32 }

// A curve is a piecewise linear function of the fraction of a particle's life. It has
// at least one key, in order of increasing time.
type curve[V any] []curveKey[V]

type curveKey[V any] struct {
	time  float32
	value V
}

// findKeys returns the values before and after time, and the weight of the second.
func (c curve[V]) findKeys(time float32) (from, to V, weight float32) {
	next := 0
	for next < len(c) && c[next].time <= time {
		next++
	}
	if next == 0 || next == len(c) {
		value := c[max(next-1, 0)].value
		return value, value, 0
	}
	before, after := &c[next-1], &c[next]
	return before.value, after.value, (time - before.time) / (after.time - before.time)
}

type numberCurve curve[float32]

func (c numberCurve) evaluate(time float32) float32 {
	from, to, weight := curve[float32](c).findKeys(time)
	return from + (to-from)*weight
}

// evaluateFrame gives every frame from one key to the next, both included, an equal time.
func (c numberCurve) evaluateFrame(time float32) uint32 {
	from, to, weight := curve[float32](c).findKeys(time)
	if to < from {
		return uint32(from) - uint32(min((from-to+1)*weight, from-to))
	}
	return uint32(from) + uint32(min((to-from+1)*weight, to-from))
}
