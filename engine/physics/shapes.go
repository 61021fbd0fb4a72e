package physics

import (
	"errors"
	"fmt"

	"github.com/akgl-go/akgl/engine/physics/internal/bvh"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A shapeRegistry converts colliders to the narrowphases' shapes.
type shapeRegistry struct {
	tester  *narrowphase.Tester
	defined map[uint32]*definition
}

// A definition is a collider that does not fit in a Body.
type definition struct {
	name string
	// hull is the shape itself, or a convex bound of a compound or of a 3D shape's footprint.
	hull        planar.Shape
	parts       []planar.Body // of a compound
	partTree    bvh.Tree      // over the bounds of parts
	mass        massProperties
	innerRadius float32
	digest      checksum
	is3D        bool
	volume      narrowphase.Shape
	// centerZ and halfHeight locate volume along Z.
	centerZ, halfHeight float32
}

// Define names a planar shape, such as a polygon, and returns it as a collider.
// Defining a name again replaces its shape. It allocates, so call it while
// loading, and before any save that uses the name is played.
func (s *Space) Define(name string, shape planar.Shape) (Collider, error) {
	return s.register(&definition{name: name, hull: shape}, shape.Err())
}

// Define3D is [Space.Define] for any convex 3D shape, with Z as elevation. Its
// lowest point is put at the actor's elevation. Planar bodies, the terrain and
// queries use its bounding octagon.
func (s *Space) Define3D(name string, shape narrowphase.Shape) (Collider, error) {
	placed := shape.At(geom.Vec3{}, geom.Quat{W: 1})
	var failure error
	// The point nearest to a distant sphere is the support point in its direction.
	support := func(x, y, z float64) float32 {
		dir := geom.Vec3{X: x, Y: y, Z: z}
		far := narrowphase.Sphere(1).At(dir.Scale(1e8), geom.Quat{W: 1})
		c, err := s.shapes.tester.Contact(&placed, &far)
		if err != nil && !errors.Is(err, narrowphase.ErrNoConvergence) {
			failure = err
		}
		return float32(c.PointA.Dot(dir))
	}
	top, bottom := support(0, 0, 1), -support(0, 0, -1)
	d := &definition{
		name: name, is3D: true, volume: shape,
		hull:    buildOctagon(func(x, y float32) float32 { return support(float64(x), float64(y), 0) }),
		centerZ: float32((top + bottom) / 2), halfHeight: float32((top - bottom) / 2),
	}
	// The footprint does not determine the shape, so it is sampled from all sides.
	for i := range 26 {
		direction := i + i/13 // The 27 sign triples without (0, 0, 0).
		d.digest = d.digest.addFloats(support(float64(direction%3-1), float64(direction/3%3-1), float64(direction/9-1)), 0)
	}
	return s.register(d, failure)
}

func (s *Space) register(d *definition, err error) (Collider, error) {
	if err != nil {
		return Collider{}, fmt.Errorf("%w: defining collider %q: %w", ErrInvalid, d.name, err)
	}
	c := Defined(d.name)
	if old := s.shapes.defined[c.Id]; old != nil && old.name != d.name {
		return Collider{}, fmt.Errorf("%w: colliders %q and %q have the same hash; rename one", ErrInvalid, old.name, d.name)
	}
	d.computeProperties()
	s.shapes.defined[c.Id] = d
	s.registerDefinition(c)
	return c, nil
}

// DigestShapes returns a hash of the geometry of each defined collider, by name.
// Two worlds step alike only if they agree on those that they use. It allocates.
func (s *Space) DigestShapes() map[string]uint64 {
	digests := make(map[string]uint64, len(s.shapes.defined))
	for _, d := range s.shapes.defined {
		digests[d.name] = uint64(d.digest)
	}
	return digests
}

// buildOctagon returns the bounding rectangle of a shape with its corners beveled.
// support gives the largest dot product of a point of the shape with (x, y).
func buildOctagon(support func(x, y float32) float32) planar.Shape {
	lo, hi := geom.V(-support(-1, 0), -support(0, -1)), geom.V(support(1, 0), support(0, 1))
	corners := [...]geom.Vec2{lo, geom.V(hi.X, lo.Y), hi, geom.V(lo.X, hi.Y)}
	var points []geom.Vec2
	out, edge := geom.V(-1, -1), geom.V(1, 0)
	for _, corner := range corners {
		// Cutting a little short keeps rounding from making two cuts cross.
		cut := corner.Dot(out) - support(out.X, out.Y) - float32((hi.X-lo.X+hi.Y-lo.Y)/1024)
		cut = max(cut, 0)
		points = append(points, corner.AddScaled(edge.Perp(), cut), corner.AddScaled(edge, cut))
		out, edge = out.Perp(), edge.Perp()
	}
	shape, err := planar.Polygon(points)
	if err != nil { // Seen from above it has no area.
		return planar.Segment(lo, hi)
	}
	return shape
}

// getHull returns c as seen from above, without its offset. It is invalid if c
// is undefined.
func (s *shapeRegistry) getHull(c *Collider) planar.Shape {
	switch c.Kind {
	case generated.ColliderKindBox, generated.ColliderKindCuboid:
		return planar.Box(c.Half)
	case generated.ColliderKindCircle, generated.ColliderKindSphere, generated.ColliderKindCylinder:
		return planar.Circle(c.Half.X)
	case generated.ColliderKindCapsule:
		return planar.Capsule(c.Half.X, c.Half.Y)
	case generated.ColliderKindSegment:
		return planar.Segment(c.Half.Neg(), c.Half)
	case generated.ColliderKindDefined:
		if d := s.defined[c.Id]; d != nil {
			return d.hull
		}
	}
	return planar.Shape{}
}

// getHalfHeight returns half the height of c, and whether it is 3D.
func (s *shapeRegistry) getHalfHeight(c *Collider) (float32, bool) {
	switch c.Kind {
	case generated.ColliderKindSphere:
		return c.Half.X, true
	case generated.ColliderKindCuboid, generated.ColliderKindCylinder:
		return float32(c.Height / 2), true
	case generated.ColliderKindDefined:
		if d := s.defined[c.Id]; d != nil {
			return d.halfHeight, d.is3D
		}
	}
	return 0, false
}

// placeVolume returns the 3D collider of a with the center of its height at pos.
func (s *shapeRegistry) placeVolume(a *generated.Actor, pos vec3) narrowphase.Body {
	c := &a.Body.Collider
	half := toVec3(c.Half, c.Height/2).toFloat64()
	var shape narrowphase.Shape
	switch c.Kind {
	case generated.ColliderKindSphere:
		shape = narrowphase.Sphere(half.X)
	case generated.ColliderKindCuboid:
		shape = narrowphase.Box(half)
	case generated.ColliderKindCylinder:
		shape = narrowphase.Cylinder(half.X, half.Z)
	default:
		d := s.defined[c.Id]
		shape = d.volume
		pos.z -= d.centerZ
	}
	sin, cos := geom.Sincos(getColliderAngle(a) / 2)
	return shape.At(pos.toFloat64(), geom.Quat{Z: float64(sin), W: float64(cos)})
}

// getColliderAngle returns the angle by which a's collider is rotated.
func getColliderAngle(a *generated.Actor) float32 {
	if a.Body.Upright {
		return 0
	}
	return a.Angle
}

// getColliderOrigin returns where a's collider has its origin.
func getColliderOrigin(a *generated.Actor) geom.Vec2 {
	offset := a.Body.Collider.Offset
	if a.Angle != 0 && !a.Body.Upright && offset != (geom.Vec2{}) {
		offset = offset.Rotate(a.Angle)
	}
	return a.Pos.Add(offset)
}

// Place returns a's collider where it now is, as seen from above, for use with
// package planar or a query. It is invalid if a has no usable collider. For a
// compound collider it is a convex bound of the parts, which [Space.PlacePart] gives.
func (s *Space) Place(a *generated.Actor) planar.Body {
	return s.shapes.getHull(&a.Body.Collider).At(getColliderOrigin(a), getColliderAngle(a))
}
