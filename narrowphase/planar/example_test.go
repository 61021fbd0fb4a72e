package planar_test

import (
	"fmt"
	"log"

	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

func Example() {
	floor := planar.Box(geom.V(100, 10)).At(geom.V(0, 110), 0)
	ball := planar.Circle(8).At(geom.V(20, 95), 0)

	if c := planar.Contact(&floor, &ball); c.Distance < 0 {
		ball.MoveTo(ball.Pos().AddScaled(c.Normal, -c.Distance))
	}
	fmt.Println(ball.Pos())
	// Output: {20 92}
}

func ExampleShapeCast() {
	wall := planar.Segment(geom.V(0, -50), geom.V(0, 50)).At(geom.V(252, 0), 0)
	bullet := planar.Circle(2).At(geom.V(0, 0), 0)

	if hit, ok := planar.ShapeCast(&bullet, geom.V(1000, 0), &wall); ok {
		fmt.Println(hit.Fraction, hit.Point, hit.Normal)
	}
	// Output: 0.25 {252 0} {-1 0}
}

func ExampleDecompose() {
	step := []planar.Vec2{{X: 0, Y: 0}, {X: 16, Y: 0}, {X: 16, Y: 16}, {X: 32, Y: 16}, {X: 32, Y: 32}, {X: 0, Y: 32}}
	parts, err := planar.Decompose(step)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(parts))
	// Output: 2
}
