package physics

import (
	"math"

	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// massProperties describe a collider of uniform density.
type massProperties struct {
	centroid       geom.Vec2 // relative to the collider's origin
	unitInertia    float32   // about the centroid, for a mass of 1
	boundingRadius float32   // about the centroid
}

// computeCapsuleMass returns the area of a capsule and its inertia per unit mass.
func computeCapsuleMass(radius, halfLength float32) (area, unitInertia float32) {
	boxArea, circleArea := float32(4*radius*halfLength), float32(math.Pi*radius*radius)
	radius2, length2 := float32(radius*radius), float32(halfLength*halfLength)
	boxInertia := (radius2 + length2) / 3
	if area = boxArea + circleArea; area == 0 {
		return 0, boxInertia
	}
	// The centroid of each half disc is 4r/3π beyond the end of the box.
	circleInertia := float32(radius2/2) + length2 + float32(halfLength*radius*(8/(3*math.Pi)))
	return area, float32(boxArea/area*boxInertia) + float32(circleArea/area*circleInertia)
}

// computeShapeMass returns the area of a convex shape, its centroid and its
// inertia per unit mass.
func computeShapeMass(shape *planar.Shape) (area float32, centroid geom.Vec2, unitInertia float32) {
	first := shape.Point(0)
	if shape.Len() < 3 {
		half := shape.Point(shape.Len() - 1).Sub(first).Scale(0.5)
		area, unitInertia = computeCapsuleMass(shape.Radius(), half.Len())
		return area, first.Add(half), unitInertia
	}
	for i := 2; i < shape.Len(); i++ {
		a, b := shape.Point(i-1).Sub(first), shape.Point(i).Sub(first)
		triangle := float32(a.Cross(b) / 2)
		area += triangle
		centroid = centroid.AddScaled(a.Add(b), triangle/3)
		unitInertia += triangle * (a.LenSq() + a.Dot(b) + b.LenSq()) / 6
	}
	centroid = centroid.Scale(1 / area)
	return area, first.Add(centroid), clampToPositive(unitInertia/area - centroid.LenSq())
}

// computeInnerRadius returns the radius of a circle that fits in shape. A convex
// polygon holds one of a third of its minimum width.
func computeInnerRadius(shape *planar.Shape) float32 {
	if shape.Len() < 3 {
		return shape.Radius()
	}
	minWidth := float32(planar.MaxCoordinate)
	for i := range shape.Len() {
		var width float32
		normal, vertex := shape.Normal(i), shape.Point(i)
		for j := range shape.Len() {
			width = max(width, normal.Dot(vertex.Sub(shape.Point(j))))
		}
		minWidth = min(minWidth, width)
	}
	return shape.Radius() + minWidth/3
}

// computeProperties sets the fields of d that follow from its shapes.
func (d *definition) computeProperties() {
	// minArea gives weight to segments and points when nothing else has any.
	const minArea = 1e-9
	parts := d.parts
	if parts == nil {
		parts = []planar.Body{d.hull.At(geom.Vec2{}, 0)}
	}
	var totalArea float32
	d.innerRadius = planar.MaxCoordinate
	for i := range parts {
		shape := parts[i].Shape()
		area, centroid, unitInertia := computeShapeMass(&shape)
		area = max(area, minArea)
		totalArea += area
		// The running centroid and inertia are updated by the parallel axis theorem.
		weight, offset := area/totalArea, centroid.Add(parts[i].Pos()).Sub(d.mass.centroid)
		d.mass.unitInertia = float32((1-weight)*(d.mass.unitInertia+float32(weight*offset.LenSq()))) + float32(weight*unitInertia)
		d.mass.centroid = d.mass.centroid.AddScaled(offset, weight)
		d.innerRadius = min(d.innerRadius, computeInnerRadius(&shape))
	}
	for i := range parts {
		shape := parts[i].Shape()
		for j := range shape.Len() {
			vertex := shape.Point(j).Add(parts[i].Pos())
			d.mass.boundingRadius = max(d.mass.boundingRadius, vertex.Sub(d.mass.centroid).Len()+shape.Radius())
			d.digest = d.digest.addVector(vertex).addFloats(shape.Radius(), d.halfHeight)
		}
	}
}

// computeMass returns the properties of a valid collider, as seen from above.
func (s *shapeRegistry) computeMass(c *Collider) massProperties {
	switch c.Kind {
	case generated.ColliderKindBox, generated.ColliderKindSegment, generated.ColliderKindCuboid:
		square := c.Half.LenSq()
		return massProperties{unitInertia: square / 3, boundingRadius: sqrt(square)}
	case generated.ColliderKindCapsule:
		_, unitInertia := computeCapsuleMass(c.Half.X, c.Half.Y)
		return massProperties{unitInertia: unitInertia, boundingRadius: c.Half.X + c.Half.Y}
	case generated.ColliderKindDefined:
		if d := s.defined[c.Id]; d != nil {
			return d.mass
		}
		return massProperties{}
	}
	return massProperties{unitInertia: float32(c.Half.X * c.Half.X / 2), boundingRadius: c.Half.X}
}

func getInverseMass(spec *Body) float32 {
	if spec.Mass > 0 {
		return 1 / max(spec.Mass, 1/maxMagnitude)
	}
	return 1
}

// getInverseInertia returns 0 for a body that torque cannot rotate.
func getInverseInertia(spec *Body, mass *massProperties) float32 {
	// A smaller collider is a point, whose inertia would overflow when inverted.
	const minUnitInertia = 1e-6
	if spec.Kind != generated.BodyKindRigid || spec.Upright || mass.unitInertia < minUnitInertia {
		return 0
	}
	return getInverseMass(spec) / mass.unitInertia
}

// ComputeInertia returns a's moment of inertia about its center of mass, in
// units of mass × pixels². It is 0 for a body that torque cannot rotate.
func (s *Space) ComputeInertia(a *generated.Actor) float32 {
	mass := s.shapes.computeMass(&a.Body.Collider)
	if inverse := getInverseInertia(&a.Body, &mass); inverse > 0 {
		return 1 / inverse
	}
	return 0
}

// ComputeCenterOfMass returns the centroid of a's collider, in the world.
func (s *Space) ComputeCenterOfMass(a *generated.Actor) geom.Vec2 {
	centroid := s.shapes.computeMass(&a.Body.Collider).centroid
	return getColliderOrigin(a).Add(rotate(centroid, computeRotation(getColliderAngle(a))))
}

// ApplyForce applies a force at a point in the world during the next step. It
// adds to Body.Force and Body.Torque, which move dynamic and rigid bodies.
func (s *Space) ApplyForce(a *generated.Actor, force, point geom.Vec2) {
	a.Body.Force = a.Body.Force.Add(force)
	a.Body.Torque += point.Sub(s.ComputeCenterOfMass(a)).Cross(force)
}

// ApplyImpulse changes the velocities of a dynamic or rigid body at once, as an
// impulse at a point in the world does. It has no effect on other bodies.
func (s *Space) ApplyImpulse(a *generated.Actor, impulse, point geom.Vec2) {
	if respondsToForces(&a.Body) {
		mass := s.shapes.computeMass(&a.Body.Collider)
		a.Vel = a.Vel.AddScaled(impulse, getInverseMass(&a.Body))
		a.AngularVel += float32(point.Sub(s.ComputeCenterOfMass(a)).Cross(impulse) * getInverseInertia(&a.Body, &mass))
	}
}
