package narrowphase_test

import (
	"fmt"
	"log"

	"github.com/akgl-go/akgl/narrowphase"
)

func Example() {
	upright := narrowphase.Quat{W: 1}
	crate := narrowphase.Box(narrowphase.Vec3{X: 1, Y: 1, Z: 1}).At(narrowphase.Vec3{}, upright)
	ball := narrowphase.Sphere(0.5).At(narrowphase.Vec3{Z: 1.25}, upright)

	tester := narrowphase.NewTester(nil, narrowphase.Options{})
	c, err := tester.Contact(&crate, &ball)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Distance, c.Normal, c.PointA)
	// Output: -0.25 {0 0 1} {0 0 1}
}

func ExampleTester_RayCast() {
	pillar := narrowphase.Cylinder(1, 3).At(narrowphase.Vec3{X: 5}, narrowphase.Quat{W: 1})

	tester := narrowphase.NewTester(nil, narrowphase.Options{})
	impact, hit, err := tester.RayCast(narrowphase.Vec3{}, narrowphase.Vec3{X: 10}, &pillar)
	fmt.Println(hit, impact.Time, impact.Point, impact.Normal, err)
	// Output: true 0.4 {4 0 0} {-1 0 0} <nil>
}
