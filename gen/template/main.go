// Catch the stars and dodge the bats, with the arrow keys, WASD or a gamepad.
package main

import (
	"log"

	"github.com/akgl-go/akgl/engine/desktop"
)

//go:generate go tool akglgen

func main() {
	if err := desktop.Run(config(NewWorld())); err != nil {
		log.Fatal(err)
	}
}
