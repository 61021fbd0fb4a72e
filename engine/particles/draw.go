package particles

import (
	"image"
	"image/color"
	"math"

	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A primitive is a built-in white image.
type primitive uint8

const (
	primitiveGlow primitive = iota
	primitiveCircle
	primitiveSquare
	primitiveCount
)

// primitiveSide is the size of each primitive's image, in pixels.
const primitiveSide = 32

func (s *System) loadPrimitives(l *asset.Loader) {
	const radius = primitiveSide / 2
	pixels := image.NewAlpha(image.Rect(0, 0, int(primitiveCount)*primitiveSide, primitiveSide))
	for y := range primitiveSide {
		for x := range primitiveSide {
			distance := math.Hypot(float64(x)+0.5-radius, float64(y)+0.5-radius)
			falloff := max(1-distance/radius, 0)
			for index, opacity := range [...]float64{
				primitiveGlow: falloff * falloff * (3 - 2*falloff), primitiveCircle: min(falloff*radius, 1), primitiveSquare: 1,
			} {
				pixels.SetAlpha(index*primitiveSide+x, y, color.Alpha{A: uint8(math.Round(255 * opacity))})
			}
		}
	}
	sheet := l.Picture("akgl/particle primitives", pixels)
	for i := range s.primitives {
		s.primitives[i] = sheet.Sub(image.Rect(i*primitiveSide, 0, (i+1)*primitiveSide, primitiveSide))
	}
}

// Draw draws the visible particles, oldest first, with one quad each. Call it from
// Config.Draw. An emitter with no layer of its own uses the list's.
func (s *System) Draw(d *draw.List) {
	s.followLevel()
	s.removeExpired()
	defer d.Restore(d.State())
	now, visible, defaultLayer, spriteFilter := s.services.Time(), d.Visible(), d.Layer(), d.Filter()
	var current *emitter
	for i := range s.particles {
		p := &s.particles[i]
		age := float32(now-p.emissionTime) - p.delay
		if age < 0 {
			continue
		}
		if e := p.emitter; e != current {
			current = e
			layer, filter := defaultLayer, spriteFilter
			if e.hasLayer {
				layer = e.layer
			}
			if !e.hasSprite() {
				filter = draw.Linear
			}
			d.SetLayer(layer)
			d.SetFilter(filter)
			d.SetBlend(e.blend)
		}
		s.drawParticle(d, p, age, visible)
	}
}

// computeMotion returns a particle's position and velocity at an age.
func (p *particle) computeMotion(age float32) (pos, vel geom.Vec2) {
	e := p.emitter
	// These are the first and second integrals of decay, the fraction of a velocity that drag leaves.
	decay, velocityFactor, accelerationFactor := float32(1), age, age*age/2
	if x := e.drag * age; x > 0.01 {
		preciseDecay, timeConstant := computeDecay(float64(x)), 1/float64(e.drag)
		distance := (1 - preciseDecay) * timeConstant
		decay, velocityFactor, accelerationFactor = float32(preciseDecay), float32(distance), float32((float64(x)*timeConstant-distance)*timeConstant)
	} else if x > 0 { // The series avoids cancellation.
		decay, velocityFactor, accelerationFactor = 1-x, age*(1-x/2), accelerationFactor*(1-x/3)
	}
	pos = p.offset.AddScaled(p.heading, p.speed*velocityFactor+e.radialAcceleration*accelerationFactor)
	vel = p.heading.Scale(p.speed*decay + e.radialAcceleration*velocityFactor)
	if e.swirl != 0 {
		axis := geom.Polar(1, e.swirl*age)
		pos, vel = rotateToAxis(pos, axis), rotateToAxis(vel.AddScaled(pos.Perp(), e.swirl), axis)
	}
	pos, vel = pos.AddScaled(e.gravity, accelerationFactor), vel.AddScaled(e.gravity, velocityFactor)
	return p.origin.AddScaled(pos, p.sourceScale).AddScaled(p.sourceVel, velocityFactor), vel.Scale(p.sourceScale).AddScaled(p.sourceVel, decay)
}

// computeDecay returns e^-x to within 1e-5, for x ≥ 0. It raises a series for e^(x/16)
// to the 16th power, which is several times as fast as math.Exp.
func computeDecay(x float64) float64 {
	t := x / 16
	square := t * t
	power := 1 + t + square*(1.0/2+t*(1.0/6)+square*(1.0/24))
	for range 4 {
		power *= power
	}
	return 1 / power
}

// rotateToAxis rotates v so that the X axis points along a unit vector.
func rotateToAxis(v, axis geom.Vec2) geom.Vec2 { return axis.Scale(v.X).AddScaled(axis.Perp(), v.Y) }

func (s *System) drawParticle(d *draw.List, p *particle, age float32, visible geom.Rect) {
	e, lifeFraction := p.emitter, age/p.lifetime
	img, topLeft, width := s.primitives[e.primitive], geom.V(-primitiveSide/2, -primitiveSide/2), float32(primitiveSide)
	if e.hasSprite() {
		sprite := s.services.Pools.Sprite.Get(e.sprite)
		if sprite == nil {
			return
		}
		var frame *asset.Frame
		if e.frame == nil {
			frame = s.services.Assets.GetFrameAtTime(e.sprite, age)
		} else {
			frame = s.services.Assets.GetFrameAtStep(e.sprite, e.frame.evaluateFrame(lifeFraction))
		}
		img, topLeft, width = frame.Image, frame.TopLeft.Sub(sprite.Origin), s.services.Pools.SpriteSheet.Get(sprite.Sheet).Size.X
	}
	scale := p.size
	if e.size != nil {
		scale *= e.size.evaluate(lifeFraction) / width
	}

	pos, vel := p.computeMotion(age)
	axis, scaleX := geom.V(1, 0), scale
	if angle := p.angle + p.spin*age; angle != 0 {
		axis = geom.Polar(1, angle)
	}
	if e.isAligned {
		speed, heading := vel.Len(), p.heading
		if speed > 0 {
			heading = vel.Scale(1 / speed)
		}
		axis, scaleX = rotateToAxis(axis, heading), scale+speed*e.stretch/width
	}
	axisX, axisY, size := axis.Scale(scaleX), axis.Perp().Scale(scale), img.Size()
	corner, edgeX, edgeY := pos.AddScaled(axisX, topLeft.X).AddScaled(axisY, topLeft.Y), axisX.Scale(size.X), axisY.Scale(size.Y)
	if extent := float32(math.Abs(float64(scaleX*size.X)) + math.Abs(float64(scale*size.Y))); !visible.Grow(extent).Contains(corner) {
		return
	}
	if c := e.computeColor(lifeFraction, p.tint); c.A != 0 {
		d.Quad(img, corner, corner.Add(edgeX), corner.Add(edgeY), c)
	}
}

func (e *emitter) computeColor(lifeFraction float32, tint geom.Color) geom.Color {
	from, to, fraction := e.color.findKeys(lifeFraction)
	// The weight is in 256ths, and each factor in 255ths.
	weight := uint32(fraction*256 + 0.5)
	alpha := (float32(from.A) + (float32(to.A)-float32(from.A))*fraction) * float32(tint.A) * e.opacity.evaluate(lifeFraction)
	interpolate := func(from, to, factor uint8) uint8 {
		return uint8(((uint32(from)*(256-weight)+uint32(to)*weight)*uint32(factor) + 256*255/2) / (256 * 255))
	}
	return geom.Color{
		R: interpolate(from.R, to.R, tint.R), G: interpolate(from.G, to.G, tint.G), B: interpolate(from.B, to.B, tint.B),
		A: uint8(alpha*(1.0/255) + 0.5),
	}
}
