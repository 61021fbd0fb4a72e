package tilemap

import (
	"math"
	"slices"

	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/tiled"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

// MaxPieces is the maximum number of convex pieces in a map's collision shapes.
// A tile's pieces count once for each combination of flips and rotations: 8
// times, or 16 in a hexagonal map.
const MaxPieces = 1 << 20

// arcPoints is the number of segments per 180° of a curve that a circle or a
// capsule cannot represent. The segments deviate by at most 2% of the radius.
const arcPoints = 8

// A piece is a convex part of a collision shape.
type piece struct {
	shape planar.Shape
	pos   geom.Vec2 // of shape's origin
	box   geom.Rect
	full  bool // it fills its box
	collisionProperties
}

// A builder converts Tiled's shapes to pieces. It retains the first error.
type builder struct {
	*Map
	err        error
	pieceCount int
	convex     map[*tiled.Object][][]geom.Vec2
	pieces     []piece // added since the last takePieces
}

func (b *builder) takePieces() []piece {
	taken := slices.Clone(b.pieces)
	b.pieces = b.pieces[:0]
	return taken
}

// countPiece counts one piece against MaxPieces, and reports whether building
// can continue.
func (b *builder) countPiece() bool {
	if b.pieceCount++; b.pieceCount == MaxPieces+1 {
		b.setError(assetfs.Errorf(b.File, 0, "%w: its collision shapes make more than %d convex pieces; simplify them", assetfs.ErrTooLarge, MaxPieces))
	}
	return b.err == nil
}

func (b *builder) addPiece(shape planar.Shape, pos geom.Vec2, t collisionProperties) {
	body := shape.At(pos, 0)
	if err := body.Err(); err != nil {
		b.setError(assetfs.Errorf(b.File, 0, "a collision shape: %w", err))
		return
	}
	full := shape.Len() == 4
	for i := range shape.Len() {
		edge := shape.Point((i + 1) % shape.Len()).Sub(shape.Point(i))
		full = full && (edge.X == 0 || edge.Y == 0)
	}
	b.pieces = append(b.pieces, piece{shape, pos, body.Bounds(), full, t})
}

// addConvex adds a convex polygon, or a segment if it has two points.
func (b *builder) addConvex(points []geom.Vec2, to tiled.Transform, t collisionProperties) {
	if !b.countPiece() {
		return
	}
	// Omitting the translation preserves precision far from the world's origin.
	linear := tiled.Transform{X: to.X, Y: to.Y}
	transformed := make([]geom.Vec2, len(points))
	for i, p := range points {
		transformed[i] = linear.Apply(p)
	}
	if len(transformed) == 2 {
		if transformed[0] != transformed[1] {
			b.addPiece(planar.Segment(transformed[0], transformed[1]), to.Origin, t)
		}
	} else if polygon, err := planar.Polygon(transformed); err == nil {
		b.addPiece(polygon, to.Origin, t)
	} else { // The polygon is degenerate.
		for _, edge := range listEdges(points, true) {
			b.addConvex(edge, to, t)
		}
	}
}

// addObject adds an object's shape, with its box and points transformed by to.
func (b *builder) addObject(o *tiled.Object, to tiled.Transform, t collisionProperties) {
	if b.err != nil {
		return
	} else if t.solid == off || o.Shape == tiled.Point || o.Shape == tiled.Text || b.addRoundShape(o, to, t) {
		b.countPiece() // Counting shapes that yield no piece bounds the load time.
		return
	}
	parts, done := b.convex[o]
	if !done {
		parts = decomposeObject(o)
		b.convex[o] = parts
	}
	for _, points := range parts {
		b.addConvex(points, to, t)
	}
}

// addRoundShape adds a circle or a capsule, if o is one and the transform
// preserves it.
func (b *builder) addRoundShape(o *tiled.Object, to tiled.Transform, t collisionProperties) bool {
	const tolerance = 1e-4 // relative to the scale; a rotation's rounding error is far smaller
	scale, radius := to.X.LenSq(), min(o.Size.X, o.Size.Y)/2
	if o.Shape != tiled.Capsule && (o.Shape != tiled.Ellipse || o.Size.X != o.Size.Y) || radius <= 0 ||
		max(math.Abs(float64(to.X.Dot(to.Y))), math.Abs(float64(scale-to.Y.LenSq()))) > tolerance*float64(scale) {
		return false
	}
	shape := planar.Circle(radius * to.X.Len())
	if o.Size.X != o.Size.Y {
		axis := to.Y
		if o.Size.X > o.Size.Y {
			axis = to.X
		}
		halfLength := (max(o.Size.X, o.Size.Y) - min(o.Size.X, o.Size.Y)) / 2
		rotated := planar.Capsule(shape.Radius(), halfLength*axis.Len()).At(geom.Vec2{}, axis.Perp().Neg().Angle())
		shape = rotated.Shape()
	}
	b.addPiece(shape, to.Apply(o.Size.Scale(0.5)), t)
	return true
}

// decomposeObject returns an object's shape as convex polygons and segments.
func decomposeObject(o *tiled.Object) [][]geom.Vec2 {
	polygon, w, h := o.Points, o.Size.X, o.Size.Y
	switch {
	case o.Shape == tiled.Polyline:
		return listEdges(polygon, false)
	case o.Shape == tiled.Polygon:
	case w == 0 || h == 0:
		return [][]geom.Vec2{{{}, o.Size}}
	case o.Shape == tiled.Rectangle:
		return [][]geom.Vec2{makeBoxPolygon(o.Size)}
	case o.Shape == tiled.Ellipse:
		polygon = makeRoundedPolygon(o.Size, o.Size.Scale(0.5))
	default:
		polygon = makeRoundedPolygon(o.Size, geom.V(min(w, h), min(w, h)).Scale(0.5))
	}
	shapes, err := planar.Decompose(polygon)
	if err != nil { // It is self-intersecting or degenerate, so only its edges collide.
		return listEdges(polygon, true)
	}
	parts := make([][]geom.Vec2, len(shapes))
	for i, shape := range shapes {
		for j := range shape.Len() {
			parts[i] = append(parts[i], shape.Point(j))
		}
	}
	return parts
}

func makeBoxPolygon(size geom.Vec2) []geom.Vec2 {
	return []geom.Vec2{{}, geom.V(size.X, 0), size, geom.V(0, size.Y)}
}

// makeRoundedPolygon returns a box whose corners are quarter ellipses.
func makeRoundedPolygon(size, radii geom.Vec2) (polygon []geom.Vec2) {
	half := size.Scale(0.5)
	for quarter, signs := range [4]geom.Vec2{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		center := half.Add(half.Sub(radii).Mul(signs))
		for i := range arcPoints/2 + 1 {
			direction := geom.Polar(1, float32(i)*(math.Pi/arcPoints))
			if i == arcPoints/2 {
				direction = geom.V(0, 1) // exactly, to meet the next quarter
			}
			for range quarter {
				direction = direction.Perp()
			}
			polygon = append(polygon, center.Add(direction.Mul(radii)))
		}
	}
	return polygon
}

func listEdges(points []geom.Vec2, closed bool) (lines [][]geom.Vec2) {
	for i := 1; i < len(points); i++ {
		lines = append(lines, points[i-1:i+1])
	}
	if closed && len(points) > 2 {
		lines = append(lines, []geom.Vec2{points[len(points)-1], points[0]})
	}
	return lines
}
