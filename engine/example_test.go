package engine_test

import (
	"fmt"
	"log"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/internal/testgame"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A game with its own loop, and no window. Its World is what akglgen wrote.
func Example() {
	w := testgame.NewWorld()
	g, err := engine.New(engine.Config{
		World: w,
		Start: func(g *engine.Game) error {
			h, _, err := w.Hero.Spawn()
			if err == nil {
				g.Follow = w.Hero.ActorHandle(h)
				w.Hero.Actor(h).Vel = geom.V(120, 0)
			}
			return err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer g.Close()

	for range 30 {
		if err := g.Advance(g.TickDuration()); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(g.Tick(), w.Actor.Get(g.Follow).Pos)
	// Output: 30 {60 0}
}
