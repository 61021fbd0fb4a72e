package planar

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// MaxOutline is the maximum point count that [Decompose] accepts.
const MaxOutline = 1 << 14

// Decompose splits a polygon into convex parts that cover it exactly, and
// overlap only where it overlaps itself. Their vertices are vertices of polygon,
// so give them all the same position and angle.
//
// polygon may have either winding, duplicate and collinear points, and may touch
// itself. It is an error if it crosses itself, encloses no area or has more than
// [MaxOutline] points. Decompose allocates: call it while loading.
func Decompose(polygon []Vec2) ([]Shape, error) {
	if len(polygon) > MaxOutline {
		return nil, fmt.Errorf("planar: the polygon has %d points and the limit is %d; split it into several shapes", len(polygon), MaxOutline)
	}
	if err := checkPoints(polygon); err != nil {
		return nil, err
	}
	points := removeCollinearPoints(polygon)
	if len(points) < 3 {
		return nil, errNoArea
	}
	if err := checkCrossings(points); err != nil {
		return nil, err
	}
	switch turningNumber(points) {
	case 1:
	case -1:
		slices.Reverse(points)
	default:
		return nil, errors.New("planar: the polygon crosses itself at a shared vertex; separate the coincident points, or draw two shapes")
	}
	triangles, err := triangulate(points)
	if err != nil {
		return nil, err
	}
	var shapes []Shape
	for _, part := range mergeTriangles(points, triangles) {
		shapes = append(shapes, newConvexShape(removeCollinearPoints(gatherPoints(points, part))))
	}
	return shapes, nil
}

// removeCollinearPoints returns polygon without duplicate points, collinear
// points and zero-width spikes.
func removeCollinearPoints(polygon []Vec2) []Vec2 {
	kept := make([]Vec2, 0, len(polygon))
	for _, p := range polygon {
		for n := len(kept); n >= 2 && orientation(kept[n-2], kept[n-1], p) == 0; n-- {
			kept = kept[:n-1]
		}
		kept = append(kept, p)
	}
	for n := len(kept); n >= 3; n = len(kept) {
		switch {
		case orientation(kept[n-2], kept[n-1], kept[0]) == 0:
			kept = kept[:n-1]
		case orientation(kept[n-1], kept[0], kept[1]) == 0:
			kept = kept[1:]
		default:
			return kept
		}
	}
	return kept
}

// turningNumber returns the number of full rotations, from +X toward +Y, that a
// polygon's edge direction makes. No three consecutive vertices may be
// collinear.
func turningNumber(vertices []Vec2) (turns int) {
	for i, a := range vertices {
		b, c := vertices[(i+1)%len(vertices)], vertices[(i+2)%len(vertices)]
		switch t := orientation(a, b, c); {
		case t > 0 && b.Y < a.Y && c.Y >= b.Y:
			turns++
		case t < 0 && b.Y >= a.Y && c.Y < b.Y:
			turns--
		}
	}
	return turns
}

func gatherPoints(points []Vec2, indexes []int) []Vec2 {
	picked := make([]Vec2, len(indexes))
	for i, index := range indexes {
		picked[i] = points[index]
	}
	return picked
}

// checkCrossings returns an error if two edges pass through each other.
func checkCrossings(points []Vec2) error {
	edge := func(i int) (Vec2, Vec2) { return points[i], points[(i+1)%len(points)] }
	tree := newBoxTree(len(points), func(i int) aabb { return boundsOf(edge(i)) })
	for i := range points {
		a, b := edge(i)
		j := tree.find(a, b, b, func(j int) bool {
			c, d := edge(j)
			return haveOppositeSigns(orientation(a, b, c), orientation(a, b, d)) && haveOppositeSigns(orientation(c, d, a), orientation(c, d, b))
		})
		if j >= 0 {
			c, d := edge(j)
			return fmt.Errorf("planar: the polygon's edge from %v to %v crosses the one from %v to %v; move a point, or draw two shapes", a, b, c, d)
		}
	}
	return nil
}

func haveOppositeSigns(x, y float64) bool { return x < 0 && y > 0 || x > 0 && y < 0 }

// mergeTriangles removes shared diagonals, longest first, wherever the merged
// part is convex and has at most MaxPoints vertices (Hertel-Mehlhorn).
func mergeTriangles(points []Vec2, triangles [][3]int) [][]int {
	type edge struct{ from, to int }
	parts := make([][]int, len(triangles))
	owner := make(map[edge]int, 3*len(triangles))
	assignPart := func(part int, vertices []int) {
		parts[part] = vertices
		for i, from := range vertices {
			owner[edge{from, vertices[(i+1)%len(vertices)]}] = part
		}
	}
	var diagonals []edge
	for i := range triangles {
		assignPart(i, triangles[i][:])
		diagonals = append(diagonals, edge{triangles[i][2], triangles[i][0]})
	}
	length := func(e edge) float32 { return points[e.to].Sub(points[e.from]).LenSq() }
	slices.SortStableFunc(diagonals, func(e, f edge) int { return cmp.Compare(length(f), length(e)) })
	for _, diagonal := range diagonals {
		back := edge{diagonal.to, diagonal.from}
		left := owner[diagonal]
		right, shared := owner[back]
		if !shared || left == right {
			continue
		}
		joined := append(verticesFrom(parts[left], diagonal.to), verticesFrom(parts[right], diagonal.from)...)
		if isValidConvexPart(gatherPoints(points, joined)) {
			parts[right] = nil
			delete(owner, diagonal)
			delete(owner, back)
			assignPart(left, joined)
		}
	}
	return slices.DeleteFunc(parts, func(part []int) bool { return part == nil })
}

// verticesFrom returns a part's vertices from first onwards, all but the last.
func verticesFrom(part []int, first int) []int {
	i := slices.Index(part, first)
	return slices.Concat(part[i:], part[:i])[:len(part)-1]
}

// isValidConvexPart reports whether a polygon can be one Shape.
func isValidConvexPart(polygon []Vec2) bool {
	vertices := 0
	for i, p := range polygon {
		switch t := orientation(p, polygon[(i+1)%len(polygon)], polygon[(i+2)%len(polygon)]); {
		case t < 0:
			return false
		case t > 0:
			vertices++
		}
	}
	return vertices <= MaxPoints
}
