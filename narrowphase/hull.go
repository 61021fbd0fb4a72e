package narrowphase

import "math"

// A hull finds the support point of a point set in a few steps, with a lookup
// table.
//
// Directions are projected onto an octahedron, whose eight faces are each
// divided into a grid of cells. A cell lists the points that can be the support
// point for one of its directions. Unlike hill climbing, this needs no faces, so
// degenerate, duplicate and coplanar points are no special case.
type hull struct {
	points     []Vec3  // relative to their mean, and scaled to about 1
	resolution int     // cells along one edge of a face
	cellScale  float64 // just under resolution, so that every index is in range
	cells      []cell
	overflow   []uint32 // the lists that are too long for their cells
}

// A cell is four 16-bit indices into a hull's points, repeated if it needs
// fewer. A longer list is stored in overflow, prefixed by its length, and the
// cell is then overflowFlag plus the index of that prefix.
type cell uint64

const (
	cellEntries        = 4
	cellIndexMask      = 1<<16 - 1
	overflowFlag  cell = cellIndexMask << 48
)

// Hull returns the convex hull of points, which it does not keep. They may be
// repeated, inside the hull, or all on one plane, line or point. It allocates
// and takes time near n log n, so call it while loading.
//
// With no points, or one that is not finite, the error matches [ErrInvalid].
func Hull(points []Vec3) (Shape, error) {
	if len(points) == 0 {
		return Shape{err: errInvalidPoints}, errInvalidPoints
	}
	extent := 0.0
	for _, v := range points {
		if !isValidVector(v) {
			return Shape{err: errInvalidPoints}, errInvalidPoints
		}
		extent = max(extent, normL1(v.Sub(points[0])))
	}
	if extent == 0 {
		s := Sphere(0)
		s.center = points[0]
		return s, nil
	}
	scale := powerOfTwoScale(extent)
	scaled := make([]Vec3, len(points))
	for i, v := range points {
		scaled[i] = v.Sub(points[0]).Scale(1 / scale)
	}
	g := newGrid(scaled)
	h := g.buildHull()

	var sum Vec3
	for _, v := range h.points {
		sum = sum.Add(v)
	}
	mean, outer := sum.Scale(1/float64(len(h.points))), 0.0
	for i, v := range h.points {
		h.points[i] = v.Sub(mean)
		outer = max(outer, h.points[i].Len())
	}
	return Shape{
		core:           core{kind: kindHull, size: Vec3{X: scale}, hull: h},
		innerRadius:    mul(g.innerRadius(mean), scale),
		boundingRadius: mul(outer, scale),
		center:         points[0].AddScaled(mean, scale),
	}, nil
}

// supportPoint returns the point that is farthest along dir. Returning a pointer
// lets the compiler select it without a branch.
func (h *hull) supportPoint(dir Vec3) *Vec3 {
	m := abs(dir)
	s := h.cellScale / (m.X + m.Y + (m.Z + minLengthSq))
	octant := signBit(dir.X) | signBit(dir.Y)<<1 | signBit(dir.Z)<<2
	c := h.cells[int(octant)*h.resolution*h.resolution+int(m.X*s)*h.resolution+int(m.Y*s)]
	points := h.points
	if c >= overflowFlag {
		list := h.overflow[c-overflowFlag:]
		return &points[findSupportIndex(points, list[1:1+list[0]], dir)]
	}
	// The result is unpredictable. These comparisons compile to conditional moves,
	// and min is faster than max.
	back := dir.Neg()
	p, q, r, u := &points[c&cellIndexMask], &points[c>>16&cellIndexMask], &points[c>>32&cellIndexMask], &points[c>>48]
	atP, atQ, atR, atU := p.Dot(back), q.Dot(back), r.Dot(back), u.Dot(back)
	if atQ < atP {
		p = q
	}
	if atU < atR {
		r = u
	}
	if min(atR, atU) < min(atP, atQ) {
		p = r
	}
	return p
}

// findSupportIndex returns the first of the listed points that is farthest
// along dir.
func findSupportIndex(points []Vec3, list []uint32, dir Vec3) uint32 {
	best, maxDot := uint32(0), -math.MaxFloat64
	for _, i := range list {
		if along := points[i].Dot(dir); along > maxDot {
			best, maxDot = i, along
		}
	}
	return best
}
