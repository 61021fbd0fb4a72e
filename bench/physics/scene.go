package main

// #cgo CXXFLAGS: -O2 -DNDEBUG
// #cgo LDFLAGS: -lchipmunk -lbox2d
// #include "peer.h"
import "C"

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// steeringPeriod is the number of steps between a body's changes of direction.
const steeringPeriod = 30

type bodySpec = C.BodySpec

// A peerEngine is a peer library with one broadphase.
type peerEngine struct {
	id   C.int
	name string
}

var peerEngines = []peerEngine{{C.BOX2D, "Box2D"}, {C.CHIPMUNK_TREE, "Chipmunk (tree)"}, {C.CHIPMUNK_HASH, "Chipmunk (hash)"}}

// A layout is a scene of any body count, at constant density.
type layout struct {
	spacing float64 // the square root of the area per body, in pixels
	onGrid  bool    // false selects uniformly random positions
	// calibrationBodyCount is the scene size at which every peer setting is
	// searched. It must give enough contacts for a stable worst penetration.
	calibrationBodyCount int
	generateWidth        func(*rand.Rand) float64
}

// generateBodies returns bodyCount bodies in random spatial order, then four walls.
func (l *layout) generateBodies(bodyCount int) []bodySpec {
	r := rand.New(rand.NewPCG(1, 2))
	columnCount := int(math.Ceil(math.Sqrt(float64(bodyCount))))
	var specs []bodySpec
	for i, cell := range r.Perm(columnCount * columnCount)[:bodyCount] {
		width := l.generateWidth(r)
		generateCoordinate := func(gridIndex int) C.float {
			if !l.onGrid {
				return C.float(width/2 + r.Float64()*(float64(columnCount)*l.spacing-width))
			}
			return C.float((float64(gridIndex)+0.5)*l.spacing + (r.Float64()-0.5)*max(l.spacing-width, 0))
		}
		vel := geom.Polar(20+130*r.Float32(), 2*math.Pi*r.Float32())
		specs = append(specs, bodySpec{
			x: generateCoordinate(cell % columnCount), y: generateCoordinate(cell / columnCount), width: C.float(width), height: C.float(width),
			vx: C.float(vel.X), vy: C.float(vel.Y), isCircle: C.int(i % 2),
		})
	}
	const wallThickness = 32
	size := C.float(float64(columnCount) * l.spacing)
	for _, edge := range []C.float{-wallThickness / 2, size + wallThickness/2} {
		specs = append(specs,
			bodySpec{x: edge, y: size / 2, width: wallThickness, height: size + 2*wallThickness, isStatic: 1},
			bodySpec{x: size / 2, y: edge, width: size + 2*wallThickness, height: wallThickness, isStatic: 1})
	}
	return specs
}

// A simulation is one engine's copy of a scene. specs holds the current positions.
type simulation struct {
	specs     []bodySpec
	stepCount int
	step      func() (nanoseconds float64)
	close     func()
}

// runSteps returns the mean time of count steps.
func (s *simulation) runSteps(count int) (nanoseconds float64) {
	for range count {
		s.stepCount++
		for i := s.stepCount % steeringPeriod; i < len(s.specs); i += steeringPeriod {
			spec := &s.specs[i]
			vel := geom.V(float32(spec.vx), float32(spec.vy)).Rotate(float32((i + s.stepCount*s.stepCount) % 701))
			spec.vx, spec.vy = C.float(vel.X), C.float(vel.Y)
		}
		nanoseconds += s.step()
	}
	return nanoseconds / float64(count)
}

func newPeerSimulation(specs []bodySpec, c peerConfig) *simulation {
	specs = slices.Clone(specs)
	peer := C.newPeer(c.engine.id, &specs[0], C.int(len(specs)), C.int(c.substepCount), C.int(c.iterationCount))
	return &simulation{
		specs: specs,
		step:  func() float64 { return float64(C.stepPeer(peer, &specs[0])) },
		close: func() { C.freePeer(peer) },
	}
}

func newOurSimulation(specs []bodySpec) *simulation {
	specs = slices.Clone(specs)
	limits := generated.DefaultLimits()
	limits.Actors, limits.Contacts, limits.Events = len(specs), 6*len(specs), 6*len(specs)
	world := generated.NewWorld(limits)
	space := harness.Must(physics.New(physics.Config{World: world, Workers: 1}))
	for _, s := range specs {
		_, actor, err := world.Actor.Spawn()
		harness.ExitOnError(err)
		halfExtents := geom.V(float32(s.width), float32(s.height)).Scale(0.5)
		actor.Pos, actor.Body = geom.V(float32(s.x), float32(s.y)), physics.Dynamic(physics.Box(halfExtents))
		if s.isCircle != 0 {
			actor.Body = physics.Dynamic(physics.Circle(halfExtents.X))
		} else if s.isStatic != 0 {
			actor.Body = physics.Static(physics.Box(halfExtents))
		}
	}
	return &simulation{specs: specs, step: func() float64 {
		for h, actor := range world.Actor.All() {
			if spec := &specs[h.Slot]; spec.isStatic == 0 {
				actor.Vel = geom.V(float32(spec.vx), float32(spec.vy))
			}
		}
		start := time.Now()
		err := space.Step(1.0/60, physics.All)
		elapsed := time.Since(start)
		harness.ExitOnError(err)
		for h, actor := range world.Actor.All() {
			specs[h.Slot].x, specs[h.Slot].y = C.float(actor.Pos.X), C.float(actor.Pos.Y)
		}
		return float64(elapsed.Nanoseconds())
	}}
}
