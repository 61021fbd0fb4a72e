// Emberwatch is a horde game: keep a lantern burning against 20,000 of the dead,
// and defeat their king to bring the dawn. Move with the arrow keys, WASD or a
// stick. The weapons fire by themselves.
package main

import (
	"log"

	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/examples/survivors/game"
)

func main() {
	if err := desktop.Run(game.NewConfig(game.NewWorld())); err != nil {
		log.Fatal(err)
	}
}
