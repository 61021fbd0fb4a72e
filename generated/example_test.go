package generated_test

import (
	"fmt"

	"github.com/akgl-go/akgl/generated"
)

func ExampleNewWorld() {
	limits := generated.DefaultLimits()
	limits.Actors = 1
	w := generated.NewWorld(limits)

	_, hero, _ := w.Actor.SpawnNamed("hero")
	_, _, err := w.Actor.Spawn()
	fmt.Println(hero.Scale)
	fmt.Println(err)
	// Output:
	// {1 1}
	// the limit of 1 Actor objects is reached; raise engine.actors in akgl.yaml and run go generate
}
