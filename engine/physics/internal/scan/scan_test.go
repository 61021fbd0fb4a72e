package scan

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func TestVectorCodeMatchesScalarCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pickPoint := func(scale float32) geom.Vec2 { return geom.V(random.Float32()-0.5, random.Float32()-0.5).Scale(scale) }
	actors := make([]generated.Actor, 203)
	for i := range actors {
		actors[i].Pos, actors[i].Vel, actors[i].Body.Layers = pickPoint(1000), pickPoint(1000), 1<<random.IntN(3)
		actors[i].Body.Collider = generated.Collider{
			Offset: pickPoint(10), Half: pickPoint(20), Height: 1e9, Id: random.Uint32(), Kind: generated.ColliderKind(random.IntN(9)),
		}
	}
	actors[190].Pos.X = float32(math.NaN())
	candidateCount := 0
	for round := range 2000 {
		var region Region
		region.SetPath(pickPoint(1000), pickPoint(float32(round%2*500)), 5, 60, 1+random.Uint32N(7))
		for start := 0; start < len(actors); start++ {
			expected := region.findCandidateScalar(actors[start:])
			if actual := region.FindCandidate(actors[start:]); actual != expected {
				t.Fatalf("round %d: the candidate after index %d is at %d, expected %d", round, start, actual, expected)
			}
			start, candidateCount = start+expected, candidateCount+1
		}
	}
	if candidateCount < 5000 || candidateCount > 50_000 {
		t.Errorf("the regions had %d candidates, expected 5000 to 50000", candidateCount)
	}
}
