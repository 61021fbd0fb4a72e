package planar_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func TestAReusedBodyCollidesAsANewOne(t *testing.T) {
	var vertices []geom.Vec2
	for i := range planar.MaxPoints {
		vertices = append(vertices, geom.Polar(9, 2*math.Pi*float32(i)/planar.MaxPoints))
	}
	polygon, err := planar.Polygon(vertices)
	if err != nil {
		t.Fatal(err)
	}
	shapes := []planar.Shape{polygon, planar.Circle(5), planar.Box(geom.V(6, 3)), planar.Capsule(2, 5), planar.Segment(geom.V(-7, 1), geom.V(6, 2)), {}}
	random := rand.New(rand.NewPCG(1, 1))
	var reused, fresh [2]planar.Body
	for round := range 2000 {
		for i := range reused {
			shape, pos, angle := &shapes[random.IntN(len(shapes))], geom.Polar(8*random.Float32(), 7*random.Float32()), float32(random.IntN(8))
			reused[i].Set(shape, pos, angle)
			fresh[i] = shape.At(pos, angle)
		}
		if actual, expected := planar.Collide(&reused[0], &reused[1], 1), planar.Collide(&fresh[0], &fresh[1], 1); actual != expected {
			t.Fatalf("round %d: the manifold is %+v, expected %+v", round, actual, expected)
		}
	}
}
