package audio_test

import (
	"math"
	"testing"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/internal/tonetest"
)

// declickFrames is the frames over which every change is spread.
const declickFrames = 240

var renderFrames = tonetest.Render

func makeSamples(frames int, at func(frame int) float64) []float32 {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(at(i))
	}
	return samples
}

func newSound(t testing.TB, samples []float32, channels, rate int) *audio.Sound {
	t.Helper()
	s, err := audio.NewSound(samples, channels, rate)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func makeConstant(value float64) func(int) float64 { return func(int) float64 { return value } }

// makeRamp returns a signal that ramps linearly over some frames, and then
// holds its value.
func makeRamp(from, to float64, frames int) func(int) float64 {
	return func(i int) float64 { return from + (to-from)*float64(min(i, frames))/float64(frames) }
}

// makeDCSound returns one second of a constant value, whose output shows the
// gain.
func makeDCSound(t testing.TB, value float64) *audio.Sound {
	return newSound(t, makeSamples(audio.Rate, makeConstant(value)), 1, audio.Rate)
}

func assertChannels(t *testing.T, out []float32, tolerance float64, left, right func(frame int) float64) {
	t.Helper()
	for i, actual := range out {
		expected := left(i / 2)
		if i%2 == 1 {
			expected = right(i / 2)
		}
		if !(math.Abs(float64(actual)-expected) <= tolerance) {
			t.Fatalf("frame %d of channel %d is %v, expected %v", i/2, i%2, actual, expected)
		}
	}
}

func assertOutput(t *testing.T, out []float32, expected func(frame int) float64) {
	t.Helper()
	assertChannels(t, out, 1e-5, expected, expected)
}

// getCountingSample is a signal whose value encodes the frame index.
func getCountingSample(i int) float64 { return float64(i+1) / 4096 }

func truncateSignal(frames int, at func(int) float64) func(int) float64 {
	return func(i int) float64 {
		if i >= frames {
			return 0
		}
		return at(i)
	}
}

func TestSoundAtTheMixersRateIsCopiedExactly(t *testing.T) {
	m := tonetest.NewMixer(t, 2)
	samples := makeSamples(2000, func(i int) float64 { return math.Sin(float64(i * i)) })
	m.Play(newSound(t, samples, 2, audio.Rate))
	side := func(c int) func(int) float64 {
		return truncateSignal(1000, func(i int) float64 { return float64(samples[2*i+c]) })
	}
	assertChannels(t, renderFrames(m, 1500), 0, side(0), side(1))
}

func TestTracksAddWithVolumeAndPanFromTheFirstSample(t *testing.T) {
	m := tonetest.NewMixer(t, 3)
	a, b := m.Play(makeDCSound(t, 0.5)), m.Play(makeDCSound(t, 0.25))
	m.SetVolume(a, 0.5)
	m.SetPan(a, -1)
	m.SetPan(b, 0.5)
	m.SetEffectsVolume(0.8)
	m.SetMusicVolume(0)
	assertChannels(t, renderFrames(m, 600), 1e-6, makeConstant(0.8*(0.25+0.125)), makeConstant(0.8*0.25))
}

func TestPitchAndRate(t *testing.T) {
	for _, rate := range []int{8000, 22050, 44100, 48000, 192000, audio.MaxRate} {
		for _, pitch := range []float32{audio.MinPitch, 0.7, 1, 2, audio.MaxPitch} {
			sine := func(seconds float64) float64 { return 0.9 * math.Sin(2*math.Pi*100*seconds) }
			samples := makeSamples(rate/50, func(i int) float64 { return sine(float64(i) / float64(rate)) })
			expected := func(i int) float64 { return sine(float64(i+100) * float64(pitch) / audio.Rate) }

			effects, music := tonetest.NewMixer(t, 2), tonetest.NewMixer(t, 2)
			v := effects.Play(newSound(t, samples, 1, rate))
			effects.SetLoop(v, true)
			effects.SetPitch(v, pitch)
			music.SetPitch(music.PlayMusic(newMusic(t, music, samples, rate), 0), pitch)
			for _, m := range []*audio.Mixer{effects, music} {
				assertChannels(t, renderFrames(m, 5000)[200:], 1e-4, expected, expected)
			}
		}
	}
}

func TestLoopsAreGaplessAndEndAfterSetLoopFalse(t *testing.T) {
	for _, length := range []int{1, 2, 3, 255, 1000} {
		effects, music := tonetest.NewMixer(t, 2), tonetest.NewMixer(t, 2)
		samples := makeSamples(length, getCountingSample)
		for m, v := range map[*audio.Mixer]audio.Voice{
			effects: effects.Play(newSound(t, samples, 1, audio.Rate)),
			music:   music.PlayMusic(newMusic(t, music, samples, audio.Rate), 0),
		} {
			m.SetLoop(v, true)
			assertOutput(t, renderFrames(m, 3100), func(i int) float64 { return getCountingSample(i % length) })
			if length == 1000 {
				m.SetLoop(v, false)
				assertOutput(t, renderFrames(m, 2000), truncateSignal(900, func(i int) float64 { return getCountingSample(100 + i) }))
			}
		}
	}
}

func TestChangesRampAndNeverJump(t *testing.T) {
	for name, c := range map[string]struct {
		change   func(m *audio.Mixer, v audio.Voice)
		expected func(int) float64
	}{
		"stop":           {func(m *audio.Mixer, v audio.Voice) { m.Stop(v, 0) }, makeRamp(0.5, 0, declickFrames)},
		"stop slowly":    {func(m *audio.Mixer, v audio.Voice) { m.Stop(v, 0.05) }, makeRamp(0.5, 0, 2400)},
		"stop twice":     {func(m *audio.Mixer, v audio.Voice) { m.Stop(v, 0.05); m.Stop(v, 9) }, makeRamp(0.5, 0, 2400)},
		"stop sooner":    {func(m *audio.Mixer, v audio.Voice) { m.Stop(v, 9); m.StopEffects(0) }, makeRamp(0.5, 0, declickFrames)},
		"stays stopped":  {func(m *audio.Mixer, v audio.Voice) { m.Stop(v, 0.05); m.SetVolume(v, 1) }, makeRamp(0.5, 0, 2400)},
		"volume":         {func(m *audio.Mixer, v audio.Voice) { m.SetVolume(v, 1.5) }, makeRamp(0.5, 0.75, declickFrames)},
		"NaN volume":     {func(m *audio.Mixer, v audio.Voice) { m.SetVolume(v, float32(math.NaN())) }, makeRamp(0.5, 0, declickFrames)},
		"fade":           {func(m *audio.Mixer, v audio.Voice) { m.Fade(v, 0.2, 0.05) }, makeRamp(0.5, 0.1, 2400)},
		"effects volume": {func(m *audio.Mixer, _ audio.Voice) { m.SetEffectsVolume(0.5) }, makeRamp(0.5, 0.25, declickFrames)},
		"another voice":  {func(m *audio.Mixer, v audio.Voice) { m.Stop(v+1, 0); m.Stop(0, 0) }, makeConstant(0.5)},
		"dip and rise": {func(m *audio.Mixer, v audio.Voice) { m.SetVolume(v, 0); m.Fade(v, 1, 0.05) }, func(i int) float64 {
			return makeRamp(0.5, 0, declickFrames)(i) + makeRamp(0, 0.5, 2400)(max(i-declickFrames, 0))
		}},
		"evicted": {func(m *audio.Mixer, _ audio.Voice) { m.Play(makeDCSound(t, 0.25)) }, makeRamp(0.75, 0.25, declickFrames)},
	} {
		t.Run(name, func(t *testing.T) {
			m := tonetest.NewMixer(t, 2)
			v := m.Play(makeDCSound(t, 0.5))
			assertOutput(t, renderFrames(m, 100), makeConstant(0.5))
			c.change(m, v)
			assertOutput(t, renderFrames(m, 4000), c.expected)
		})
	}
}

func TestFadeInFromTheStart(t *testing.T) {
	m := tonetest.NewMixer(t, 3)
	v := m.Play(makeDCSound(t, 1))
	m.SetVolume(v, 0)
	m.Fade(v, 1, 0.1)
	m.Stop(m.Play(makeDCSound(t, 1)), 0) // Stopped in its own frame, it is never heard.
	assertOutput(t, renderFrames(m, 6000), makeRamp(0, 1, 4800))
}

func TestPauseKeepsThePosition(t *testing.T) {
	m := tonetest.NewMixer(t, 2)
	v := m.Play(newSound(t, makeSamples(4000, getCountingSample), 1, audio.Rate))
	renderFrames(m, 100)
	m.SetPaused(v, true)
	assertOutput(t, renderFrames(m, 9000), func(i int) float64 { return getCountingSample(100+i) * makeRamp(1, 0, declickFrames)(i) })
	if !m.Playing(v) {
		t.Error("a paused voice ran out")
	}
	m.SetPaused(v, false)
	assertOutput(t, renderFrames(m, 500), func(i int) float64 { return getCountingSample(100+declickFrames+i) * makeRamp(0, 1, declickFrames)(i) })
}

func TestPauseEffectsExcludesLaterEffectsAndMusic(t *testing.T) {
	m := tonetest.NewMixer(t, 4)
	m.PlayMusic(makeDCMusic(t, m, 0.5), 0)
	m.Play(makeDCSound(t, 0.25))
	m.SetPaused(m.Play(makeDCSound(t, 0.0625)), true)
	m.PauseEffects(true)
	m.Play(makeDCSound(t, 0.125))
	assertOutput(t, renderFrames(m, 500), makeConstant(0.625))
	m.PauseEffects(false)
	assertOutput(t, renderFrames(m, 500), makeRamp(0.625, 0.875, declickFrames))
}

func TestLimiterAttenuatesAndRecovers(t *testing.T) {
	m := tonetest.NewMixer(t, 65)
	sine := func(i int) float64 { return math.Sin(2 * math.Pi * float64(i) / 120) }
	loud := newSound(t, makeSamples(4800, sine), 1, audio.Rate)
	for range 64 {
		m.Play(loud)
	}
	out := renderFrames(m, 4800)
	for i, v := range out {
		if v < -1 || v > 1 || float64(v)*sine(i/2) < 0 {
			t.Fatalf("sample %d is %v", i, v)
		}
	}
	// Clipping would produce a square wave, with an error of up to 0.95.
	assertChannels(t, out[2*120:], 0.2, sine, sine)
	renderFrames(m, audio.Rate/2)
	m.Play(makeDCSound(t, 0.5))
	assertOutput(t, renderFrames(m, 100), makeConstant(0.5))
}
