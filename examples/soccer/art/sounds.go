package art

import (
	"math"
	"math/rand/v2"
)

// SampleRate is the rate of the sounds, which have one channel.
const SampleRate = 22050

// An Effect is a sine sweep mixed with low-pass noise, under a decaying envelope.
type Effect struct {
	seconds                 float64
	startHertz, endHertz    float64
	trillHertz              float64
	toneVolume, noiseVolume float64
	noiseCutoff             float64 // the filter's coefficient, from 0 to 1
}

// The game's sounds.
var (
	Kick      = Effect{seconds: 0.16, startHertz: 190, endHertz: 55, toneVolume: 0.55, noiseVolume: 0.3, noiseCutoff: 0.2}
	Shatter   = Effect{seconds: 0.35, startHertz: 3100, endHertz: 2300, trillHertz: 47, toneVolume: 0.06, noiseVolume: 0.2, noiseCutoff: 0.9}
	Countdown = Effect{seconds: 0.2, startHertz: 660, endHertz: 660, toneVolume: 0.25}
	Whistle   = Effect{seconds: 0.6, startHertz: 2300, endHertz: 2200, trillHertz: 32, toneVolume: 0.16, noiseVolume: 0.03, noiseCutoff: 0.7}
	Goal      = Effect{seconds: 2.4, startHertz: 90, endHertz: 25, toneVolume: 0.35, noiseVolume: 0.9, noiseCutoff: 0.12}
)

// Synthesize returns the samples of e.
func (e Effect) Synthesize() []float32 {
	samples, random := make([]float32, int(e.seconds*SampleRate)), rand.New(rand.NewPCG(1, 1))
	phase, noise := 0.0, 0.0
	for i := range samples {
		progress := float64(i) / float64(len(samples))
		trill := 1 + 0.05*math.Sin(2*math.Pi*e.trillHertz*float64(i)/SampleRate)
		phase += 2 * math.Pi * trill * (e.startHertz + (e.endHertz-e.startHertz)*progress) / SampleRate
		noise += (2*random.Float64() - 1 - noise) * e.noiseCutoff
		envelope := (1 - progress) * (1 - progress) * min(float64(i)/40, 1)
		samples[i] = float32(envelope * (e.toneVolume*math.Sin(phase) + e.noiseVolume*noise))
	}
	return samples
}
