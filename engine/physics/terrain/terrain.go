// Package terrain describes the fixed ground that bodies collide with.
//
// A tile map is a [Terrain]. A game with ground of another kind, such as a
// height field, implements the interface itself.
package terrain

import (
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// A Terrain is a set of convex solids that do not move. Neither method may
// allocate, and both must depend only on what the world's pools determine.
type Terrain interface {
	// Bounds returns a rectangle that holds every solid.
	Bounds() geom.Rect
	// Solids calls visit once for each solid that overlaps or touches area and
	// has a layer in mask, always in the same order. It may include others
	// nearby. The Solid need only last for the call, and visit neither changes
	// it nor calls Solids.
	Solids(area geom.Rect, mask uint32, visit func(*Solid))
}

// A Solid is one convex piece of a Terrain.
type Solid struct {
	// Shape is the outline, relative to Pos. It is not read if Full is set.
	Shape *planar.Shape
	// Pos is the world position of Shape's origin.
	Pos geom.Vec2
	// Bounds is the smallest rectangle around the solid, in the world.
	Bounds geom.Rect
	// Cell identifies it in contacts. The pieces of one tile share a Cell.
	Cell Cell
	// Tile is passed on to the game: for a tile map, the tile's global ID.
	Tile uint32
	// Layers are its collision layers, one bit each. 1 is the usual one.
	Layers uint32
	// Full says that the solid fills Bounds exactly.
	Full bool
	// OneWay makes it block only what lands on it.
	OneWay bool
	// Sensor makes it report contacts without blocking, as water does.
	Sensor bool
}

// A Cell is a place in one layer of a Terrain.
type Cell struct{ Layer, X, Y int32 }
