package simulation

import (
	"math/bits"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Random is the simulation's random generator, SplitMix64. Its state is part
// of the world, so saves, snapshots and replays all repeat it. Draw functions
// must not use it, since the frame rate depends on the machine.
type Random struct{ state *uint64 }

// Uint64 returns 64 random bits. It makes Random a math/rand/v2 Source.
func (r Random) Uint64() uint64 {
	*r.state += 0x9e3779b97f4a7c15
	z := *r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// IntN returns a number from 0 to n-1, or 0 if n is not positive.
func (r Random) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(max(n, 0)))
	return int(high)
}

// Float32 returns a number from 0 up to, but not including, 1.
func (r Random) Float32() float32 { return float32(float32(r.Uint64()>>40) * 0x1p-24) }

// Between returns a number from lo to hi.
func (r Random) Between(lo, hi float32) float32 {
	lo, hi = float32(lo), float32(hi) // A caller's products must not fuse with the sums here.
	return lo + float32((hi-lo)*r.Float32())
}

// In returns a point in area.
func (r Random) In(area geom.Rect) geom.Vec2 {
	return area.Min().Add(area.Size().Mul(geom.V(r.Float32(), r.Float32())))
}
