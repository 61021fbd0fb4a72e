// Gallery shows every widget of package ui in English, German, Japanese and Arabic.
// Use it with the mouse, the keyboard or a gamepad.
package main

import (
	"log"

	"github.com/akgl-go/akgl/engine/desktop"
)

//go:generate go tool akglgen

func main() {
	if err := desktop.Run(newGallery().makeConfig()); err != nil {
		log.Fatal(err)
	}
}
