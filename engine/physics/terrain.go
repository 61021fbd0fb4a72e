package physics

import (
	"github.com/akgl-go/akgl/engine/physics/internal/broad"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/narrowphase/geom"
	"github.com/akgl-go/akgl/narrowphase/planar"
)

const (
	// minStride is the length in pixels of the pieces that a long path is divided
	// into, so that its cost follows its length and not the area it spans.
	minStride = 64
	// maxStrides bounds their number; past it they grow longer.
	maxStrides = 4096
)

// A tileID identifies a piece of terrain. It is zero for an actor.
type tileID struct {
	cell terrain.Cell
	tile uint32
}

func placeSolid(solid *terrain.Solid) planar.Body {
	if solid.Full {
		return planar.Box(solid.Bounds.Size().Scale(0.5)).At(solid.Bounds.Center(), 0)
	}
	return solid.Shape.At(solid.Pos, 0)
}

// visitSolidsAlong visits the solids that box passes as it moves by motion, some
// more than once. It stops after the fraction of the motion in *maxFraction,
// which visit may lower.
func visitSolidsAlong(t terrain.Terrain, box broad.Box, motion geom.Vec2, mask uint32, visit func(*terrain.Solid), maxFraction *float32) {
	length := max(abs(motion.X), abs(motion.Y))
	stride := max(minStride, box.Max.X-box.Min.X, box.Max.Y-box.Min.Y)
	if length <= stride {
		t.Solids(box.Swept(motion).Rect(), mask, visit)
		return
	}
	from, to := float32(0), float32(1)
	clip := func(lower, upper, motion float32) {
		if motion != 0 {
			a, b := lower/motion, upper/motion
			from, to = max(from, min(a, b)), min(to, max(a, b))
		}
	}
	bounds := broad.BoxOf(t.Bounds().Grow(1))
	clip(bounds.Min.X-box.Max.X, bounds.Max.X-box.Min.X, motion.X)
	clip(bounds.Min.Y-box.Max.Y, bounds.Max.Y-box.Min.Y, motion.Y)
	if !(from <= to) || !isInRange(length/1024) || !bounds.Overlaps(box.Swept(motion)) {
		return
	}
	strideCount := 1 + int(min((to-from)*length/stride, maxStrides))
	for i, start := 1, from; i <= strideCount && start <= *maxFraction; i++ {
		end := from + (to-from)*float32(i)/float32(strideCount)
		t.Solids(box.Moved(motion.Scale(start)).Union(box.Moved(motion.Scale(end))).Rect(), mask, visit)
		start = end
	}
}
