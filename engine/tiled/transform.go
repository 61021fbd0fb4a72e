package tiled

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// A Transform maps the point (x, y) to Origin + x*X + y*Y.
type Transform struct{ Origin, X, Y geom.Vec2 }

// Identity returns the transform that changes nothing.
func Identity() Transform { return Transform{X: geom.V(1, 0), Y: geom.V(0, 1)} }

// Apply returns p transformed by t.
func (t Transform) Apply(p geom.Vec2) geom.Vec2 { return t.Origin.Add(t.applyLinear(p)) }

func (t Transform) applyLinear(d geom.Vec2) geom.Vec2 { return t.X.Scale(d.X).AddScaled(t.Y, d.Y) }

// Compose returns the transform that applies t and then next.
func (t Transform) Compose(next Transform) Transform {
	return Transform{next.Apply(t.Origin), next.applyLinear(t.X), next.applyLinear(t.Y)}
}

// BoundPoints returns the axis-aligned bounding box of the transformed points.
// There must be at least one point.
func (t Transform) BoundPoints(points ...geom.Vec2) geom.Rect {
	lo := t.Apply(points[0])
	hi := lo
	for _, p := range points[1:] {
		p = t.Apply(p)
		lo, hi = geom.V(min(lo.X, p.X), min(lo.Y, p.Y)), geom.V(max(hi.X, p.X), max(hi.Y, p.Y))
	}
	return geom.Span(lo, hi)
}

// BoundBox is [Transform.BoundPoints] for the vertices of the box from (0, 0)
// to size.
func (t Transform) BoundBox(size geom.Vec2) geom.Rect {
	return t.BoundPoints(geom.Vec2{}, geom.V(size.X, 0), size, geom.V(0, size.Y))
}

// makeRotation returns a clockwise rotation, which is exact for multiples of
// 90°.
func makeRotation(degrees float32) Transform {
	rotation := math.Mod(float64(degrees), 360)
	sin, cos := geom.Sincos(float32(rotation * (math.Pi / 180)))
	if math.Mod(rotation, 90) == 0 {
		sin, cos = float32(math.Round(float64(sin))), float32(math.Round(float64(cos)))
	}
	return Transform{X: geom.V(cos, sin), Y: geom.V(-sin, cos)}
}

func convertPoint(p image.Point) geom.Vec2 { return geom.V(float32(p.X), float32(p.Y)) }

// getFillScale returns the scale at which the tile fills a box.
func (t *Tile) getFillScale(box geom.Vec2) geom.Vec2 {
	s := geom.V(box.X/t.Size().X, box.Y/t.Size().Y)
	if t.Tileset.KeepAspect {
		return geom.V(min(s.X, s.Y), min(s.X, s.Y))
	}
	return s
}

// FitBox returns the transform from a tile's pixels to the box from (0, 0) to
// size, with the flags of gid and the tileset's offset. For a tile object,
// follow it with the object's own.
func (g *Grid) FitBox(t *Tile, gid GID, size geom.Vec2) Transform {
	scale := t.getFillScale(size)
	center := size.Scale(0.5).Add(t.Tileset.Offset.Mul(scale))
	fit := Transform{X: geom.V(scale.X, 0), Y: geom.V(0, scale.Y)}
	if gid&FlipD != 0 && g.Orientation != Hexagonal {
		fit = Transform{X: geom.V(0, scale.X), Y: geom.V(scale.Y, 0)}
		center = center.AddScaled(geom.V(1, 1), (size.Y-size.X)/2)
	}
	flip := Identity()
	if gid&FlipH != 0 {
		flip.X.X = -1
	}
	if gid&FlipV != 0 {
		flip.Y.Y = -1
	}
	fit = fit.Compose(flip)
	if g.Orientation == Hexagonal && gid&(FlipD|Rotate120) != 0 {
		fit = fit.Compose(makeRotation(float32(60*(gid/FlipD&1) + 120*(gid/Rotate120&1))))
	}
	fit.Origin = center.Sub(fit.applyLinear(t.Size().Scale(0.5)))
	return fit
}

// FitCell returns the transform from a tile's pixels to its position in a cell,
// relative to the cell's [Grid.GetCellOrigin]. The tile is aligned to the
// bottom left. It takes the size of base, of whose animation it may be a frame.
func (g *Grid) FitCell(t, base *Tile, gid GID) Transform {
	size := base.Size()
	if base.Tileset.FitGrid {
		size = geom.V(float32(g.TileWidth), float32(g.TileHeight))
	}
	fit := g.FitBox(t, gid, size)
	fit.Origin.Y += g.CellSize().Y - size.Y
	return fit
}
