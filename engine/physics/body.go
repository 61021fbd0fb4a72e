package physics

import (
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Body says how an actor collides. Assign one to the actor's Body field.
type Body = generated.Body

// A Collider is the shape of a Body.
type Collider = generated.Collider

// All is the mask that has every layer.
const All = ^uint32(0)

// Dynamic returns a body that falls, is stopped by solid bodies and tiles and pushes
// other dynamic bodies. Like the other kinds, it is on the first collision
// layer and collides with every layer.
func Dynamic(c Collider) Body { return newBody(c, generated.BodyKindDynamic) }

// Rigid returns a body that rotates: collisions, joints and forces give it
// torque, and its inertia follows from c, which must be planar. Its Vel is the
// velocity of its center of mass. It has no friction until Friction is set.
func Rigid(c Collider) Body { return newBody(c, generated.BodyKindRigid) }

// Moving returns a solid body that follows its velocity whatever is in the
// way. It pushes dynamic bodies, and carries those that stand on it.
func Moving(c Collider) Body { return newBody(c, generated.BodyKindMoving) }

// Static returns a solid body that no step moves.
func Static(c Collider) Body { return newBody(c, generated.BodyKindStatic) }

// Sensor returns a body that follows its velocity, passes through everything
// and reports what it overlaps.
func Sensor(c Collider) Body {
	b := Moving(c)
	b.Sensor = true
	return b
}

func newBody(c Collider, kind generated.BodyKind) Body {
	return Body{Collider: c, Kind: kind, Layers: 1, Mask: All, Mass: 1, GravityScale: 1}
}

// Box returns a rectangle that extends half.X and half.Y either way from the
// actor.
func Box(half geom.Vec2) Collider {
	return Collider{Kind: generated.ColliderKindBox, Half: half}
}

// Circle returns a circle centered on the actor.
func Circle(radius float32) Collider {
	return Collider{Kind: generated.ColliderKindCircle, Half: geom.V(radius, 0)}
}

// Capsule returns every point within radius of the line from halfHeight above
// the actor to halfHeight below it.
func Capsule(radius, halfHeight float32) Collider {
	return Collider{Kind: generated.ColliderKindCapsule, Half: geom.V(radius, halfHeight)}
}

// Segment returns the line from a to b, both relative to the actor.
func Segment(a, b geom.Vec2) Collider {
	half := b.Sub(a).Scale(0.5)
	return Collider{Kind: generated.ColliderKindSegment, Offset: a.Add(half), Half: half}
}

// Sphere returns a 3D ball whose lowest point is at the actor's elevation.
func Sphere(radius float32) Collider {
	return Collider{Kind: generated.ColliderKindSphere, Half: geom.V(radius, 0)}
}

// Cuboid returns a 3D box that rises height from the actor's elevation.
func Cuboid(half geom.Vec2, height float32) Collider {
	return Collider{Kind: generated.ColliderKindCuboid, Half: half, Height: height}
}

// Cylinder returns an upright 3D cylinder that rises height from the actor's
// elevation.
func Cylinder(radius, height float32) Collider {
	return Collider{Kind: generated.ColliderKindCylinder, Half: geom.V(radius, 0), Height: height}
}

// Defined returns the collider that [Space.Define] or [Space.Define3D] gives
// that name. A body holds only a hash of the name, so it survives saves and
// snapshots as long as the game defines the name on every run.
func Defined(name string) Collider {
	id := uint32(2166136261) // FNV-1a; saves hold it, so it never changes
	for i := range len(name) {
		id = (id ^ uint32(name[i])) * 16777619
	}
	return Collider{Kind: generated.ColliderKindDefined, Id: id}
}
