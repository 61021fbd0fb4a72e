package mechanicstest

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

var seedCount = flag.Uint64("seeds", 120, "the number of random scenes")

const (
	// The room spans x from 0 to roomSize, and y from -roomSize to 0.
	roomSize = 20 * tileSize
	// Every collider of defineColliders lies within maxRadius of its actor.
	maxRadius = 20
)

func pickBetween(random *rand.Rand, lower, upper float32) float32 {
	return lower + float32(random.Float32()*(upper-lower))
}

// defineColliders returns one collider of each form, small and thin ones included.
func (f fixture) defineColliders() []physics.Collider {
	polygon, err := planar.Polygon([]geom.Vec2{{X: -12, Y: 8}, {X: 15, Y: 5}, {X: 2, Y: -14}})
	f.assertNoError(err)
	triangle, err := f.Define("triangle", polygon)
	f.assertNoError(err)
	hammer, err := f.DefineCompound("hammer", planar.Box(geom.V(14, 2)).At(geom.Vec2{}, 0), planar.Circle(6).At(geom.V(12, 0), 0))
	f.assertNoError(err)
	bracket, err := f.DefineConcave("bracket", []geom.Vec2{{X: -12, Y: -12}, {X: -5, Y: -12}, {X: -5, Y: 5}, {X: 12, Y: 5}, {X: 12, Y: 12}, {X: -12, Y: 12}})
	f.assertNoError(err)
	return []physics.Collider{
		physics.Circle(3), physics.Circle(14), physics.Box(geom.V(4, 4)), physics.Box(geom.V(13, 11)), physics.Box(geom.V(18, 2)),
		physics.Capsule(4, 12), triangle, hammer, bracket,
	}
}

// buildRoom encloses the room with segments, boxes of 1 px, or one layer of tiles.
func (f fixture) buildRoom(wallKind uint64) {
	const half, cellCount = roomSize / 2, roomSize / tileSize
	if wallKind == 2 {
		f.SetTerrain(&tileGrid{cells: geom.R(-1, -cellCount-1, cellCount+2, cellCount+2), isSolid: func(x, y int32) bool {
			return x == -1 || x == cellCount || y == 0 || y == -cellCount-1
		}})
		return
	}
	for _, outward := range []geom.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		extent := outward.Perp().Scale(half + 1)
		wall := physics.Segment(extent.Neg(), extent)
		if wallKind == 1 {
			wall = physics.Box(geom.V(max(extent.X, -extent.X, 0.5), max(extent.Y, -extent.Y, 0.5)))
		}
		f.spawnBody(physics.Static(wall), geom.V(half, -half).AddScaled(outward, half+float32(wallKind)/2))
	}
}

// spawnRandomBodies fills half of the cells of a grid, so that no two bodies
// overlap, and joins some neighbors with passive joints.
func (f fixture) spawnRandomBodies(random *rand.Rand, maxSpeed float32, hasJoints bool) (bodies []body) {
	const cellCount, pitch = 7, 2*maxRadius + 4
	colliders, maxRestitution := f.defineColliders(), []float32{0, 0.5, 1}[random.IntN(3)]
	for cell := range cellCount * cellCount {
		if random.IntN(2) == 0 {
			continue
		}
		pos := geom.V(float32(cell%cellCount*pitch+28), float32(-cell/cellCount*pitch-28))
		b := f.spawnRigid(colliders[random.IntN(len(colliders))], pos, pickBetween(random, 0.5, 10), float32(random.IntN(3))*0.4)
		b.Vel, b.Angle = geom.Polar(pickBetween(random, 0, maxSpeed), pickBetween(random, 0, 7)), pickBetween(random, 0, 7)
		b.AngularVel, b.Body.Bounce = pickBetween(random, -20, 20), maxRestitution*float32(random.IntN(2))
		if random.IntN(8) == 0 {
			b.Body.Kind, b.Body.Slides, b.AngularVel = physics.Dynamic(b.Body.Collider).Kind, true, 0
		}
		if count := len(bodies); hasJoints && count > 0 && bodies[count-1].Pos.Sub(pos).Len() < 1.5*pitch {
			f.addRandomJoint(random, bodies[count-1], b)
		}
		bodies = append(bodies, b)
	}
	return bodies
}

func (f fixture) addRandomJoint(random *rand.Rand, a, b body) {
	midpoint := a.Pos.Lerp(b.Pos, 0.5)
	var err error
	switch random.IntN(5) {
	case 0:
		_, _, err = f.AddRevoluteJoint(a.handle, b.handle, midpoint)
	case 1:
		_, _, err = f.AddWeldJoint(a.handle, b.handle, midpoint)
	case 2:
		_, _, err = f.AddDistanceJoint(a.handle, b.handle, a.Pos, b.Pos)
	case 3:
		_, _, err = f.AddRopeJoint(a.handle, b.handle, a.Pos, b.Pos)
	case 4:
		var slider *physics.Joint
		if _, slider, err = f.AddPrismaticJoint(a.handle, b.handle, midpoint, geom.V(1, 0)); err == nil {
			slider.LimitEnabled, slider.Lower, slider.Upper = true, -10, 10
		}
	}
	f.assertNoError(err)
}

// No scene has a source of energy. Soft constraints store some and return it, so
// the total is compared with its initial value, not with the previous step's.
func TestRandomScenesNeverTunnelOrGainEnergy(t *testing.T) {
	const energyTolerance = 0.01
	room := geom.R(0, -roomSize, roomSize, roomSize)
	// Seed 621 has a rigid body that presses one character onto another.
	seeds := []uint64{621}
	for seed := range *seedCount {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint("seed-", seed), func(t *testing.T) {
			f, random := newFixture(t, []float32{gravity, 0, 3 * gravity, gravity}[seed/3%4]), rand.New(rand.NewPCG(seed, 2))
			f.buildRoom(seed % 3)
			bodies := f.spawnRandomBodies(random, []float32{100, 600, 5000}[random.IntN(3)], random.IntN(2) == 0)
			initialEnergy := f.computeEnergy(bodies...)
			for step := range 4 * stepsPerSecond {
				f.runSteps(1)
				for i, b := range bodies {
					if center := f.ComputeCenterOfMass(b.Actor); !room.Contains(center) || math.IsNaN(float64(b.Angle)) {
						t.Fatalf("step %d: body %d, a %v %v, is at %v with angle %v; expected within %v", step, i, b.Body.Kind, b.Body.Collider.Kind, center, b.Angle, room)
					}
				}
				if energy := f.computeEnergy(bodies...); !(energy <= (1+energyTolerance)*initialEnergy) {
					t.Fatalf("step %d: the energy is %.3f times its initial value, expected at most %v", step, energy/initialEnergy, 1+energyTolerance)
				}
			}
		})
	}
}
