// Package scene holds the scene data that both sides of the drawing benchmarks use.
package scene

import "github.com/akgl-go/akgl/bench/harness/windowed"

// The window size in pixels.
const Width, Height = windowed.Width, windowed.Height
