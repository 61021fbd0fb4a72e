// Foxfire is a platformer in three levels: help a fox to light the beacons.
// Run with the arrow keys and jump with Space, or use a gamepad.
package main

import (
	"log"

	"github.com/akgl-go/akgl/engine/desktop"
)

//go:generate go tool akglgen

func main() {
	if err := desktop.Run(newFoxfire().config()); err != nil {
		log.Fatal(err)
	}
}
