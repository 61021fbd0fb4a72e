package narrowphase

import (
	"math"
	"unsafe"

	"github.com/akgl-go/akgl/arena"
)

// polytopeVertices returns the maximum vertex count after the given iterations.
func polytopeVertices(iterations int) int { return 4 + iterations }

// polytopeBytes returns what reserve takes from the arena. Every list is a
// multiple of eight bytes, so there is no padding.
func polytopeBytes(vertices int) int {
	const perFace = unsafe.Sizeof(face{}) + unsafe.Sizeof(faceKey(0)) + unsafe.Sizeof(workItem{})
	return vertices * int(unsafe.Sizeof(vertex{})+2*perFace)
}

// A polytope is a closed surface of triangles inside the Minkowski difference.
// It has fewer than twice as many faces as vertices.
type polytope struct {
	vertices  []vertex
	faces     []face
	faceKeys  []faceKey // one for each face in use
	workItems []workItem

	slop, tol    float64 // the pair's
	sliverAreaSq float64 // a face with a smaller squared normal is too imprecise for tol
}

type vertex struct{ w, onA Vec3 }

// An edge is a face's index times four, plus the index of its start vertex.
type edge uint32

func (e edge) face() int        { return int(e >> 2) }
func (e edge) startVertex() int { return int(e & 3) }

// next returns the edge after e, counterclockwise around its face.
func (e edge) next() edge { return e + 1 - 3*(e>>1&1) }

type face struct {
	normal        Vec3      // of any length
	planeOffset   float64   // lower bound on the dot product of normal with any point of the face
	lenSq         float64   // of normal
	vertexIndices [3]uint32 // three vertices, counterclockwise from outside
	adjacent      [3]edge   // for each edge, the adjacent face's opposite half-edge
}

// A faceKey is a face's squared distance from the origin, with its index in the
// low bits. A branchless linear scan finds the minimum, which at these sizes is
// faster than a heap.
type faceKey int64

const (
	faceIndexMask  faceKey = 1<<14 - 1
	removedFaceKey faceKey = math.MaxInt64
)

// A workItem holds one entry of each of expand's three work lists.
type workItem struct {
	pending, horizon edge
	freed            uint32
}

// reserve allocates capacity for the given vertex count from scratch.
func (t *polytope) reserve(scratch *arena.Arena, vertices int) (err error) {
	if t.vertices, err = arena.AllocDirty[vertex](scratch, vertices); err != nil {
		return err
	}
	if t.faces, err = arena.AllocDirty[face](scratch, 2*vertices); err != nil {
		return err
	}
	if t.faceKeys, err = arena.AllocDirty[faceKey](scratch, 2*vertices); err != nil {
		return err
	}
	t.workItems, err = arena.AllocDirty[workItem](scratch, 2*vertices)
	return err
}

// start makes t the tetrahedron s, and reports whether it contains the origin.
func (t *polytope) start(p *pair, s *simplex) bool {
	span := p.radiusSum + normL1(p.pos)
	area := span * span * p.slop / p.tol
	t.slop, t.tol, t.sliverAreaSq = p.slop, p.tol, area*area
	t.vertices, t.faceKeys = t.vertices[:4], t.faceKeys[:4]
	flip := 0
	if s.w[1].Sub(s.w[0]).Cross(s.w[2].Sub(s.w[0])).Dot(s.w[3].Sub(s.w[0])) > 0 {
		flip = 1
	}
	for i, from := range [4]int{flip, 1 - flip, 2, 3} {
		t.vertices[i].w, t.vertices[i].onA = s.w[from&3], s.onA[from&3]
	}
	t.faces[0].adjacent = [3]edge{1 << 2, 2 << 2, 3 << 2}
	t.faces[1].adjacent = [3]edge{0 << 2, 3<<2 | 2, 2<<2 | 1}
	t.faces[2].adjacent = [3]edge{0<<2 | 1, 1<<2 | 2, 3<<2 | 1}
	t.faces[3].adjacent = [3]edge{0<<2 | 2, 2<<2 | 2, 1<<2 | 1}
	return t.setFace(0, 0, 1, 2) && t.setFace(1, 1, 0, 3) && t.setFace(2, 2, 1, 3) && t.setFace(3, 0, 2, 3)
}

// setFace gives face i its vertices. It reports false if the face has no area,
// or has the origin in front of it.
func (t *polytope) setFace(i int, ia, ib, ic uint32) bool {
	a := t.vertices[ia].w
	ab, ac := t.vertices[ib].w.Sub(a), t.vertices[ic].w.Sub(a)
	n := ab.Cross(ac)
	planeOffset, lenSq := n.Dot(a), n.LenSq()
	if lenSq <= t.sliverAreaSq {
		if lenSq <= minLengthSq {
			return false
		}
		planeOffset -= math.Abs(n.Dot(ab)) + math.Abs(n.Dot(ac))
	}
	f := &t.faces[i]
	f.normal, f.planeOffset, f.lenSq = n, planeOffset, lenSq
	f.vertexIndices[0], f.vertexIndices[1], f.vertexIndices[2] = ia, ib, ic
	if planeOffset < 0 {
		t.faceKeys[i] = faceKey(i)
		return !exceedsGap(planeOffset, lenSq, t.tol)
	}
	t.faceKeys[i] = faceKey(math.Float64bits(planeOffset*planeOffset/lenSq))&^faceIndexMask | faceKey(i)
	return true
}

// nearest returns the face whose plane is nearest the origin.
//
//go:noinline
func (t *polytope) nearest() int {
	even, odd := removedFaceKey, removedFaceKey
	for i := 1; i < len(t.faceKeys); i += 2 { // The count of faces is always even.
		even, odd = min(even, t.faceKeys[i-1]), min(odd, t.faceKeys[i])
	}
	return int(min(even, odd) & faceIndexMask)
}

// expand adds the vertex w, which lies in front of visibleFace: it removes the
// faces that w is more than slop above, and connects w to the horizon. It
// reports false, leaving t unusable, if rounding error made the removed region
// anything but a disk, or if setFace rejects a face.
func (t *polytope) expand(visibleFace int, w, onA Vec3) bool {
	faces, faceKeys, workItems := t.faces, t.faceKeys, t.workItems
	faceKeys[visibleFace], workItems[0].freed = removedFaceKey, uint32(visibleFace)
	first := &faces[visibleFace]
	workItems[0].pending, workItems[1].pending, workItems[2].pending = first.adjacent[2], first.adjacent[1], first.adjacent[0]
	// Depth first, so that the horizon edges are visited in order.
	freed, horizonCount := 1, 0
	for pending := 3; pending > 0; {
		pending--
		e := workItems[pending].pending
		if faceKeys[e.face()] == removedFaceKey {
			continue
		}
		f := &faces[e.face()]
		if !exceedsGap(f.planeOffset-f.normal.Dot(w), f.lenSq, t.slop) {
			workItems[horizonCount].horizon = e
			horizonCount++
			continue
		}
		faceKeys[e.face()], workItems[freed].freed = removedFaceKey, uint32(e.face())
		freed++
		second := e.next()
		workItems[pending].pending, workItems[pending+1].pending = f.adjacent[second.next().startVertex()], f.adjacent[second.startVertex()]
		pending += 2
	}
	if horizonCount < 3 {
		return false
	}
	if horizonCount > freed {
		if horizonCount != freed+2 {
			return false
		}
		workItems[freed].freed, workItems[freed+1].freed = uint32(len(faceKeys)), uint32(len(faceKeys)+1)
		t.faceKeys = faceKeys[:len(faceKeys)+2]
	}

	apex := len(t.vertices)
	t.vertices = t.vertices[:apex+1]
	t.vertices[apex].w, t.vertices[apex].onA = w, onA
	last := workItems[horizonCount-1]
	previous, sharedVertex := edge(last.freed)<<2, faces[last.horizon.face()].vertexIndices[last.horizon.startVertex()]
	for _, c := range workItems[:horizonCount] {
		outside, newEdge := &faces[c.horizon.face()], edge(c.freed)<<2
		from, to := outside.vertexIndices[c.horizon.next().startVertex()], outside.vertexIndices[c.horizon.startVertex()]
		if from != sharedVertex || !t.setFace(newEdge.face(), from, to, uint32(apex)) {
			return false
		}
		f := &faces[newEdge.face()]
		f.adjacent[0], outside.adjacent[c.horizon.startVertex()] = c.horizon, newEdge
		f.adjacent[2], faces[previous.face()].adjacent[1] = previous|1, newEdge|2
		previous, sharedVertex = newEdge, to
	}
	return true
}

// findWitnessFace sets s to the face that contains the origin's projection onto
// face i's plane, which may be a coplanar neighbor, and reports whether it found
// one.
func (t *polytope) findWitnessFace(i int, s *simplex) bool {
	const maxSteps = 8
	projection := t.faces[i].normal.Scale(t.faces[i].planeOffset / t.faces[i].lenSq)
	for range maxSteps {
		f := &t.faces[i]
		s.n = 0
		for _, v := range f.vertexIndices {
			s.push(t.vertices[v].w.Sub(projection), t.vertices[v].onA)
		}
		switch u := triangleWeights(s.w[0], s.w[1], s.w[2]); {
		case u.X < 0:
			i = f.adjacent[1].face()
		case u.Y < 0:
			i = f.adjacent[2].face()
		case u.Z < 0:
			i = f.adjacent[0].face()
		default:
			return !exceedsGap(-math.Abs(f.normal.Dot(s.w[0])), f.lenSq, t.tol)
		}
	}
	return false
}
