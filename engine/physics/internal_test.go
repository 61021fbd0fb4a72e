package physics

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"

	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/internal/kernel"
	"github.com/akgl-go/akgl/engine/physics/scratch"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func TestScratchSizeCoversTheRecords(t *testing.T) {
	box, id := unsafe.Sizeof(broad.Box{}), unsafe.Sizeof(int32(0))
	index := box + 1 + broad.BytesPerBox
	// The IDs are bodyOfSlot and five of the rigid stage.
	actor := unsafe.Sizeof(body{}) + unsafe.Sizeof(kernel.Shape{}) + unsafe.Sizeof(rigidBody{}) + unsafe.Sizeof(loadSummary{}) + index + 6*id + 3
	// The character stages have two indexes, two IDs, and then two rows and a color set.
	actor += 2*index + 2*id + max(broad.BuildBytesPerBox, 2*unsafe.Sizeof(kernel.Row{})+id) - (4*unsafe.Sizeof(kernel.Row{}) + unsafe.Sizeof(rowForces{}) + unsafe.Sizeof(islandTotals{}) + id)
	// The hash table has under 6.5 entries for each contact.
	candidate := unsafe.Sizeof(kernel.Manifold{}) + unsafe.Sizeof(broad.Pair{}) + unsafe.Sizeof(manifoldSource{})
	contact := scratch.ManifoldsPerContact*candidate + unsafe.Sizeof(pendingContact{}) + unsafe.Sizeof(recordSummary{}) + 26 + 1
	getSize := func(actors, contacts, joints int) int {
		return scratch.Size(actors, contacts, joints) - scratch.SizeSolverBudget(actors, contacts, joints)
	}
	getBatchSize := func(contacts, points, axes int) int {
		return scratch.SizeSolver(0, contacts, points, axes) - scratch.SizeSolver(0, 0, 0, 0)
	}
	for name, c := range map[string]struct {
		allowed int
		needed  uintptr
	}{
		"actor":         {getSize(1, 0, 0) - getSize(0, 0, 0), actor},
		"contact":       {getSize(0, 1, 0) - getSize(0, 0, 0), contact},
		"joint":         {getSize(0, 0, 1) - getSize(0, 0, 0), unsafe.Sizeof(jointConstraint{}) + unsafe.Sizeof(jointAxes{}) + id},
		"row":           {scratch.SizeSolver(1, 0, 0, 0) - scratch.SizeSolver(0, 0, 0, 0), 4*unsafe.Sizeof(kernel.Row{}) + unsafe.Sizeof(rowForces{}) + unsafe.Sizeof(islandTotals{}) + id},
		"contact batch": {getBatchSize(1, 0, 0), unsafe.Sizeof(kernel.ContactBatch{})},
		"point batch":   {getBatchSize(0, 1, 0), unsafe.Sizeof(kernel.PointBatch{})},
		"axis batch":    {getBatchSize(0, 0, 1), unsafe.Sizeof(kernel.AxisBatch{})},
		// The characters' solver runs when the rigid one has released its memory.
		"character contacts": {scratch.ManifoldsPerContact * getBatchSize(1, 0, 0), kernel.LaneCount*(unsafe.Sizeof(contactConstraint{})+id) + 2*unsafe.Sizeof(kernel.CharacterBatch{})},
	} {
		if c.allowed < int(c.needed) {
			t.Errorf("%s: %d bytes are allowed; expected at least %d", name, c.allowed, c.needed)
		}
	}
	if allowed := getBatchSize(8000, 0, 0) / getBatchSize(1, 0, 0); allowed < 8000/kernel.LaneCount+kernel.MaxPadding {
		t.Errorf("8000 constraints are allowed %d batches; expected %d more than they fill", allowed, kernel.MaxPadding)
	}
}

func TestAxisAlignedSeparationMatchesPlanar(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	size := func() float32 { return 1 + 9*random.Float32() }
	pick := func() (half geom.Vec2, radius float32, shape planar.Shape) {
		switch half, radius = geom.V(size(), size()), size(); random.IntN(3) {
		case 0:
			return half, 0, planar.Box(half)
		case 1:
			return geom.Vec2{}, radius, planar.Circle(radius)
		}
		return geom.V(0, half.Y), radius, planar.Capsule(radius, half.Y)
	}
	for range 5000 {
		halfP, radiusP, shapeP := pick()
		halfQ, radiusQ, shapeQ := pick()
		at := geom.Polar(25*random.Float32(), size())
		p, q := shapeP.At(at, 0), shapeQ.At(geom.Vec2{}, 0)
		actual, expected := measureAxisAligned(at, halfP.Add(halfQ), radiusP+radiusQ), planar.Contact(&q, &p)
		if abs(actual.distance-expected.Distance) > 1e-4 || actual.normal.xy().Dot(expected.Normal) < 0.999 {
			t.Fatalf("at %v: actual %v, expected %v", at, actual, expected)
		}
	}
}

// The event pool's memory is read as Event values.
func TestEventHasTheLayoutOfItsPool(t *testing.T) {
	public, stored := reflect.TypeFor[Event](), reflect.TypeFor[generated.PhysicsEvent]()
	if public.NumField() != stored.NumField() {
		t.Fatalf("Event has %d fields, expected %d", public.NumField(), stored.NumField())
	}
	for i := range public.NumField() {
		if actual, expected := public.Field(i), stored.Field(i); actual.Name != expected.Name || actual.Offset != expected.Offset || !actual.Type.ConvertibleTo(expected.Type) {
			t.Errorf("field %d is %+v, expected %+v", i, actual, expected)
		}
	}
}
