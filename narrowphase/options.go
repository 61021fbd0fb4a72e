package narrowphase

// The default and the range of [Options].MaxIterations, which the schema calls
// max_iterations.
const (
	DefaultIterations = 128
	MinIterations     = 16
	MaxIterations     = 4096
)

// Options tunes a Tester. The zero value works at any scale.
type Options struct {
	// MaxIterations bounds every loop of a query, and so sets [ArenaSize].
	// 0 means DefaultIterations; other values are clamped to the range from
	// MinIterations to MaxIterations.
	MaxIterations int
	// Tolerance is the error allowed in a distance, as a fraction of the
	// pair's size: 2·sqrt(Ra·Rb), for bounding radii Ra and Rb. 0 means 5e-5.
	// Pairs with no cylinder, cone, ellipsoid or custom shape are always
	// measured to 1e-7 or better. A negative or non-finite Tolerance makes
	// every query return an error matching [ErrInvalid].
	Tolerance float64
}

// ArenaSize returns the bytes of scratch that no query can exhaust when
// [Options].MaxIterations is maxIterations.
func ArenaSize(maxIterations int) int {
	return polytopeBytes(polytopeVertices(clampIterations(maxIterations)))
}

func clampIterations(maxIterations int) int {
	if maxIterations == 0 {
		return DefaultIterations
	}
	return min(max(maxIterations, MinIterations), MaxIterations)
}
