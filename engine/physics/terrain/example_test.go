package terrain_test

import (
	"fmt"

	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A slab is a terrain of one rectangle.
type slab struct{ solid terrain.Solid }

func (s *slab) Bounds() geom.Rect { return s.solid.Bounds }

func (s *slab) Solids(area geom.Rect, mask uint32, visit func(*terrain.Solid)) {
	if s.solid.Layers&mask != 0 && area.Grow(1).Overlaps(s.solid.Bounds) {
		visit(&s.solid) // A field, since the address of a local would allocate.
	}
}

func Example() {
	var ground terrain.Terrain = &slab{terrain.Solid{Bounds: geom.R(0, 100, 640, 16), Full: true, Layers: 1}}
	ground.Solids(geom.R(50, 90, 10, 10), 1, func(s *terrain.Solid) { fmt.Println(s.Bounds) })
	// Output: {0 100 640 16}
}
