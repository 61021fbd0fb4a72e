// Package audio times the mixer, which has no peer. make timings runs it.
package audio

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/engine/audio"
)

// BenchmarkMix mixes 10 ms of 64 looping tracks. Each has its own second of
// 44.1 kHz noise, its own pan, and a pitch from 0.8 to 1.25, so every sample is
// resampled. 100 µs per operation is 1% of a core.
func BenchmarkMix(b *testing.B) {
	const voiceCount, sourceRate, periodFrameCount = 64, 44100, audio.Rate / 100
	for _, channelCount := range []int{2, 1} {
		b.Run(fmt.Sprint("channels=", channelCount), func(b *testing.B) {
			mixer := harness.Must(audio.New(audio.Config{Tracks: voiceCount + 1})) // One track is reserved for music.
			random := rand.New(rand.NewPCG(1, 2))
			samples := make([]float32, sourceRate*channelCount)
			for range voiceCount {
				for i := range samples {
					samples[i] = random.Float32()*2 - 1
				}
				voice := mixer.Play(harness.Must(audio.NewSound(samples, channelCount, sourceRate)))
				mixer.SetLoop(voice, true)
				mixer.SetVolume(voice, 0.05)
				mixer.SetPan(voice, random.Float32()*1.8-0.9)
				mixer.SetPitch(voice, 0.8+random.Float32()*0.45)
			}
			mixer.Update(0)
			output := make([]float32, 2*periodFrameCount)
			for b.Loop() {
				mixer.Mix(output)
			}
		})
	}
}
