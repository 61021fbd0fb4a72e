package main

// #cgo CXXFLAGS: -O2 -DNDEBUG
// #cgo LDFLAGS: -lbox2d
// #include "peer.h"
import "C"

import (
	"log"
	"slices"
	"time"
	"unsafe"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A simulator is one engine's copy of a scene.
type simulator interface {
	runStep() (nanoseconds float64)
	readPoses(bodies []bodySpec)
	writeVelocities(bodies []bodySpec)
	close()
}

// A simulation is a simulator and its measurements so far.
type simulation struct {
	simulator
	scene       *scene
	bodies      []bodySpec
	nanoseconds float64
	accuracy    accuracy
}

func newSimulation(s *scene, engine simulator) *simulation {
	return &simulation{simulator: engine, scene: s, bodies: slices.Clone(s.bodies)}
}

// runSteps makes stepCount steps, and samples the accuracy after the last.
func (s *simulation) runSteps(stepCount int) {
	for range stepCount {
		if s.scene.steer != nil {
			s.readPoses(s.bodies)
			s.scene.steer(s.bodies)
			s.writeVelocities(s.bodies)
		}
		s.nanoseconds += s.runStep()
	}
	previous := slices.Clone(s.bodies)
	s.readPoses(s.bodies)
	s.accuracy.addSample(s.scene, s.bodies, previous)
}

func (s *simulation) getMeanTime() float64 { return s.nanoseconds / float64(s.scene.stepCount) }

type box2D struct{ peer *C.Peer }

func newBox2D(s *scene) box2D {
	allowSleep := C.int(0)
	if s.allowSleep {
		allowSleep = 1
	}
	return box2D{C.peer_new(&s.bodies[0], C.int(len(s.bodies)), unsafe.SliceData(s.joints), C.int(len(s.joints)), C.float(s.gravity), allowSleep)}
}

func (b box2D) runStep() float64                  { return float64(C.peer_step(b.peer)) }
func (b box2D) readPoses(bodies []bodySpec)       { C.peer_read_poses(b.peer, &bodies[0]) }
func (b box2D) writeVelocities(bodies []bodySpec) { C.peer_write_velocities(b.peer, &bodies[0]) }
func (b box2D) close()                            { C.peer_free(b.peer) }

// A game is a headless akgl game, whose actors' slots are the scene's indexes.
type game struct {
	*engine.Game
	world *World
	input input.State
}

func newGame(s *scene, workerCount int) *game {
	w := NewWorld()
	g := &game{world: w, Game: harness.Must(engine.New(engine.Config{
		World: w, Environment: []string{},
		Properties: engine.Properties{Gravity: geom.V(0, s.gravity*pixelsPerMeter), NoSleep: !s.allowSleep, PhysicsWorkers: workerCount},
		OnLimit:    func(_ *engine.Game, c *limit.Counter) { log.Fatalf("%s was reached; raise it in akgl.yaml", c.Key) },
	}))}
	handles := make([]engine.ActorHandle, len(s.bodies))
	for i := range s.bodies {
		h, a, err := w.Actor.Spawn()
		harness.ExitOnError(err)
		spec := &s.bodies[i]
		handles[i], a.Body, a.Pos = h, g.convertBody(spec), getPosition(spec)
		a.Vel, a.AngularVel = convertToPixels(spec.vx, spec.vy), float32(spec.angular_velocity)
	}
	for _, spec := range s.joints {
		anchor := getPosition(&s.bodies[spec.a]).Add(convertToPixels(spec.ax, spec.ay))
		_, _, err := g.Physics.AddRevoluteJoint(handles[spec.a], handles[spec.b], anchor)
		harness.ExitOnError(err)
	}
	return g
}

func (g *game) convertBody(spec *bodySpec) physics.Body {
	half := convertToPixels(spec.half_width, spec.half_height)
	collider := physics.Box(half)
	switch spec.shape {
	case C.SHAPE_CIRCLE:
		collider = physics.Circle(half.X)
	case C.SHAPE_SEGMENT:
		collider = physics.Segment(half.Neg(), half)
	case C.SHAPE_FRAME:
		collider = harness.Must(g.Physics.DefineCompound("frame", placeParts(spec, geom.Vec2{}, 0)...))
	}
	body := [...]func(physics.Collider) physics.Body{
		C.BODY_STATIC: physics.Static, C.BODY_KINEMATIC: physics.Moving, C.BODY_RIGID: physics.Rigid, C.BODY_CHARACTER: physics.Dynamic,
	}[spec.kind](collider)
	body.Mass, body.Friction, body.Asleep = float32(spec.mass), float32(spec.friction), spec.asleep != 0
	// The peer has no contact listener, so rigid bodies report no events either.
	body.Silent = spec.kind == C.BODY_RIGID
	if spec.collides == 0 {
		body.Layers, body.Mask = 2, physics.All&^2
	}
	return body
}

// placeParts returns the convex shapes of spec at a pose, in pixels.
func placeParts(spec *bodySpec, pos geom.Vec2, angle float32) []planar.Body {
	half := convertToPixels(spec.half_width, spec.half_height)
	switch spec.shape {
	case C.SHAPE_CIRCLE:
		return []planar.Body{planar.Circle(half.X).At(pos, angle)}
	case C.SHAPE_FRAME:
		var walls []planar.Body
		for _, side := range [...]float32{-half.X, half.X} {
			walls = append(walls,
				planar.Box(geom.V(half.Y, half.X)).At(pos.Add(geom.V(side, 0).Rotate(angle)), angle),
				planar.Box(half).At(pos.Add(geom.V(0, side).Rotate(angle)), angle))
		}
		return walls
	}
	return []planar.Body{planar.Box(half).At(pos, angle)}
}

func (g *game) runStep() float64 {
	start := time.Now()
	harness.ExitOnError(g.RunTick(&g.input))
	return float64(time.Since(start).Nanoseconds())
}

func (g *game) readPoses(bodies []bodySpec) {
	for h, a := range g.world.Actor.All() {
		body := &bodies[h.Slot]
		body.x, body.y, body.angle = C.float(a.Pos.X/pixelsPerMeter), C.float(a.Pos.Y/pixelsPerMeter), C.float(a.Angle)
	}
}

func (g *game) writeVelocities(bodies []bodySpec) {
	for h, a := range g.world.Actor.All() {
		a.Vel = convertToPixels(bodies[h.Slot].vx, bodies[h.Slot].vy)
	}
}

func (g *game) close() { harness.ExitOnError(g.Close()) }
