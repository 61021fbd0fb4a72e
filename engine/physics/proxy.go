package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A shapeProxy is a placed collider, in few enough bytes to keep for every body.
// An axis-aligned one is a rectangle expanded by a radius, which covers boxes,
// circles and upright capsules. Any other holds only its bounds, and its shape is
// looked up when it is measured.
type shapeProxy struct {
	pos vec3 // the collider's origin, at the center of its height
	// half is an axis-aligned proxy's rectangle. Any other lies within half of
	// pos+boundsOffset.
	half         geom.Vec2
	radius       float32
	boundsOffset geom.Vec2
	innerRadius  float32 // of a circle that fits inside it, or less
	halfHeight   float32 // if it is 3D
	angle        float32
	kind         generated.ColliderKind
	axisAligned  bool
	is3D         bool
	isCompound   bool
}

// describeActor sets proxy, which is zero, to a's collider, and reports whether
// that is valid.
func (s *shapeRegistry) describeActor(proxy *shapeProxy, a *generated.Actor) bool {
	angle := getColliderAngle(a)
	return s.describe(proxy, a, a.Pos, angle, computeRotation(angle))
}

// describe is describeActor for any pose. rotation is that of angle.
func (s *shapeRegistry) describe(proxy *shapeProxy, a *generated.Actor, pos geom.Vec2, angle float32, rotation geom.Vec2) bool {
	c := &a.Body.Collider
	offset := c.Offset
	if angle != 0 {
		offset = rotate(offset, rotation)
	}
	proxy.pos.x, proxy.pos.y, proxy.angle, proxy.kind, proxy.axisAligned = pos.X+offset.X, pos.Y+offset.Y, angle, c.Kind, true
	switch {
	case c.Kind == generated.ColliderKindCircle:
		proxy.radius, proxy.innerRadius = c.Half.X, c.Half.X
	case c.Kind == generated.ColliderKindBox:
		proxy.half, proxy.innerRadius = c.Half, min(c.Half.X, c.Half.Y)
		if angle != 0 {
			cos, sin := abs(rotation.X), abs(rotation.Y)
			proxy.half, proxy.axisAligned = geom.V(c.Half.Dot(geom.V(cos, sin)), c.Half.Dot(geom.V(sin, cos))), false
		}
	case c.Kind == generated.ColliderKindCapsule && angle == 0:
		proxy.half.Y, proxy.radius, proxy.innerRadius = c.Half.Y, c.Half.X, c.Half.X
	case !s.describeGeneral(proxy, a):
		return false
	}
	return proxy.innerRadius >= 0 && proxy.half.Y >= 0 &&
		isInRange(abs(proxy.pos.x)+abs(proxy.pos.y)+proxy.half.X+proxy.half.Y+proxy.radius)
}

func (s *shapeRegistry) describeGeneral(proxy *shapeProxy, a *generated.Actor) bool {
	c := &a.Body.Collider
	hull := s.getHull(c)
	placed := hull.At(geom.Vec2{}, proxy.angle)
	if placed.Err() != nil {
		return false
	}
	bounds := placed.Bounds()
	proxy.axisAligned, proxy.half, proxy.boundsOffset = false, bounds.Size().Scale(0.5), bounds.Center()
	if c.Kind == generated.ColliderKindDefined {
		d := s.defined[c.Id]
		proxy.innerRadius, proxy.isCompound = d.innerRadius, d.parts != nil
	} else {
		proxy.innerRadius = computeInnerRadius(&hull)
	}
	if proxy.halfHeight, proxy.is3D = s.getHalfHeight(c); proxy.is3D {
		proxy.pos.z, proxy.innerRadius = a.Elevation+proxy.halfHeight, min(proxy.innerRadius, proxy.halfHeight)
	}
	return isInRange(abs(proxy.pos.z) + abs(proxy.boundsOffset.X) + abs(proxy.boundsOffset.Y))
}

// computeBounds returns a box that holds a's collider despite rounding, or false
// if a has no valid collider.
func (s *shapeRegistry) computeBounds(a *generated.Actor) (broad.Box, bool) {
	var proxy shapeProxy
	if a.Body.Collider.Kind == generated.ColliderKindNone || !s.describeActor(&proxy, a) {
		return broad.Box{}, false
	}
	return proxy.getBounds(getTolerance(proxy.pos)), true
}

// getBounds returns the proxy's bounding box, expanded by margin.
func (p *shapeProxy) getBounds(margin float32) broad.Box {
	x, y := p.pos.x+p.boundsOffset.X, p.pos.y+p.boundsOffset.Y
	w, h := p.half.X+p.radius+margin, p.half.Y+p.radius+margin
	return broad.Box{Min: geom.Vec2{X: x - w, Y: y - h}, Max: geom.Vec2{X: x + w, Y: y + h}}
}

// getCoreRadius bounds the distance from the origin to the proxy without its
// radius. Rotation by an angle moves the surface by at most their product.
func (p *shapeProxy) getCoreRadius() float32 { return p.half.Len() + p.boundsOffset.Len() }
