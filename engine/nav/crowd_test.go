package nav_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/nav"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

func fillCrowd(t *testing.T, crowd *nav.Crowd, agents []nav.Agent) {
	crowd.Reset()
	for _, a := range agents {
		if err := crowd.Add(a); err != nil {
			t.Fatal(err)
		}
	}
}

func TestACrowdAgreesWithTestingEveryPair(t *testing.T) {
	play, _ := startGame(t)
	crowd := nav.NewCrowd(play.Game)
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		agents := make([]nav.Agent, 1+random.IntN(600))
		size := geom.V(1, 1).Add(geom.Polar(1, random.Float32()*1.5)).Scale(float32(30 + len(agents)/2))
		pickPoint := func() geom.Vec2 { return geom.V(random.Float32()-0.7, random.Float32()-0.2).Mul(size) }
		for i := range agents {
			agents[i] = nav.Agent{Pos: pickPoint(), Radius: 2 + 4*random.Float32(), ID: uint32(i)}
		}
		fillCrowd(t, crowd, agents)
		for a, actual := range crowd.Separate() {
			var expected geom.Vec2
			for _, b := range agents {
				if offset := a.Pos.Sub(b.Pos); b.ID != a.ID {
					expected = expected.AddScaled(offset.Unit(), max(0, a.Radius+b.Radius-offset.Len())/2)
				}
			}
			if actual.Sub(expected).Len() > 1e-3 {
				t.Fatalf("seed %d: agent %d's displacement is %v, expected %v", seed, a.ID, actual, expected)
			}
		}
		for range 30 {
			center, radius := pickPoint(), 200*random.Float32()*random.Float32()
			var actual, expected []uint32
			var nearest *nav.Agent
			for a := range crowd.FindWithin(center, radius) {
				actual = append(actual, a.ID)
			}
			for i, a := range agents {
				if distanceSq := a.Pos.Sub(center).LenSq(); distanceSq <= (radius+a.Radius)*(radius+a.Radius) {
					if expected = append(expected, a.ID); nearest == nil || distanceSq < nearest.Pos.Sub(center).LenSq() {
						nearest = &agents[i]
					}
				}
			}
			slices.Sort(actual)
			if found := crowd.FindNearest(center, radius); !slices.Equal(actual, expected) || (found == nil) != (nearest == nil) || found != nil && *found != *nearest {
				t.Fatalf("seed %d: within %g of %v are %v, the nearest %v; expected %v and %v", seed, radius, center, actual, found, expected, nearest)
			}
		}
	}
}

func TestAgentsOnOnePointSpreadOut(t *testing.T) {
	play, _ := startGame(t)
	crowd, agents := nav.NewCrowd(play.Game), make([]nav.Agent, 500)
	for i := range agents {
		agents[i] = nav.Agent{Radius: 4, ID: uint32(i)}
	}
	var maxPush float32
	for range 400 {
		fillCrowd(t, crowd, agents)
		maxPush = 0
		for a, push := range crowd.Separate() {
			agents[a.ID].Pos, maxPush = a.Pos.AddScaled(push, 0.5), max(maxPush, push.Len())
		}
	}
	for _, a := range agents {
		for b := range crowd.FindWithin(a.Pos, 3) {
			if b.ID != a.ID || maxPush > 0.1 {
				t.Fatalf("agents %d and %d overlap by over a pixel, or the largest displacement, %g, exceeds 0.1", a.ID, b.ID, maxPush)
			}
		}
	}
}

func TestAnInvalidRadiusCountsAsZero(t *testing.T) {
	play, _ := startGame(t)
	crowd := nav.NewCrowd(play.Game)
	for _, radius := range []float32{-20, float32(math.Inf(-1)), float32(math.NaN())} {
		fillCrowd(t, crowd, []nav.Agent{{Radius: 4}, {Pos: geom.V(2, 0), Radius: radius, ID: 1}})
		var actual [2]geom.Vec2
		for a, push := range crowd.Separate() {
			actual[a.ID] = push
		}
		if expected := [2]geom.Vec2{{X: -1}, {X: 1}}; actual != expected {
			t.Errorf("with the radius %g the displacements are %v, expected %v", radius, actual, expected)
		}
	}
}
