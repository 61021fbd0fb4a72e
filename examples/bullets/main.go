// Nightbloom is a bullet hell: outlast the four waves of a flower that fills the
// screen with 50,000 bullets, and turn back time when one hits you.
//
//	Move     arrows, WASD    stick, D-pad
//	Creep    Shift           left or right trigger
//	Rewind   Space, Z        A
//	Pause    Enter, P        Start
//
// The ship fires by itself while it is inside the faint circle, and only the
// dot at its center can be hit. Passing close to bullets refills the rewind.
package main

import (
	"log"

	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/examples/bullets/game"
)

func main() {
	if err := desktop.Run(game.Config(game.NewWorld())); err != nil {
		log.Fatal(err)
	}
}
