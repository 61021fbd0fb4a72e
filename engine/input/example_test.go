package input_test

import (
	"fmt"
	"log"

	"github.com/akgl-go/akgl/engine/input"
)

func Example() {
	// akglgen writes these from the schema.
	const ActionJump input.Action = 0
	declared := input.Map{Actions: []input.ActionDef{{Name: "jump", Bindings: []string{"space", "pad_a"}}}}

	collector, err := input.New(input.Config{Map: declared})
	if err != nil {
		log.Fatal(err)
	}
	collector.Tap(input.KeySpace) // down and up between two ticks
	var state input.State
	for range 3 {
		collector.Tick(&state)
		fmt.Println(state.Pressed(ActionJump), state.Held(ActionJump), state.Released(ActionJump))
	}
	// Output:
	// true true false
	// false false true
	// false false false
}
