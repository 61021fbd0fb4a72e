package narrowphase

import (
	"math"
	"slices"
)

const (
	// Refinement stops when at most one cell in cellsPerOverflow overflows.
	cellsPerOverflow = 32
	// baseOverflowEntries is the overflow size allowed to a hull of any size.
	baseOverflowEntries = 4096
	// maxResolution bounds a hull's table at two million cells.
	maxResolution = 512
	// maxOccluders bounds the points that each candidate of a cell is tested
	// against, which keeps the cost linear in the candidate count.
	maxOccluders = 12
)

// A grid is a hull's lookup table under construction. Each pass subdivides the
// cells, and prunes each child's candidates from its parent's list.
type grid struct {
	points     []Vec3
	resolution int
	lists      [][]uint32 // by cell; nil for those that lie off their face

	region, clipBuffer []Vec3 // scratch for clip
}

func newGrid(points []Vec3) *grid {
	all := make([]uint32, len(points))
	for i := range all {
		all[i] = uint32(i)
	}
	g := &grid{points: points, resolution: 1, lists: make([][]uint32, 8)}
	for index := range g.lists {
		g.lists[index] = g.pruneCandidates(all, g.cellVertices(index))
	}
	for g.resolution < maxResolution && g.shouldRefine() {
		parents, half := g.lists, g.resolution
		g.resolution *= 2
		g.lists = make([][]uint32, 4*len(parents))
		for index := range g.lists {
			if octant, i, j := g.cellCoordinates(index); i+j < g.resolution {
				g.lists[index] = g.pruneCandidates(parents[(octant*half+i/2)*half+j/2], g.cellVertices(index))
			}
		}
	}
	return g
}

// shouldRefine reports whether many cells overflow and a finer grid would still
// be proportional to the point count. The size bound matters for a disk: each
// point on its rim is the support point along a whole arc of cells, at any
// resolution.
func (g *grid) shouldRefine() bool {
	overflowCount, entries := 0, 0
	for _, list := range g.lists {
		if len(list) > cellEntries {
			overflowCount, entries = overflowCount+1, entries+len(list)
		}
	}
	cells, maxEntries := 4*g.resolution*(g.resolution+1), 8*len(g.points)
	return overflowCount*cellsPerOverflow > cells && cells < maxEntries && entries < maxEntries+baseOverflowEntries
}

func (g *grid) cellCoordinates(index int) (octant, i, j int) {
	return index / (g.resolution * g.resolution), index / g.resolution % g.resolution, index % g.resolution
}

// cellVertices returns the directions that bound a cell, in winding order. A
// cell on its face's diagonal edge is a triangle.
func (g *grid) cellVertices(index int) []Vec3 {
	octant, i, j := g.cellCoordinates(index)
	signs := vec(float64(1-octant&1*2), float64(1-octant&2), float64(1-octant&4/2)).Scale(1 / float64(g.resolution))
	vertices := make([]Vec3, 0, 4)
	for _, c := range [...][2]int{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}} {
		if rest := g.resolution - c[0] - c[1]; rest >= 0 {
			vertices = append(vertices, mulComponents(signs, vec(float64(c[0]), float64(c[1]), float64(rest))))
		}
	}
	return vertices
}

// pruneCandidates returns the points of list that can be the support point for a
// direction in the polygon vertices. A point is dropped only if, in every such
// direction, one of the retained points (an occluder) is at least as far.
func (g *grid) pruneCandidates(list []uint32, vertices []Vec3) []uint32 {
	kept := []uint32{findSupportIndex(g.points, list, interiorDirection(vertices))}
	for _, c := range vertices {
		if occluder := findSupportIndex(g.points, list, c); !slices.Contains(kept, occluder) {
			kept = append(kept, occluder)
		}
	}
	for _, i := range list {
		for {
			occluders := kept[:min(len(kept), maxOccluders)]
			if slices.Contains(occluders, i) {
				break
			}
			region := g.clip(vertices, i, occluders)
			if len(region) == 0 {
				break
			}
			if len(kept) >= maxOccluders {
				kept = append(kept, i)
				break
			}
			// The support point of the region where i is farthest is a strong
			// occluder.
			occluder := findSupportIndex(g.points, list, interiorDirection(region))
			if slices.Contains(occluders, occluder) {
				occluder = i
			}
			kept = append(kept, occluder)
		}
	}
	return kept
}

// interiorDirection returns a direction inside a polygon of directions.
func interiorDirection(polygon []Vec3) (sum Vec3) {
	for _, v := range polygon {
		sum = sum.Add(v)
	}
	return sum
}

// clip returns the region of the spherical polygon vertices in which point i is
// farther than every occluder by more than rounding error.
func (g *grid) clip(vertices []Vec3, i uint32, occluders []uint32) []Vec3 {
	const minAdvantage = roundingError / 8
	g.region = append(g.region[:0], vertices...)
	for _, occluder := range occluders {
		if len(g.region) == 0 {
			break
		}
		difference := g.points[i].Sub(g.points[occluder])
		out, from := g.clipBuffer[:0], g.region[len(g.region)-1]
		before := difference.Dot(from) - minAdvantage
		for _, to := range g.region {
			after := difference.Dot(to) - minAdvantage
			if (before > 0) != (after > 0) {
				out = append(out, from.AddScaled(to.Sub(from), before/(before-after)))
			}
			if after > 0 {
				out = append(out, to)
			}
			from, before = to, after
		}
		g.region, g.clipBuffer = out, g.region
	}
	return g.region
}

// buildHull packs the grid, keeping only the points that some cell lists.
func (g *grid) buildHull() *hull {
	h := &hull{resolution: g.resolution, cellScale: float64(g.resolution) * (1 - roundingError/2), cells: make([]cell, len(g.lists))}
	packedIndex := make([]uint32, len(g.points)) // from 1; 0 until a point is kept
	for index, list := range g.lists {
		start := len(h.overflow)
		h.overflow = append(h.overflow, uint32(len(list)))
		for _, i := range list {
			if packedIndex[i] == 0 {
				h.points = append(h.points, g.points[i])
				packedIndex[i] = uint32(len(h.points))
			}
			h.overflow = append(h.overflow, packedIndex[i]-1)
		}
		listed := h.overflow[start+1:]
		if len(listed) > cellEntries || len(listed) > 0 && slices.Max(listed) >= cellIndexMask {
			h.cells[index] = overflowFlag + cell(start)
			continue
		}
		for k := 0; k < cellEntries && len(listed) > 0; k++ {
			h.cells[index] |= cell(listed[k%len(listed)]) << (16 * k)
		}
		h.overflow = h.overflow[:start]
	}
	return h
}

// innerRadius returns the radius of a ball at center that the hull contains. A
// point whose projection is at least r on every vertex direction of a cell has
// at least that projection throughout the cell.
func (g *grid) innerRadius(center Vec3) float64 {
	radius := math.MaxFloat64
	for index, list := range g.lists {
		if list == nil {
			continue
		}
		vertices, best := g.cellVertices(index), 0.0
		for _, i := range list {
			minExtent := math.MaxFloat64
			for _, c := range vertices {
				minExtent = min(minExtent, g.points[i].Sub(center).Dot(normalize(c)))
			}
			best = max(best, minExtent)
		}
		radius = min(radius, best)
	}
	return radius
}
