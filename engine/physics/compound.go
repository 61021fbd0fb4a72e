package physics

import (
	"fmt"
	"slices"

	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/internal/bvh"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// MaxParts is the maximum number of convex parts in a compound collider.
const MaxParts = 1 << 15

// DefineCompound is [Space.Define] for a union of convex shapes, each placed
// relative to the actor. A rigid body's mass is spread evenly over their areas.
//
//	hammer, err := space.DefineCompound("hammer",
//		planar.Box(geom.V(20, 2)).At(geom.V(0, 0), 0),
//		planar.Circle(6).At(geom.V(20, 0), 0))
func (s *Space) DefineCompound(name string, parts ...planar.Body) (Collider, error) {
	d := &definition{name: name, parts: slices.Clone(parts)}
	if len(parts) == 0 || len(parts) > MaxParts {
		return s.register(d, fmt.Errorf("it has %d parts; expected 1 to %d", len(parts), MaxParts))
	}
	for i := range parts {
		if err := parts[i].Err(); err != nil {
			return s.register(d, fmt.Errorf("part %d: %w", i, err))
		}
	}
	items := make([]bvh.Item, len(parts))
	for i := range parts {
		items[i] = padBounds(broad.BoxOf(parts[i].Bounds()), All)
	}
	d.partTree.Init(len(items))
	d.partTree.Build(items)
	d.hull = buildOctagon(func(x, y float32) float32 {
		support := computeSupport(&parts[0], geom.V(x, y))
		for i := range parts {
			support = max(support, computeSupport(&parts[i], geom.V(x, y)))
		}
		return support
	})
	return s.register(d, d.hull.Err())
}

// DefineConcave is [Space.DefineCompound] for any polygon that does not cross
// itself, which it divides with [planar.Decompose].
func (s *Space) DefineConcave(name string, polygon []geom.Vec2) (Collider, error) {
	shapes, err := planar.Decompose(polygon)
	if err != nil {
		return s.register(&definition{name: name}, err)
	}
	parts := make([]planar.Body, len(shapes))
	for i, shape := range shapes {
		parts[i] = shape.At(geom.Vec2{}, 0)
	}
	return s.DefineCompound(name, parts...)
}

// CountParts returns the number of convex parts of a's collider, which is 1
// unless it is a compound.
func (s *Space) CountParts(a *generated.Actor) int {
	return max(len(s.shapes.getParts(&a.Body.Collider)), 1)
}

// PlacePart is [Space.Place] for one part, with an index below [Space.CountParts].
func (s *Space) PlacePart(a *generated.Actor, index int) planar.Body {
	return s.shapes.placePart(&a.Body.Collider, index, getColliderOrigin(a), getColliderAngle(a))
}

// getParts returns nil unless c is a compound.
func (s *shapeRegistry) getParts(c *Collider) []planar.Body {
	if c.Kind == generated.ColliderKindDefined {
		if d := s.defined[c.Id]; d != nil {
			return d.parts
		}
	}
	return nil
}

// visitPartsNear calls visit with each part of c that may be within radius of the
// segment from start to end, in c's own frame. A long rotated wall or a compound
// has a bounding box that covers much else.
func (s *shapeRegistry) visitPartsNear(c *Collider, start, end geom.Vec2, radius float32, visit func(part int)) {
	center, half := start.Add(end).Scale(0.5), end.Sub(start).Scale(0.5)
	half = geom.V(abs(half.X)+radius, abs(half.Y)+radius)
	switch c.Kind {
	case generated.ColliderKindBox:
		if abs(center.X) > c.Half.X+half.X || abs(center.Y) > c.Half.Y+half.Y {
			return
		}
	case generated.ColliderKindDefined:
		if d := s.defined[c.Id]; d.parts != nil {
			d.partTree.VisitOverlaps(&bvh.Item{Min: center.Sub(half), Max: center.Add(half), Layers: All}, visit)
			return
		}
	}
	visit(0)
}

// placePart returns a part of c when the collider's origin is at origin.
func (s *shapeRegistry) placePart(c *Collider, index int, origin geom.Vec2, angle float32) planar.Body {
	parts := s.getParts(c)
	if parts == nil {
		return s.getHull(c).At(origin, angle)
	}
	if offset := parts[index].Pos(); offset != (geom.Vec2{}) {
		origin = origin.Add(rotate(offset, computeRotation(angle)))
	}
	return parts[index].Shape().At(origin, angle)
}

// computeSupport returns the maximum dot product of a point of body with direction.
func computeSupport(body *planar.Body, direction geom.Vec2) float32 {
	shape := body.Shape()
	support := shape.Point(0).Dot(direction)
	for i := 1; i < shape.Len(); i++ {
		support = max(support, shape.Point(i).Dot(direction))
	}
	if shape.Radius() > 0 {
		support += float32(shape.Radius() * direction.Len())
	}
	return support + body.Pos().Dot(direction)
}
