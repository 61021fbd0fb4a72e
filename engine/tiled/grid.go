package tiled

import (
	"image"
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An Orientation is the way that a map's cells are laid out.
type Orientation uint8

// The orientations.
const (
	Orthogonal Orientation = iota
	Isometric
	Staggered
	Hexagonal
	Oblique
)

// A Grid maps cell coordinates to world positions, before any layer's offset.
type Grid struct {
	Orientation           Orientation
	Width, Height         int // in cells
	TileWidth, TileHeight int // in pixels

	// The render order of an orthogonal or oblique map.
	RightToLeft, BottomToTop bool

	// A staggered or hexagonal map.
	StaggerX    bool // columns are shifted down, rather than rows right
	StaggerEven bool // the even ones are shifted, rather than the odd
	HexSide     int

	// An oblique map: how far each row moves right, and each column down.
	SkewX, SkewY int
}

func (n *node) readGrid() Grid {
	g := Grid{
		Orientation: Orientation(n.getChoiceIndex("orientation", "orthogonal", "isometric", "staggered", "hexagonal", "oblique")),
		Width:       n.getIntAtLeast("width", 0), Height: n.getIntAtLeast("height", 0),
	}
	minValue := 1
	switch g.Orientation {
	case Hexagonal:
		g.HexSide = n.getIntAtLeast("hexsidelength", 0)
		fallthrough
	case Staggered:
		g.StaggerX, g.StaggerEven = n.getChoiceIndex("staggeraxis", "y", "x") == 1, n.getChoiceIndex("staggerindex", "odd", "even") == 1
		minValue = 2
	case Oblique:
		g.SkewX, g.SkewY = n.getInt("skewx"), n.getInt("skewy")
		fallthrough
	case Orthogonal:
		order := n.getChoiceIndex("renderorder", "right-down", "right-up", "left-down", "left-up")
		g.BottomToTop, g.RightToLeft = order&1 != 0, order&2 != 0
	}
	g.TileWidth, g.TileHeight = n.getIntAtLeast("tilewidth", minValue), n.getIntAtLeast("tileheight", minValue)
	if g.SkewX*g.SkewY == g.TileWidth*g.TileHeight {
		n.setError("skewx %d and skewy %d give the cells zero area", g.SkewX, g.SkewY)
	}
	return g
}

func (g *Grid) isStaggered() bool { return g.Orientation == Staggered || g.Orientation == Hexagonal }

// getCellSize returns the size of a cell's bounding box. Tiled rounds a
// staggered one down to an even number.
func (g *Grid) getCellSize() image.Point {
	if g.isStaggered() {
		return image.Pt(g.TileWidth&^1, g.TileHeight&^1)
	}
	return image.Pt(g.TileWidth, g.TileHeight)
}

// CellSize returns the size of a cell's bounding box.
func (g *Grid) CellSize() geom.Vec2 { return convertPoint(g.getCellSize()) }

// getPitch is the distance between the columns and rows of a staggered map.
func (g *Grid) getPitch() image.Point {
	p := g.getCellSize()
	if g.StaggerX {
		p.X = (p.X-g.HexSide)/2 + g.HexSide
	} else {
		p.Y = (p.Y-g.HexSide)/2 + g.HexSide
	}
	return p
}

// isShifted reports whether the column or row with that index is staggered.
func (g *Grid) isShifted(index int) bool { return (index&1 == 1) != g.StaggerEven }

// getIsometricOrigin returns the x of the top vertex of an isometric map's cell
// (0, 0).
func (g *Grid) getIsometricOrigin() int { return g.Height * g.TileWidth / 2 }

// GetCellOrigin returns the top left of a cell's bounding box.
func (g *Grid) GetCellOrigin(x, y int) geom.Vec2 {
	switch g.Orientation {
	case Isometric:
		return geom.V(float32((x-y)*g.TileWidth>>1+g.getIsometricOrigin()-g.TileWidth/2), float32(float32((x+y)*g.TileHeight)/2))
	case Staggered, Hexagonal:
		pitch := g.getPitch()
		origin := image.Pt(x*pitch.X, y*pitch.Y)
		if g.StaggerX && g.isShifted(x) {
			origin.Y += pitch.Y / 2
		} else if !g.StaggerX && g.isShifted(y) {
			origin.X += pitch.X / 2
		}
		return convertPoint(origin)
	}
	return convertPoint(image.Pt(x*g.TileWidth+(y+1)*g.SkewX, y*g.TileHeight+x*g.SkewY))
}

// CellCenter returns the center of a cell.
func (g *Grid) CellCenter(x, y int) geom.Vec2 {
	return g.GetCellOrigin(x, y).AddScaled(g.CellSize().Add(convertPoint(image.Pt(-g.SkewX, g.SkewY))), 0.5)
}

// GetCellPolygon returns a cell's n vertices, clockwise, relative to its
// [Grid.GetCellOrigin].
func (g *Grid) GetCellPolygon() (vertices [6]geom.Vec2, n int) {
	w, h := g.CellSize().X, g.CellSize().Y
	midX, midY, halfSide := float32(w/2), float32(h/2), float32(float32(g.HexSide)/2)
	switch {
	case g.Orientation == Orthogonal || g.Orientation == Oblique:
		right, down := float32(g.SkewX), float32(g.SkewY)
		return [6]geom.Vec2{geom.V(-right, 0), geom.V(w-right, down), geom.V(w, h+down), geom.V(0, h)}, 4
	case g.HexSide == 0:
		return [6]geom.Vec2{geom.V(midX, 0), geom.V(w, midY), geom.V(midX, h), geom.V(0, midY)}, 4
	case g.StaggerX:
		left, right := midX-halfSide, midX+halfSide
		return [6]geom.Vec2{geom.V(left, 0), geom.V(right, 0), geom.V(w, midY), geom.V(right, h), geom.V(left, h), geom.V(0, midY)}, 6
	}
	top, bottom := midY-halfSide, midY+halfSide
	return [6]geom.Vec2{geom.V(midX, 0), geom.V(w, top), geom.V(w, bottom), geom.V(midX, h), geom.V(0, bottom), geom.V(0, top)}, 6
}

// GetProjection returns the transform from the coordinates stored with objects to
// the world.
func (g *Grid) GetProjection() Transform {
	w, h := float32(g.TileWidth), float32(g.TileHeight)
	switch g.Orientation {
	case Isometric:
		return Transform{geom.V(float32(g.getIsometricOrigin()), 0), geom.V(w/(2*h), 0.5), geom.V(-w/(2*h), 0.5)}
	case Oblique:
		return Transform{X: geom.V(1, float32(g.SkewY)/w), Y: geom.V(float32(g.SkewX)/h, 1)}
	}
	return Identity()
}

// floorToCell rounds down and clamps, so that cell arithmetic cannot overflow.
// NaN gives a cell outside every map.
func floorToCell(v float64) int {
	if !(v > -2*MaxCoordinate) {
		return -2 * MaxCoordinate
	}
	return int(math.Floor(min(v, 2*MaxCoordinate)))
}

// CellAt returns the cell that contains a point. The cell may be outside the
// map.
func (g *Grid) CellAt(p geom.Vec2) (x, y int) {
	px, py, w, h := float64(p.X), float64(p.Y), float64(g.TileWidth), float64(g.TileHeight)
	switch g.Orientation {
	case Orthogonal:
		return floorToCell(px / w), floorToCell(py / h)
	case Isometric:
		u, v := (px-float64(g.getIsometricOrigin()))/w, py/h
		return floorToCell(v + u), floorToCell(v - u)
	case Oblique:
		area := float64(g.TileWidth*g.TileHeight - g.SkewX*g.SkewY)
		return floorToCell((float64(px*h) - float64(py*float64(g.SkewX))) / area), floorToCell((float64(py*w) - float64(px*float64(g.SkewY))) / area)
	}
	// Of the four candidate cells, choose the one that contains the point most
	// deeply.
	pitch := g.getPitch()
	column, row := floorToCell(px/float64(pitch.X)), floorToCell(py/float64(pitch.Y))
	vertices, n := g.GetCellPolygon()
	x, y = column, row
	maxDepth := float32(math.Inf(-1))
	for i := range 4 {
		cx, cy := column-i&1, row-i>>1
		local, depth := p.Sub(g.GetCellOrigin(cx, cy)), float32(math.Inf(1))
		for j, a := range vertices[:n] {
			if edge := vertices[(j+1)%n].Sub(a); edge != (geom.Vec2{}) {
				depth = min(depth, edge.Unit().Cross(local.Sub(a)))
			}
		}
		if depth > maxDepth {
			x, y, maxDepth = cx, cy, depth
		}
	}
	return x, y
}

// Bounds returns the world bounding box of a rectangle of cells.
func (g *Grid) Bounds(cells image.Rectangle) geom.Rect {
	if cells.Empty() {
		return geom.Rect{}
	}
	// Two rows and columns at each corner include both staggers.
	var boxes [32]geom.Vec2
	lo, hi := cells.Min, cells.Max.Sub(image.Pt(1, 1))
	first := convertPoint(image.Pt(min(-g.SkewX, 0), min(g.SkewY, 0)))
	last := g.CellSize().Add(convertPoint(image.Pt(max(-g.SkewX, 0), max(g.SkewY, 0))))
	for i, x := range [4]int{lo.X, min(lo.X+1, hi.X), max(hi.X-1, lo.X), hi.X} {
		for j, y := range [4]int{lo.Y, min(lo.Y+1, hi.Y), max(hi.Y-1, lo.Y), hi.Y} {
			origin := g.GetCellOrigin(x, y)
			boxes[8*i+2*j], boxes[8*i+2*j+1] = origin.Add(first), origin.Add(last)
		}
	}
	return Identity().BoundPoints(boxes[:]...)
}
