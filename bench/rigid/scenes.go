package main

// #include "peer.h"
import "C"

import (
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Scenes are in meters, with Y down. Bodies have density 1 and friction 0.6.
const (
	pixelsPerMeter = 32
	gravity        = 10
)

type (
	bodySpec  = C.BodySpec
	jointSpec = C.JointSpec
)

// A scene is a list of bodies and joints that either engine can simulate.
type scene struct {
	bodies     []bodySpec
	joints     []jointSpec
	gravity    float32
	allowSleep bool
	stepCount  int
	// steer, if set, chooses every velocity before each step, outside the timing.
	steer func(bodies []bodySpec)
}

func (s *scene) addBody(kind, shape C.int, halfWidth, halfHeight, x, y C.float) *bodySpec {
	area := 4 * halfWidth * halfHeight
	if shape == C.SHAPE_CIRCLE {
		area = math.Pi * halfWidth * halfWidth
	}
	s.bodies = append(s.bodies, bodySpec{
		kind: kind, shape: shape, half_width: halfWidth, half_height: halfHeight, mass: area, friction: 0.6, x: x, y: y, collides: 1,
	})
	return &s.bodies[len(s.bodies)-1]
}

// addPyramid adds unit squares whose bottom row is centered on (x, y).
func (s *scene) addPyramid(baseCount int, x, y C.float) {
	for row := range baseCount {
		for column := range baseCount - row {
			s.addBody(C.BODY_RIGID, C.SHAPE_BOX, 0.5, 0.5, x+C.float(column)+C.float(row+1-baseCount)/2, y-0.5-C.float(row))
		}
	}
}

// newLargePyramid has 5,050 squares, with a base of 100.
func newLargePyramid() *scene {
	s := &scene{gravity: gravity, stepCount: 500}
	s.addBody(C.BODY_STATIC, C.SHAPE_BOX, 100, 1, 0, 1)
	s.addPyramid(100, 0, 0)
	return s
}

// newManyPyramids has 20×20 pyramids with a base of 10, on 20 segments.
func newManyPyramids() *scene {
	const count, pitch = 20, 11
	s := &scene{gravity: gravity, stepCount: 200}
	for row := range count {
		y := C.float(-pitch * row)
		s.addBody(C.BODY_STATIC, C.SHAPE_SEGMENT, count*pitch, 0, 0, y)
		for column := range count {
			s.addPyramid(10, pitch*(C.float(column)-count/2+0.5), y)
		}
	}
	return s
}

// newJointGrid has 100×100 circles that do not collide, with 19,800 revolute
// joints between neighbors. The 7 at the top center are static.
func newJointGrid() *scene {
	const count = 100
	s := &scene{gravity: gravity, stepCount: 500}
	for column := range count {
		for row := range count {
			index := C.int(len(s.bodies))
			body := s.addBody(C.BODY_RIGID, C.SHAPE_CIRCLE, 0.4, 0, C.float(column), C.float(row))
			if body.collides = 0; row == 0 && column >= count/2-3 && column <= count/2+3 {
				body.kind = C.BODY_STATIC
			}
			if row > 0 {
				s.joints = append(s.joints, jointSpec{a: index - 1, b: index, ay: 0.5, by: -0.5})
			}
			if column > 0 {
				s.joints = append(s.joints, jointSpec{a: index - count, b: index, ax: 0.5, bx: -0.5})
			}
		}
	}
	return s
}

// newTumbler has 45×45 small squares in a box that rotates at 25° per second.
func newTumbler() *scene {
	const count, pitch = 45, 0.4
	s := &scene{gravity: gravity, allowSleep: true, stepCount: 750}
	s.addBody(C.BODY_KINEMATIC, C.SHAPE_FRAME, 10, 0.5, 0, 0).angular_velocity = 25 * math.Pi / 180
	for i := range count * count {
		s.addBody(C.BODY_RIGID, C.SHAPE_BOX, 0.125, 0.125, pitch*(C.float(i%count)-count/2.0), pitch*(count/2.0-C.float(i/count)))
	}
	return s
}

// newSmash has a heavy box that flies into 120×80 sleeping squares, without gravity.
func newSmash() *scene {
	const columnCount, rowCount, size = 120, 80, 0.4
	s := &scene{allowSleep: true, stepCount: 300}
	projectile := s.addBody(C.BODY_RIGID, C.SHAPE_BOX, 4, 4, -20, 0)
	projectile.mass, projectile.vx = 8*projectile.mass, 40
	for i := range columnCount * rowCount {
		s.addBody(C.BODY_RIGID, C.SHAPE_BOX, size/2, size/2, 30+size*C.float(i/rowCount), size*C.float(i%rowCount-rowCount/2)).asleep = 1
	}
	return s
}

// newHorde has 5,000 frictionless circles of three sizes and equal mass, which
// do not rotate. They steer toward a static target, and pack around it.
func newHorde() *scene {
	const meter = C.float(pixelsPerMeter)
	radii, speeds := [...]C.float{4, 5, 8}, [...]float32{60, 35, 25}
	s := &scene{allowSleep: true, stepCount: 1160, steer: func(bodies []bodySpec) {
		for i := range bodies[1:] {
			body := &bodies[1+i]
			vel := getPosition(body).Unit().Scale(-speeds[i%3] / pixelsPerMeter)
			body.vx, body.vy = C.float(vel.X), C.float(vel.Y)
		}
	}}
	s.addBody(C.BODY_STATIC, C.SHAPE_CIRCLE, 6/meter, 0, 0, 0).friction = 0
	for i := range 5000 {
		body := s.addBody(C.BODY_CHARACTER, C.SHAPE_CIRCLE, radii[i%3]/meter, 0, C.float(i%71*17-600)/meter, C.float(i/71*17-600)/meter)
		body.mass, body.friction = 1, 0
	}
	return s
}

// newExcludedBodies has 10,000 moving circles that do not collide, on a square
// grid with the given pitch.
func newExcludedBodies(pitch C.float) *scene {
	s := &scene{}
	for i := range 10_000 {
		body := s.addBody(C.BODY_RIGID, C.SHAPE_CIRCLE, 0.25, 0, pitch*C.float(i%100), pitch*C.float(i/100))
		body.collides, body.vx = 0, 0.1
	}
	return s
}

// convertToPixels returns a vector of a spec in pixels.
func convertToPixels(x, y C.float) geom.Vec2 {
	return geom.V(float32(x), float32(y)).Scale(pixelsPerMeter)
}

func getPosition(body *bodySpec) geom.Vec2 { return convertToPixels(body.x, body.y) }
