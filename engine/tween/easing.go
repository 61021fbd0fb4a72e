package tween

import (
	"math"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// An Easing is a curve from (0, 0) to (1, 1). An In curve starts slowly, an Out
// curve ends slowly, and an InOut curve does both. Back and Elastic curves overshoot.
type Easing uint8

// Saves store these numbers, so new ones go at the end.
const (
	Linear Easing = iota
	InQuad
	OutQuad
	InOutQuad
	InCubic
	OutCubic
	InOutCubic
	InQuart
	OutQuart
	InOutQuart
	InSine
	OutSine
	InOutSine
	InExpo
	OutExpo
	InOutExpo
	InCirc
	OutCirc
	InOutCirc
	InBack
	OutBack
	InOutBack
	InElastic
	OutElastic
	InOutElastic
	InBounce
	OutBounce
	InOutBounce
)

// Apply returns the curve's value at t, which is clamped to 0 to 1. NaN gives 0.
// An unknown Easing is [Linear].
func (e Easing) Apply(t float32) float32 {
	switch {
	case !(t > 0):
		return 0
	case t >= 1:
		return 1
	case e == Linear || e > InOutBounce:
		return t
	}
	switch in := e - (e-InQuad)%3; {
	case e == in:
		return easeIn(in, t)
	case e == in+1:
		return 1 - easeIn(in, 1-t)
	case t < 0.5:
		return easeIn(in, t+t) / 2
	default:
		return 1 - float32(easeIn(in, 2-t-t)/2)
	}
}

// easeIn evaluates an In curve. Each product is converted, so that it is never fused.
func easeIn(curve Easing, t float32) float32 {
	square := float32(t * t)
	switch curve {
	case InQuad:
		return square
	case InCubic:
		return float32(square * t)
	case InQuart:
		return float32(square * square)
	case InSine:
		_, cos := geom.Sincos(float32(t * (math.Pi / 2)))
		return 1 - cos
	case InExpo:
		return easeInExpo(t)
	case InCirc:
		return 1 - float32(math.Sqrt(float64(1-square)))
	case InBack:
		const overshoot = 1.70158 // by 10%
		return float32(square * (float32((overshoot+1)*t) - overshoot))
	case InElastic:
		const period = 0.3
		_, cos := geom.Sincos(float32((1 - t) * (2 * math.Pi / period)))
		return float32(easeInExpo(t) * cos)
	}
	return 1 - easeOutBounce(1-t)
}

// easeInExpo is 2^(10t), scaled to run from 0 to 1. math.Exp2 differs between
// processors, so this raises a series for 2^(10t/32) to the 32nd power.
func easeInExpo(t float32) float32 {
	x, power := float64(t)*(10*math.Ln2/32), 1.0
	for term := 7.0; term > 0; term-- {
		power = 1 + float64(power*x)/term
	}
	for range 5 {
		power = float64(power * power)
	}
	return float32((power - 1) / 1023)
}

// easeOutBounce is a fall and three rebounds, each a quarter as high as the last.
func easeOutBounce(t float32) float32 {
	x, apex, height := float32(t*2.75), float32(0), float32(1)
	switch {
	case x >= 2.5:
		apex, height = 2.625, 1.0/64
	case x >= 2:
		apex, height = 2.25, 1.0/16
	case x >= 1:
		apex, height = 1.5, 1.0/4
	}
	return 1 - height + float32((x-apex)*(x-apex))
}
