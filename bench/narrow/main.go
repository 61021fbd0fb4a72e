// Command narrow times the 3D narrowphase against libccd.
//
// Both sides get the same 4,096 pairs, with their rotation matrices computed
// outside the timing, and neither has a warm start. libccd is timed inside C,
// with hill climbing on 128-point hulls, epa_tolerance = tolerance² and
// mpr_tolerance = tolerance. akgl has its default options, which are tighter.
package main

import (
	"log"
	"slices"
	"time"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/narrowphase"
)

const sampleDuration = 10 * time.Millisecond

var (
	round    = []shapeType{{kind: sphere}, {kind: capsule}}
	boxes    = []shapeType{{kind: box}}
	hull32   = []shapeType{{hull, 32}}
	hull128  = []shapeType{{hull, 128}}
	curved   = []shapeType{{kind: cylinder}, {kind: cone}, {kind: ellipsoid}}
	allTypes = slices.Concat(round, boxes, hull32, hull128, curved)
)

// A query runs on one pair and reports whether the bodies overlap.
type query func(*narrowphase.Tester, *narrowphase.Body, *narrowphase.Body) (bool, error)

func queryContact(t *narrowphase.Tester, a, b *narrowphase.Body) (bool, error) {
	c, err := t.Contact(a, b)
	return c.Distance < 0, err
}

func queryMPRPenetration(t *narrowphase.Tester, a, b *narrowphase.Body) (bool, error) {
	_, hit, err := t.MPRPenetration(a, b)
	return hit, err
}

// newPass returns a function that runs q on every pair, with its own Tester.
func newPass(q query, pairs []bodyPair, overlapping bool) func() {
	tester := narrowphase.NewTester(nil, narrowphase.Options{})
	bodies := make([][2]narrowphase.Body, len(pairs))
	for i, p := range pairs {
		bodies[i] = [2]narrowphase.Body{p.a.newBody(), p.b.newBody()}
	}
	return func() {
		for i := range bodies {
			if hit, err := q(tester, &bodies[i][0], &bodies[i][1]); hit != overlapping || err != nil {
				log.Fatalf("pair %d: hit is %v with error %v; expected %v", i, hit, err, overlapping)
			}
		}
	}
}

func newRow(name string, f family, overlapping bool, q query, peerQuery int, target float64) harness.Row {
	peerName := [...]string{gjkPenetration: "ccdGJKPenetration", mprIntersect: "ccdMPRIntersect", mprPenetration: "ccdMPRPenetration"}[peerQuery]
	row := harness.Row{Name: "narrow/" + name, Target: target, Setup: func() harness.Comparison {
		pairs := f.generatePairs(overlapping)
		peerPairs := convertPairs(pairs)
		return harness.Comparison{
			Ours:   harness.NewSampler(sampleDuration, len(pairs), newPass(q, pairs, overlapping)),
			Peers:  []harness.Peer{{Name: peerName, Sample: newPeerSampler(peerQuery, peerPairs)}},
			Verify: func(int) (string, error) { return verifyResults(pairs, peerPairs, overlapping, peerQuery) },
		}
	}}
	if peerQuery == gjkPenetration {
		row.SampleCount = 5 // One pass takes libccd up to half a second.
	}
	return row
}

func main() {
	var contactRows, intersectRows []harness.Row
	for _, f := range []struct {
		family
		target float64
	}{
		{family{"round", round, round}, 200},
		{family{"box", boxes, boxes}, 20},
		{family{"mixed", round, slices.Concat(boxes, hull32)}, 20},
		{family{"hull32", hull32, hull32}, 10},
		{family{"hull128", hull128, hull128}, 10},
		{family{"curved", curved, curved}, 8},
	} {
		// Contact on overlapping pairs, then Intersect on those and on separated pairs.
		contactRows = append(contactRows, newRow("contact-"+f.name, f.family, true, queryContact, gjkPenetration, f.target))
		intersectRows = append(intersectRows,
			newRow("intersect-"+f.name+"-overlapping", f.family, true, (*narrowphase.Tester).Intersect, mprIntersect, 2),
			newRow("intersect-"+f.name+"-apart", f.family, false, (*narrowphase.Tester).Intersect, mprIntersect, 2))
	}
	// MPRPenetration on overlapping pairs of every shape type.
	mprRow := newRow("mpr", family{"all", allTypes, allTypes}, true, queryMPRPenetration, mprPenetration, 2)
	harness.Main(append(slices.Concat(contactRows, intersectRows), mprRow)...)
}
