// Planar times 2D manifolds against Box2D 2.4, which is timed inside C++.
//
// Each row is 1,024 seeded pairs of 8 to 40 pixels in radius that overlap by up
// to 2 pixels. Circles have an angle of 0, and other shapes any angle. Both
// sides start from two local shapes, positions and angles, and produce the world
// normal, points and depths. Ours is Shape.At twice and Manifold.Set; the peer
// is two b2Transforms, the b2Collide function and b2WorldManifold::Initialize.
// Neither side has a warm start. Box2D 2.4 has no capsule.
package main

// #cgo CXXFLAGS: -O2
// #cgo LDFLAGS: -lbox2d
// #include "peer.h"
import "C"

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

const (
	pairCount = 1024
	// depthTolerance, in pixels, covers the 0.01 skin of each Box2D polygon.
	depthTolerance = 0.03
	// minNormalCosine is the minimum dot product of the two sides' normals.
	minNormalCosine = 0.999
	// maxMismatchCount allows for pairs whose two best separating axes nearly
	// tie, for which the engines may choose different reference edges.
	maxMismatchCount = pairCount / 200
)

func main() {
	harness.Main(
		newRow("circles", "b2CollideCircles", generateCircle, generateCircle),
		newRow("box-circle", "b2CollidePolygonAndCircle", generateBox, generateCircle),
		newRow("polygon-circle", "b2CollidePolygonAndCircle", generatePolygon, generateCircle),
		newRow("segment-circle", "b2CollideEdgeAndCircle", generateSegment, generateCircle),
		newRow("boxes", "b2CollidePolygons", generateBox, generateBox),
		newRow("polygons", "b2CollidePolygons", generatePolygon, generatePolygon),
		newRow("segment-box", "b2CollideEdgeAndPolygon", generateSegment, generateBox),
	)
}

type shapeGenerator func(*rand.Rand) planar.Shape

func generateSize(r *rand.Rand) float32 { return 8 + 32*r.Float32() }

func generateCircle(r *rand.Rand) planar.Shape { return planar.Circle(generateSize(r)) }

func generateBox(r *rand.Rand) planar.Shape {
	return planar.Box(geom.V(generateSize(r), generateSize(r)))
}

func generateSegment(r *rand.Rand) planar.Shape {
	return planar.Segment(geom.V(-generateSize(r), 0), geom.V(generateSize(r), 0))
}

// generatePolygon returns 3 to 8 vertices, unevenly spaced on an ellipse.
func generatePolygon(r *rand.Rand) planar.Shape {
	vertices, radii := make([]planar.Vec2, 3+r.IntN(6)), geom.V(generateSize(r), generateSize(r))
	for i := range vertices {
		vertices[i] = geom.Polar(1, 2*math.Pi*(float32(i)+r.Float32()/2)/float32(len(vertices))).Mul(radii)
	}
	return harness.Must(planar.Polygon(vertices))
}

// A bodySpec is a shape in local coordinates, and its pose.
type bodySpec struct {
	pos   planar.Vec2
	angle float32
	shape planar.Shape
}

func generateBodySpec(r *rand.Rand, shape planar.Shape, pos planar.Vec2) bodySpec {
	if shape.Len() == 1 {
		return bodySpec{pos, 0, shape}
	}
	return bodySpec{pos, 7 * r.Float32(), shape}
}

// generatePair moves shapeB into shapeA from a random direction. It reports
// false if they do not overlap, as when two sharp vertices pass each other.
func generatePair(r *rand.Rand, shapeA, shapeB planar.Shape) (pair [2]bodySpec, overlaps bool) {
	offset := geom.Polar(200, 7*r.Float32())
	a := generateBodySpec(r, shapeA, geom.V(2000*r.Float32(), 2000*r.Float32()))
	b := generateBodySpec(r, shapeB, a.pos.Add(offset))
	bodyA, bodyB := shapeA.At(a.pos, a.angle), shapeB.At(b.pos, b.angle)
	hit, _ := planar.ShapeCast(&bodyB, offset.Neg(), &bodyA)
	b.pos = b.pos.AddScaled(offset, -hit.Fraction).AddScaled(hit.Normal, -0.1-1.9*r.Float32())
	bodyB.MoveTo(b.pos)
	return [2]bodySpec{a, b}, planar.Contact(&bodyA, &bodyB).Distance < -0.05
}

func (b *bodySpec) convertToC() C.BodySpec {
	s := C.BodySpec{vertexCount: C.int(b.shape.Len()), radius: C.float(b.shape.Radius()), x: C.float(b.pos.X), y: C.float(b.pos.Y), angle: C.float(b.angle)}
	for i := range b.shape.Len() {
		s.vertices[i] = [2]C.float{C.float(b.shape.Point(i).X), C.float(b.shape.Point(i).Y)}
	}
	return s
}

func newRow(name, peerName string, generateA, generateB shapeGenerator) harness.Row {
	return harness.Row{Name: "planar/world-" + name, Target: 1.2, Setup: func() harness.Comparison {
		r := rand.New(rand.NewPCG(1, 2))
		var pairs [][2]bodySpec
		var peerSpecs []C.BodySpec
		for len(pairs) < pairCount {
			if pair, overlaps := generatePair(r, generateA(r), generateB(r)); overlaps {
				pairs, peerSpecs = append(pairs, pair), append(peerSpecs, pair[0].convertToC(), pair[1].convertToC())
			}
		}
		scene := C.newScene(&peerSpecs[0], pairCount)
		return harness.Comparison{
			Ours:   harness.NewSampler(5*time.Millisecond, pairCount, func() { collidePairs(pairs) }),
			Peers:  []harness.Peer{{Name: peerName, Sample: func() float64 { return float64(C.timeScene(scene, 100)) }}},
			Verify: func(int) (string, error) { return verifyManifolds(pairs, scene) },
		}
	}}
}

// collidePairs returns the manifold of the last pair.
func collidePairs(pairs [][2]bodySpec) (m planar.Manifold) {
	var bodyA, bodyB planar.Body
	for i := range pairs {
		a, b := &pairs[i][0], &pairs[i][1]
		bodyA.Set(&a.shape, a.pos, a.angle)
		bodyB.Set(&b.shape, b.pos, b.angle)
		m.Set(&bodyA, &bodyB, 0)
	}
	return m
}

func verifyManifolds(pairs [][2]bodySpec, scene *C.Scene) (note string, err error) {
	mismatchCount := 0
	for i := range pairs {
		actual, expected := collidePairs(pairs[i:i+1]), C.getContact(scene, C.int(i))
		if actual.Count == 0 || expected.pointCount == 0 {
			return "", fmt.Errorf("pair %d has %d points in akgl and %d in Box2D; expected at least 1", i, actual.Count, expected.pointCount)
		}
		separation := min(actual.Points[0].Distance, actual.Points[actual.Count-1].Distance)
		if math.Abs(float64(separation)-float64(expected.separation)) > depthTolerance ||
			actual.Normal.Dot(geom.V(float32(expected.normalX), float32(expected.normalY))) < minNormalCosine {
			mismatchCount++
		}
	}
	if mismatchCount > maxMismatchCount {
		return "", fmt.Errorf("%d normals or depths differ; expected at most %d", mismatchCount, maxMismatchCount)
	}
	return fmt.Sprintf("%d of %d manifolds differ", mismatchCount, pairCount), nil
}
