// Package steering is a game's second package.
package steering

import "math"

var Calls int

func Square(x float32) float32 { return x * x } // expect: fusion

func Offset(x float32) float32 { return x + 1 }

func Wave(x float64) float64 { return math.Sin(x) } // expect: math

// Pulse is used only for drawing.
func Pulse(x float64) float64 { return math.Cos(x)*0.3 + x }
