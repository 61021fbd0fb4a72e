// Package kernel holds the arithmetic of the physics solver, eight constraints
// at a time. Each kernel is generated twice from one description in the
// generator directory: as AVX2 assembly, and as Go that gives the same bits.
//
// A kernel reads its constraints from batches, and reaches bodies and manifolds
// through the batches' indices, which the assembly does not bounds-check. Its
// arrays have these rows:
//
//	velocities, displacements   x, y, and the rotation (or z); one unused
//	shapes                      the rows of a [Shape]
//	manifolds                   the rows of a [Manifold]
package kernel

//go:generate go run -C generator . ..

import (
	"unsafe"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// LaneCount is the number of constraints in a batch.
const LaneCount = 8

// A Row is the unit in which kernels gather and scatter.
type Row [4]float32

// A Mode selects an implementation of the kernels.
type Mode bool

const (
	// Portable runs on any processor. It solves the lanes of a batch in order, so
	// they may share a body.
	Portable Mode = false
	// Vector needs AVX2, and that no two lanes of a batch share a movable body.
	Vector Mode = true
)

// A Shape is a body as the rigid-body solver sees it at the start of a step.
type Shape struct {
	Center   geom.Vec2 // of mass
	Rotation geom.Vec2 // cosine and sine

	Half                  geom.Vec2 // of a box; for a circle, X is the radius
	Friction, Restitution float32

	Velocity        geom.Vec2
	AngularVelocity float32
	BoundingRadius  float32 // about Center

	InverseMass, InverseInertia float32
	RestitutionThreshold        float32 // the minimum approach speed that bounces
	InnerRadius                 float32
}

// Geometry is the two contact points of a pair of convex shapes. An arm is the
// cross product of a point, relative to A's center, with a direction.
type Geometry struct {
	Normal                geom.Vec2 // from A to B
	Friction, Restitution float32

	Arms        [2]float32 // with Normal
	Separations [2]float32

	TangentArm                  float32 // with Normal.Perp()
	ArmOffset, TangentArmOffset float32 // the arms of B's center
	RestitutionThreshold        float32

	InverseMassA, InverseInertiaA float32
	InverseMassB, InverseInertiaB float32
}

// A Manifold is a contact's geometry and loads.
type Manifold struct {
	Geometry

	// The loads are those of the last step on input, and of this one on output.
	Load, LoadMoment, FrictionLoad float32
	TotalImpulse                   float32

	// No kernel reads or writes the last row.
	BodyA, BodyB int32 // B is -1 for the terrain
	Record       int32 // in the contact cache
	Color        uint8
	Reported     bool // an event has announced its record or, once solved, none is due
	Touching     bool
}

// ViewShapes returns the same memory as rows.
func ViewShapes(shapes []Shape) [][4]Row {
	return unsafe.Slice((*[4]Row)(unsafe.Pointer(unsafe.SliceData(shapes))), len(shapes))
}

// ViewManifolds returns the same memory as rows.
func ViewManifolds(manifolds []Manifold) [][6]Row {
	return unsafe.Slice((*[6]Row)(unsafe.Pointer(unsafe.SliceData(manifolds))), len(manifolds))
}

// These fail to compile if a struct and its rows differ in size.
var (
	_ [unsafe.Sizeof([4]Row{})]byte = [unsafe.Sizeof(Shape{})]byte{}
	_ [unsafe.Sizeof([6]Row{})]byte = [unsafe.Sizeof(Manifold{})]byte{}
)

// selectMin and selectMax treat NaN and -0 as the x86 instructions do, which the
// built-in min and max do not.
func selectMin(x, y float32) float32 { return selectValue(x < y, x, y) }
func selectMax(x, y float32) float32 { return selectValue(x > y, x, y) }

func selectValue(condition bool, whenSet, whenClear float32) float32 {
	if condition {
		return whenSet
	}
	return whenClear
}
