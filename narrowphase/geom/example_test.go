package geom_test

import (
	"fmt"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A step toward a target, kept inside a room.
func Example() {
	room := geom.R(0, 0, 100, 50)
	pos, target := geom.V(10, 10), geom.V(10, 500)

	vel := target.Sub(pos).Unit().Scale(120)
	pos = pos.AddScaled(vel, 0.5)
	fmt.Println(pos, room.Contains(pos), room.Clamp(pos))
	// Output: {10 70} false {10 50}
}
