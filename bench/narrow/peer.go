package main

// #cgo CFLAGS: -O2
// #cgo LDFLAGS: -lccd -lm
// #include <stdlib.h>
// #include "peer.h"
import "C"

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/narrowphase"
)

// The shapes and queries that peer.c knows.
const (
	sphere, capsule, box            = C.SPHERE, C.CAPSULE, C.BOX
	cylinder, cone, ellipsoid, hull = C.CYLINDER, C.CONE, C.ELLIPSOID, C.HULL

	gjkPenetration, mprIntersect, mprPenetration = C.GJK_PENETRATION, C.MPR_INTERSECT, C.MPR_PENETRATION
)

// minHillClimbPointCount is the minimum point count for hill climbing in the peer.
// A linear scan is faster below it.
const minHillClimbPointCount = 64

// copyToC copies values to memory that C may keep. It is never freed.
func copyToC[T any](values []T) *T {
	p := (*T)(C.calloc(C.size_t(len(values)), C.size_t(unsafe.Sizeof(values[0]))))
	copy(unsafe.Slice(p, len(values)), values)
	return p
}

func convertVector(v narrowphase.Vec3) [3]C.double {
	return [3]C.double{C.double(v.X), C.double(v.Y), C.double(v.Z)}
}

func newPeerShape(kind int, size narrowphase.Vec3, points []narrowphase.Vec3) C.PeerBody {
	s := C.PeerBody{kind: C.int(kind), size: convertVector(size), sine: C.double(size.X / math.Hypot(size.X, 2*size.Z))}
	if kind == hull {
		s.count, s.points = C.int(len(points)), (*C.double)(unsafe.Pointer(copyToC(points)))
	}
	if len(points) >= minHillClimbPointCount {
		neighborStarts, all := []C.int{0}, []C.int(nil)
		for _, list := range findNeighbors(points) {
			all = append(all, list...)
			neighborStarts = append(neighborStarts, C.int(len(all)))
		}
		s.neighborStarts, s.neighbors = copyToC(neighborStarts), copyToC(all)
	}
	return s
}

// findNeighbors finds a hull's edges by trying every triangle as a face. The
// points must all be vertices, with no four coplanar.
func findNeighbors(points []narrowphase.Vec3) [][]C.int {
	lists := make([][]C.int, len(points))
	for i, a := range points {
		for j := i + 1; j < len(points); j++ {
			for k := i + 1; k < len(points); k++ {
				n := points[j].Sub(a).Cross(points[k].Sub(a))
				if j == k || slices.ContainsFunc(points, func(p narrowphase.Vec3) bool { return p.Sub(a).Dot(n) > 1e-12 }) {
					continue
				}
				lists[i], lists[j], lists[k] = append(lists[i], C.int(j)), append(lists[j], C.int(k)), append(lists[k], C.int(i))
			}
		}
	}
	return lists
}

// peerBody is a shape as peer.c takes it.
type peerBody = C.PeerBody

func (b *posedShape) convertToPeer() C.PeerBody {
	s, q := b.peer, b.rot
	s.pos = convertVector(b.pos)
	s.rot = [3][3]C.double{
		convertVector(narrowphase.Vec3{X: 1 - 2*(q.Y*q.Y+q.Z*q.Z), Y: 2 * (q.X*q.Y - q.Z*q.W), Z: 2 * (q.X*q.Z + q.Y*q.W)}),
		convertVector(narrowphase.Vec3{X: 2 * (q.X*q.Y + q.Z*q.W), Y: 1 - 2*(q.X*q.X+q.Z*q.Z), Z: 2 * (q.Y*q.Z - q.X*q.W)}),
		convertVector(narrowphase.Vec3{X: 2 * (q.X*q.Z - q.Y*q.W), Y: 2 * (q.Y*q.Z + q.X*q.W), Z: 1 - 2*(q.X*q.X+q.Y*q.Y)}),
	}
	return s
}

func convertPairs(pairs []bodyPair) []C.Pair {
	var list []C.Pair
	for _, p := range pairs {
		list = append(list, C.Pair{a: p.a.convertToPeer(), b: p.b.convertToPeer(), tolerance: C.double(p.tolerance)})
	}
	return unsafe.Slice(copyToC(list), len(list))
}

// newPeerSampler times a libccd query entirely inside C. Each sample stores its
// outputs in pairs.
func newPeerSampler(query int, pairs []C.Pair) harness.Sampler {
	passCount := 1
	return func() float64 {
		nanoseconds := float64(C.timeQueries(C.int(query), &pairs[0], C.int(len(pairs)), C.int(passCount)))
		passCount = 1 + int(float64(sampleDuration)/nanoseconds)/len(pairs)
		return nanoseconds
	}
}

// verifyResults compares libccd's overlap flags and EPA depths with ours. A
// smaller depth is counted as libccd's error if, by libccd's own intersection
// test, a longer translation along its normal leaves the pair overlapping. MPR
// depths depend on the portal that each side finds, so they are not compared.
func verifyResults(pairs []bodyPair, peerPairs []C.Pair, overlapping bool, query int) (note string, err error) {
	const relativeDepthTolerance = 0.01
	tester := narrowphase.NewTester(nil, narrowphase.Options{})
	var mismatchCount, underestimateCount int
	for i, peer := range peerPairs {
		depth, peerDepth := -pairs[i].computeContact(tester).Distance, float64(peer.depth)
		switch {
		case (peer.hit != 0) != overlapping:
			mismatchCount++
		case query != gjkPenetration || math.Abs(depth-peerDepth) <= max(relativeDepthTolerance*depth, 2*pairs[i].tolerance):
		case peerDepth < depth && C.overlapsAfterTranslation(peer, C.double((depth+peerDepth)/2)) != 0:
			underestimateCount++
		default:
			mismatchCount++
		}
	}
	if mismatchCount > len(pairs)/100 {
		return "", fmt.Errorf("libccd differs on %d of %d pairs; expected at most 1%%", mismatchCount, len(pairs))
	}
	if query == gjkPenetration {
		note = fmt.Sprintf("libccd underestimates %.0f%% of depths; ", 100*float64(underestimateCount)/float64(len(pairs)))
	}
	return note + fmt.Sprintf("%d mismatches", mismatchCount), nil
}
