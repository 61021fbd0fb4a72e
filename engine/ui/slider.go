package ui

import (
	"math"
	"unicode/utf8"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

// Number is the types that a slider can change.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// A sliderRange is the values that a slider offers: minimum plus a multiple of step, and maximum.
type sliderRange struct{ minimum, maximum, step float64 }

const (
	defaultStepCount = 100
	maxDecimalCount  = 6
)

// Slider shows *value on a track from minimum to maximum, and reports whether the player
// changed it. It changes by multiples of step; 0 is a hundredth of the range, or 1 for
// an integer type.
func (c *Context) Slider[T Text, N Number](label T, value *N, minimum, maximum, step N) (isChanged bool) {
	r := sliderRange{float64(min(minimum, maximum)), float64(max(minimum, maximum)), float64(step)}
	if isInteger := N(1)/2 == 0; !(r.step > 0) && isInteger {
		r.step = 1
	} else if !(r.step > 0) {
		r.step = (r.maximum - r.minimum) / defaultStepCount
	}
	result, hasInput := c.addSlider(c.storeText(label), float64(*value), r, "")
	if !hasInput {
		return false
	}
	previous := *value
	if *value = N(result); result >= r.maximum {
		*value = max(minimum, maximum) // A float64 cannot hold the largest 64-bit integers.
	} else if result <= r.minimum {
		*value = min(minimum, maximum)
	}
	return *value != previous
}

// snap returns the value of the range that is nearest to value. NaN gives the minimum.
func (r sliderRange) snap(value float64) float64 {
	if !(value > r.minimum) {
		return r.minimum
	} else if value >= r.maximum {
		return r.maximum
	}
	return min(r.minimum+math.Round((value-r.minimum)/r.step)*r.step, r.maximum)
}

// countDecimals returns how many decimals the range's values need.
func (r sliderRange) countDecimals() (count int) {
	if r.step == math.Trunc(r.step) && r.minimum == math.Trunc(r.minimum) {
		return 0
	}
	isWhole := func(x float64) bool { return math.Abs(x-math.Round(x)) <= 1e-6*math.Abs(x) }
	for scale := 1.0; count < maxDecimalCount && !(isWhole(r.step*scale) && isWhole(r.minimum*scale)); scale *= 10 {
		count++
	}
	return count
}

// countDigits returns how many digits the range's values have before the decimal point, up to 20.
func (r sliderRange) countDigits() (count int) {
	count = 1
	for bound := 10.0; count < 20 && (r.maximum >= bound || r.minimum <= -bound); bound *= 10 {
		count++
	}
	return count
}

func (c *Context) addSlider(label textSpan, value float64, r sliderRange, suffix string) (result float64, hasInput bool) {
	c.declareLabeledRow(label, roleSlider, func(row *node, signal signalKind) {
		decimalCount, em := r.countDecimals(), c.Theme.FontSize
		switch hasInput = true; signal {
		case signalIncrease:
			value = r.snap(value + r.step)
		case signalDecrease:
			value = r.snap(value - r.step)
		case signalDrag:
			value = r.snap(r.minimum + float64(c.signal.fraction)*(r.maximum-r.minimum))
		default:
			hasInput = false
		}
		if scale := math.Pow10(decimalCount); hasInput && decimalCount < maxDecimalCount && value < r.maximum {
			value = math.Round(value*scale) / scale // Thirteen steps of float32(0.1) are not float32(1.3).
		}
		row.valueText = c.storeNumber(value, decimalCount, suffix)
		c.Row(Box{Width: c.Theme.ControlWidth, Gap: 0.35 * em}, func() {
			var track *node
			row.part, track = c.addLeaf(kindTrack, geom.V(3*em, em), 3*em)
			track.grow, track.value = 1, clampFraction((value-r.minimum)/(r.maximum-r.minimum))
			// The number has the width of the longest one, so that the track does not resize during a drag.
			characterCount := float32(r.countDigits() + decimalCount + utf8.RuneCountInString(suffix))
			_, number := c.addText(row.valueText, flagValue|flagSingleLine)
			width := max(number.contentSize.X, em*max(2.9, 0.62*(characterCount+0.6)))
			number.align, number.preferredSize[axisX], number.minSize[axisX] = End, width, width
		})
	})
	return value, hasInput
}

// storeNumber writes value as the current language does.
func (c *Context) storeNumber(value float64, decimalCount int, suffix string) textSpan {
	number := c.scratch.Reset()
	if catalog := c.services.Strings; catalog != nil {
		number.Add(c.services.Text.GetPlainText(catalog.FormatFloat(value, decimalCount)))
	} else if decimalCount == 0 && math.Abs(value) < 1<<53 {
		number.Int(int64(math.Round(value))) // Several times faster than Float.
	} else {
		number.Float(value, decimalCount)
	}
	return c.storeText(number.Add(suffix).Bytes())
}

// getKnobTravel returns the rectangle along which the center of a slider's knob moves.
func getKnobTravel(track *node) geom.Rect {
	inset := min(track.theme.FontSize, track.bounds.W) / 2
	return geom.R(track.bounds.X+inset, track.bounds.Y, track.bounds.W-2*inset, track.bounds.H)
}
