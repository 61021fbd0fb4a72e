package scene

import (
	"math"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Interpolate returns a's transform at a fraction of the last tick. The angle
// follows the shorter arc.
func Interpolate(a *generated.Actor, fraction float32) (position geom.Vec2, angle, elevation float32) {
	if a.Teleported || fraction == 1 {
		return a.Pos, a.Angle, a.Elevation
	}
	rotation := a.Angle - a.LastAngle
	if rotation > math.Pi || rotation < -math.Pi {
		rotation = float32(math.Remainder(float64(rotation), 2*math.Pi))
	}
	return a.LastPos.Lerp(a.Pos, fraction), a.LastAngle + float32(rotation*fraction), a.LastElevation + float32((a.Elevation-a.LastElevation)*fraction)
}

func (r *Renderer) drawActors(f *Frame) {
	core := r.config.Pools.Actor.Core()
	actors, visible, keys := pool.Items[generated.Actor](core), r.config.List.Visible(), r.sortKeys[:0]
	for h, a := range pool.All[pool.Handle](core, actors) {
		switch {
		case a.Hidden || f.Options.SkipsActor(a) || r.config.Pools.Sprite.Get(a.Sprite) == nil:
		case f.Options.SortByY>>simulation.GetLayer(a)&1 != 0:
			if r.positionActor(f, a, visible, new(draw.Sprite)) != nil { // Only visible actors are sorted.
				position, _, _ := Interpolate(a, f.Fraction)
				keys = append(keys, uint64(toSortableBits(position.Y))<<32|uint64(h.Slot))
			}
		default:
			r.drawActor(f, a, visible)
		}
	}
	slices.Sort(keys)
	for _, key := range keys {
		r.drawActor(f, &actors[uint32(key)], visible)
	}
}

// toSortableBits maps floats to integers with the same order.
func toSortableBits(f float32) uint32 {
	bits := math.Float32bits(f)
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}

// positionActor sets options' transform and returns a's frame, or nil if it is not visible.
func (r *Renderer) positionActor(f *Frame, a *generated.Actor, visible geom.Rect, options *draw.Sprite) *asset.Frame {
	position, angle, elevation := Interpolate(a, f.Fraction)
	scale := a.Scale
	if f.Options.Perspective && f.Level.Map != nil {
		factor := f.Level.Map.Scale(position.Y)
		scale, elevation = scale.Scale(factor), float32(elevation*factor)
	}
	position.Y -= elevation
	step := a.Animation.Step
	if a.Animation.Playing != a.Sprite {
		step = 0
	}
	frame, origin := r.config.Assets.GetFrameAtStep(a.Sprite, step), r.config.Pools.Sprite.Get(a.Sprite).Origin

	// A culled actor uses no quad. The radius bounds every rotation and flip.
	topLeft, size := frame.TopLeft.Sub(origin), frame.Image.Size()
	boundingRadius := float32((max(-topLeft.X, topLeft.X+size.X) + max(-topLeft.Y, topLeft.Y+size.Y)) * max(scale.X, -scale.X, scale.Y, -scale.Y))
	if !visible.Grow(boundingRadius).Contains(position) {
		return nil
	}
	options.Pos, options.Origin, options.Scale, options.Angle = position, origin, draw.ScaleBy(scale.X, scale.Y), angle
	return frame
}

func (r *Renderer) drawActor(f *Frame, a *generated.Actor, visible geom.Rect) {
	options := draw.Sprite{Tint: draw.TintBy(a.Tint)}
	frame := r.positionActor(f, a, visible, &options)
	if frame == nil {
		return
	}
	if a.FlipX {
		options.Flip |= draw.FlipX
	}
	if a.FlipY {
		options.Flip |= draw.FlipY
	}
	if a.Additive {
		options.Blend = draw.Additive
	}
	r.config.List.SetLayer(int(simulation.GetLayer(a)))
	drawFrame(r.config.List, frame, &options)
}

// DrawSprite draws a sprite as it looks some seconds after it starts, or nothing
// if h is stale. options.Origin is added to the sprite's own.
func (r *Renderer) DrawSprite(d *draw.List, h generated.SpriteHandle, seconds float32, options *draw.Sprite) {
	if sprite := r.config.Pools.Sprite.Get(h); sprite != nil {
		options.Origin = options.Origin.Add(sprite.Origin)
		drawFrame(d, r.config.Assets.GetFrameAtTime(h, seconds), options)
	}
}

// drawFrame measures options.Origin from the center of the untrimmed frame, and
// mirrors the image about that point, so that flipping does not move a character.
func drawFrame(d *draw.List, frame *asset.Frame, options *draw.Sprite) {
	origin, size := options.Origin.Sub(frame.TopLeft), frame.Image.Size()
	if options.Flip&draw.FlipDiagonal != 0 {
		origin, size = geom.V(origin.Y, origin.X), geom.V(size.Y, size.X)
	}
	if options.Flip&draw.FlipX != 0 {
		origin.X = size.X - origin.X
	}
	if options.Flip&draw.FlipY != 0 {
		origin.Y = size.Y - origin.Y
	}
	options.Origin = origin
	d.Sprite(frame.Image, *options)
}
