// Package bulk draws a pool or a slice of objects that have no actors, in one call.
//
// A [Batch] reads the fields that it is told of, interpolates, culls, animates
// and writes one quad for each visible object. A [Sorter] orders draws by y.
// Make both while loading; drawing does not allocate.
//
//	enemies := bulk.NewBatch(g, func(e *Enemy) bulk.Fields {
//		return bulk.Fields{Pos: &e.Pos, Vel: &e.Vel, Kind: (*uint8)(&e.Kind)}
//	}, bulk.Appearance{Sprite: bat}, bulk.Appearance{Sprite: brute})
//
//	enemies.DrawPool(d, w.Enemy.Core())
package bulk

import (
	"fmt"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/system"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Fields point at the fields of one object. All but Pos may be nil.
type Fields struct {
	Pos *geom.Vec2
	// Vel, in units a second, or else LastPos, the position as the tick began,
	// interpolates the object between ticks as an actor is.
	Vel, LastPos *geom.Vec2
	// Kind is an index into the batch's appearances.
	Kind *uint8
	// Scale multiplies the appearance's.
	Scale *float32
	// Tint replaces the appearance's. The zero color is invisible.
	Tint *geom.Color
	// FlipX mirrors the object left to right, about its position.
	FlipX *bool
	// Angle rotates the object about its position.
	Angle *float32
	// Time is the seconds since the object's sprite started. Without it, sprites play
	// on the game's time, and those that loop are staggered by slot.
	Time *float32
}

// An Appearance is what one kind of object looks like.
type Appearance struct {
	// Sprite is drawn with its origin at the object's position.
	Sprite generated.SpriteHandle
	// Image is drawn, centered, if Sprite is not loaded. With neither, nothing is.
	Image draw.Image
	// Offset moves the picture, in its own pixels.
	Offset geom.Vec2
	// Scale multiplies the picture's size. Zero means 1.
	Scale float32
	Tint  draw.Tint
}

// A Batch draws objects of type T.
type Batch[T comparable] struct {
	// Offset is added to every position.
	Offset geom.Vec2
	// ExtraSeconds extrapolates every object further along Fields.Vel.
	ExtraSeconds float32

	drawer
}

// NewBatch returns a Batch with one appearance for each value of Fields.Kind. It
// calls bind once. g may be nil, for a program with no engine.Game: there are
// then no sprites and no interpolation. A Batch takes 1 KiB for each appearance.
//
// If bind returns an invalid Fields, drawing reports a usage error.
func NewBatch[T comparable](g system.Host, bind func(*T) Fields, appearances ...Appearance) *Batch[T] {
	b, sample := new(Batch[T]), new(T)
	if g != nil {
		b.services = g.GetServices()
	}
	b.initialize(fmt.Sprintf("%T", *sample), unsafe.Pointer(sample), unsafe.Sizeof(*sample), bind(sample), appearances)
	return b
}

// GetAppearances returns the batch's appearances, which may be changed between draws.
func (b *Batch[T]) GetAppearances() []Appearance { return b.appearances }

// DrawSlice draws the visible objects in order, in the list's current state.
func (b *Batch[T]) DrawSlice(d *draw.List, objects []T) {
	if len(objects) > 0 && b.begin(d, b.Offset, b.ExtraSeconds) {
		b.drawRange(d, unsafe.Pointer(&objects[0]), nil, 0, len(objects))
		b.end(d)
	}
}

// DrawPool is [Batch.DrawSlice] for the live objects of a pool of T, in slot order.
// A pool whose objects are of another size is a usage error.
func (b *Batch[T]) DrawPool(d *draw.List, p *pool.Pool) {
	if p.Type().Size != b.layout.stride {
		d.RecordUsageError(b.poolError)
		return
	}
	if p.Len() == 0 || !b.begin(d, b.Offset, b.ExtraSeconds) {
		return
	}
	objects := unsafe.Pointer(&pool.Items[T](p)[0])
	for lo, hi := p.FindUsedRange(0); lo < hi; lo, hi = p.FindUsedRange(hi) {
		b.drawRange(d, objects, p.Generations(0, hi), int(lo), int(hi))
	}
	b.end(d)
}
