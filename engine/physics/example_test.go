package physics_test

import (
	"fmt"
	"log"

	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A crate falls on to a floor, and a ray then finds it. In a game the engine
// makes the Space, as Game.Physics, and steps it.
func Example() {
	world := generated.NewWorld(generated.DefaultLimits())
	space, err := physics.New(physics.Config{World: world, Settings: physics.Settings{Gravity: geom.V(0, 900)}})
	if err != nil {
		log.Fatal(err)
	}
	_, floor, _ := world.Actor.Spawn()
	floor.Pos, floor.Body = geom.V(0, 108), physics.Static(physics.Box(geom.V(200, 8)))
	handle, crate, _ := world.Actor.Spawn()
	crate.Body = physics.Dynamic(physics.Box(geom.V(8, 8)))

	for range 60 {
		if err := space.Step(1.0/60, physics.All); err != nil {
			log.Fatal(err)
		}
		for _, event := range space.Events() {
			for _, e := range event.Sides() {
				if e.A == handle && e.Began {
					fmt.Printf("landed at %.0f px/s\n", e.Speed)
				}
			}
		}
	}
	fmt.Println(crate.Pos, crate.Body.OnFloor)

	hit, ok := space.Ray(geom.V(-100, 90), geom.V(100, 90), physics.Filter{})
	fmt.Printf("%v at x = %.0f\n", ok && hit.Actor == handle, hit.Point.X)
	// Output:
	// landed at 405 px/s
	// {0 92} true
	// true at x = -8
}
