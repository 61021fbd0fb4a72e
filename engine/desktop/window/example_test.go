//go:build cgo

package window_test

import (
	"log"

	"github.com/akgl-go/akgl/engine/desktop/window"
	"github.com/akgl-go/akgl/engine/input"
)

func Example() {
	collector, err := input.New(input.Config{})
	if err != nil {
		log.Fatal(err)
	}
	w, err := window.Open(window.Config{Title: "Press Escape", Input: collector})
	if err != nil {
		log.Fatal(err)
	}
	defer w.Close()

	var state input.State
	for !w.CloseRequested() && !state.ButtonPressed(input.KeyEscape) {
		w.Poll()
		collector.Tick(&state)
		// Draw here.
		w.Swap()
		w.Pace()
	}
}
