package tween_test

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine/tween"
	"github.com/akgl-go/akgl/engine/tween/internal/doorgame"
)

const dt = float32(1.0 / 60)

func TestATimerEndsOnceAfterExactlyItsTicks(t *testing.T) {
	for _, rate := range []int{30, 60, 144, 1000} {
		for _, tickCount := range []int{1, 2, 7, 30, 600, 216_000} {
			var timer tween.Timer
			timer.Start(float32(tickCount) / float32(rate))
			for tick := 1; tick <= tickCount+2; tick++ {
				if hasEnded := timer.Advance(1 / float32(rate)); hasEnded != (tick == tickCount) || timer.IsRunning() != (tick < tickCount) {
					t.Fatalf("a timer of %d ticks at %d Hz is %+v after tick %d, and Advance returned %t", tickCount, rate, timer, tick, hasEnded)
				}
			}
		}
	}
	for _, seconds := range []float32{0, -1, float32(math.NaN())} {
		var timer tween.Timer
		if timer.Start(seconds); timer.Advance(0) || !timer.Advance(dt) {
			t.Errorf("a timer of %g seconds did not end in its first positive step", seconds)
		}
	}
}

func TestRepeatKeepsItsRate(t *testing.T) {
	for period, expected := range map[float32]int{0.5: 120, 0.07: 857, 0.004: 15_000, dt: 3600, 0: 0} {
		var timer tween.Timer
		actual := 0
		for range 3600 {
			actual += timer.Repeat(dt, period)
		}
		if actual != expected {
			t.Errorf("a period of %g ended %d times in a minute, expected %d", period, actual, expected)
		}
	}
}

func TestEasingsMatchTheirFormulas(t *testing.T) {
	expo := func(x float64) float64 { return (math.Exp2(10*x) - 1) / 1023 }
	for in, formula := range map[tween.Easing]func(float64) float64{
		tween.InQuad:    func(x float64) float64 { return x * x },
		tween.InCubic:   func(x float64) float64 { return math.Pow(x, 3) },
		tween.InQuart:   func(x float64) float64 { return math.Pow(x, 4) },
		tween.InSine:    func(x float64) float64 { return 1 - math.Cos(x*math.Pi/2) },
		tween.InExpo:    expo,
		tween.InCirc:    func(x float64) float64 { return 1 - math.Sqrt(1-x*x) },
		tween.InBack:    func(x float64) float64 { return 2.70158*x*x*x - 1.70158*x*x },
		tween.InElastic: func(x float64) float64 { return -expo(x) * math.Sin((10*x-10.75)*2*math.Pi/3) },
		tween.InBounce: func(x float64) float64 {
			parabola := func(apex, base float64) float64 { return 7.5625*math.Pow(1-x-apex/2.75, 2) + base }
			return 1 - min(parabola(0, 0), parabola(1.5, 0.75), parabola(2.25, 0.9375), parabola(2.625, 0.984375))
		},
	} {
		for step := range 129 {
			x := float64(step) / 128
			inOut := formula(min(2*x, 1)) / 2
			if x > 0.5 {
				inOut = 1 - formula(2-2*x)/2
			}
			for variant, expected := range []float64{formula(x), 1 - formula(1-x), inOut} {
				if actual := (in + tween.Easing(variant)).Apply(float32(x)); !(math.Abs(float64(actual)-expected) < 1e-5) {
					t.Fatalf("easing %d at %g is %g, expected %g", int(in)+variant, x, actual, expected)
				}
			}
		}
	}
}

// make test runs this on arm64 and with fused multiply-add too.
func TestEasingsAreTheSameOnEveryProcessor(t *testing.T) {
	hash := fnv.New64a()
	for easing := range tween.InOutBounce + 2 {
		var value tween.Tween
		for value.Start(-3, 70, 1.3, easing); !value.Advance(dt); {
			fmt.Fprint(hash, math.Float32bits(value.GetValue()))
		}
	}
	if actual, expected := hash.Sum64(), uint64(0x7300d49c7181c7a1); actual != expected {
		t.Errorf("the hash is %#x, expected %#x", actual, expected)
	}
}

func TestTweenFieldsAreSavedAndHashed(t *testing.T) {
	w, loaded := doorgame.NewWorld(), doorgame.NewWorld()
	h, door, err := w.Door.Spawn()
	if err != nil || door.Alarm != (tween.Timer{Remaining: 2}) {
		t.Fatalf("the new door is %+v with error %v, expected an alarm of 2 seconds", door, err)
	}
	door.Opening.Start(10, 20, 1, tween.InQuad)
	door.Locks.Append(tween.Timer{Remaining: 3})
	hashAtStart := w.Hash()
	door.Opening.Advance(0.5)
	var saved bytes.Buffer
	if err := errors.Join(w.Save(&saved), loaded.Load(&saved)); err != nil {
		t.Fatal(err)
	}
	opening := &loaded.Door.Get(h).Opening
	if *loaded.Door.Get(h) != *door || loaded.Hash() != w.Hash() || w.Hash() == hashAtStart {
		t.Errorf("the loaded door is %+v, expected %+v with a new hash", loaded.Door.Get(h), door)
	}
	if actual := opening.GetValue(); actual != 12.5 {
		t.Errorf("the value halfway is %g, expected 12.5", actual)
	}
	if opening.Retarget(0, 1, tween.Linear); opening.GetValueAfter(0.5) != 6.25 || !opening.Advance(1) || opening.GetValue() != 0 {
		t.Errorf("the retargeted tween is %+v, expected it to run from 12.5 to 0", opening)
	}
}
