package planar

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

var errNoArea = errors.New("planar: the polygon encloses no area; expected three or more points that are not collinear, or use Segment")

// Polygon returns the convex polygon with the given vertices, in either winding.
// Duplicate and collinear points are removed. It is an error if the polygon is
// concave, has no area, or still has more than [MaxPoints] vertices; [Decompose]
// accepts the first and the last of those. It allocates nothing for up to 16
// points, unless it fails.
func Polygon(points []Vec2) (Shape, error) {
	if err := checkPoints(points); err != nil {
		return Shape{}, err
	}
	var sorted [2 * MaxPoints]Vec2
	var chain [2*MaxPoints + 1]Vec2
	vertices := convexHull(append(sorted[:0], points...), chain[:0])
	if len(vertices) < 3 {
		return Shape{}, errNoArea
	}
	if len(vertices) > MaxPoints {
		return Shape{}, fmt.Errorf("planar: the polygon has %d vertices; expected at most %d, so split it with Decompose", len(vertices), MaxPoints)
	}
	// Keep the caller's first point first, if it is a vertex.
	if first := slices.Index(vertices, points[0]); first > 0 {
		slices.Reverse(vertices[:first])
		slices.Reverse(vertices[first:])
		slices.Reverse(vertices)
	}
	s := newConvexShape(vertices)
	// The polygon is convex if it follows its hull, once, to within rounding.
	tolerance := float64(2 * roundingError * s.boundingRadius)
	for i, p := range points {
		if depth := -separatePoint(&s, p).Distance; float64(depth) > tolerance {
			return Shape{}, fmt.Errorf("planar: the polygon is concave at point %d (%g, %g); split it with Decompose", i, p.X, p.Y)
		}
	}
	if math.Abs(perimeter(points)-perimeter(vertices)) > tolerance*float64(len(points)) {
		return Shape{}, errors.New("planar: the polygon crosses or retraces itself; list the vertices in winding order")
	}
	return s, nil
}

func checkPoints(points []Vec2) error {
	for i, p := range points {
		if !isValidPoint(p) {
			return fmt.Errorf("point %d is (%g, %g): %w", i, p.X, p.Y, ErrInvalid)
		}
	}
	if len(points) < 3 {
		return errNoArea
	}
	return nil
}

// convexHull sorts points and appends the vertices of their convex hull to chain.
func convexHull(points, chain []Vec2) []Vec2 {
	slices.SortFunc(points, func(p, q Vec2) int { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) })
	for range 2 {
		start := len(chain)
		for _, p := range points {
			for n := len(chain); n >= start+2 && orientation(chain[n-2], chain[n-1], p) <= 0; n-- {
				chain = chain[:n-1]
			}
			chain = append(chain, p)
		}
		chain = chain[:len(chain)-1] // The other side starts with this point.
		slices.Reverse(points)
	}
	return chain
}

func perimeter(points []Vec2) (sum float64) {
	from := points[len(points)-1]
	for _, to := range points {
		sum += toVec64(to).sub(toVec64(from)).len()
		from = to
	}
	return sum
}
