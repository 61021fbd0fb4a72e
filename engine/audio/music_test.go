package audio_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/internal/tonetest"
)

func newMusic(t testing.TB, m *audio.Mixer, samples []float32, rate int) *audio.Music {
	t.Helper()
	music, err := m.LoadMusic(makeFS(wavFormat{float: true, depth: 32, channels: 1, rate: rate}.encodeSamples(samples)), "a.wav")
	if err != nil {
		t.Fatal(err)
	}
	return music
}

func makeDCMusic(t testing.TB, m *audio.Mixer, value float64) *audio.Music {
	return newMusic(t, m, makeSamples(1000, makeConstant(value)), audio.Rate)
}

func TestCrossFade(t *testing.T) {
	m := tonetest.NewMixer(t, 2)
	first := m.PlayMusic(makeDCMusic(t, m, 0.8), 0.05)
	assertOutput(t, renderFrames(m, 3000), makeRamp(0, 0.8, 2400))
	second := m.PlayMusic(makeDCMusic(t, m, -0.4), 0.1)
	assertOutput(t, renderFrames(m, 6000), makeRamp(0.8, -0.4, 4800))
	if m.Playing(first) || !m.Playing(second) || m.Music() != second {
		t.Error("the second music is not the one playing")
	}
	m.PlayMusic(makeDCMusic(t, m, 0.2), 0)
	assertOutput(t, renderFrames(m, 500), makeRamp(-0.2, 0.2, declickFrames))
	m.SetMusicVolume(0.5)
	m.SetEffectsVolume(0)
	assertOutput(t, renderFrames(m, 500), makeRamp(0.2, 0.1, declickFrames))
	m.PlayMusic(nil, 0.05)
	assertOutput(t, renderFrames(m, 3000), makeRamp(0.1, 0, 2400))
}

func TestStopAndPauseReachBothSidesOfACrossFade(t *testing.T) {
	for _, halt := range []func(*audio.Mixer){
		func(m *audio.Mixer) { m.StopMusic(0) },
		func(m *audio.Mixer) { m.SetPaused(m.Music(), true) },
	} {
		m := tonetest.NewMixer(t, 2)
		m.PlayMusic(makeDCMusic(t, m, 0.5), 0)
		renderFrames(m, 100)
		m.PlayMusic(makeDCMusic(t, m, 0.5), 10)
		assertOutput(t, renderFrames(m, 1000), makeConstant(0.5))
		halt(m)
		assertChannels(t, renderFrames(m, 1000), 1e-3, makeRamp(0.5, 0, declickFrames), makeRamp(0.5, 0, declickFrames))
	}
}

func TestSameMusicPlaysOnUnlessItWasStopped(t *testing.T) {
	m := tonetest.NewMixer(t, 2)
	music := newMusic(t, m, makeSamples(2000, getCountingSample), audio.Rate)
	m.PlayMusic(music, 0)
	renderFrames(m, 100)
	m.PlayMusic(music, 1)
	assertOutput(t, renderFrames(m, 100), func(i int) float64 { return getCountingSample(100 + i) })
	m.StopMusic(0)
	m.PlayMusic(music, 0)
	assertOutput(t, renderFrames(m, 1000), func(i int) float64 {
		return getCountingSample(i) + getCountingSample(200+i)*makeRamp(1, 0, declickFrames)(i)
	})
}

func TestReturningToMusicThatIsFadingOutRestartsIt(t *testing.T) {
	m := tonetest.NewMixer(t, 2)
	music := newMusic(t, m, makeSamples(4000, getCountingSample), audio.Rate)
	m.PlayMusic(music, 0)
	renderFrames(m, 100)
	m.PlayMusic(makeDCMusic(t, m, 0), 1)
	renderFrames(m, 100)
	m.PlayMusic(music, 0.01)
	assertOutput(t, renderFrames(m, 1000)[2*declickFrames:], func(i int) float64 { return getCountingSample(declickFrames+i) * makeRamp(0, 1, 480)(declickFrames+i) })
}

func TestPlayMusicFile(t *testing.T) {
	m := tonetest.NewMixer(t, 2)
	format := wavFormat{float: true, depth: 32, channels: 1, rate: audio.Rate}
	files := fstest.MapFS{"a.wav": {Data: format.encodeSamples(makeSamples(1000, getCountingSample))}, "empty.wav": {Data: format.encodeSamples(nil)}}
	first, err := m.PlayMusicFile(files, "a.wav", 0)
	if err != nil {
		t.Fatal(err)
	}
	renderFrames(m, 100)
	if again, err := m.PlayMusicFile(files, "a.wav", 0); again != first || err != nil {
		t.Errorf("playing the same file gave %v, %v", again, err)
	}
	if _, err := m.PlayMusicFile(files, "b.wav", 0); err == nil || !strings.Contains(err.Error(), "b.wav") {
		t.Errorf("a missing file gave %v", err)
	}
	assertOutput(t, renderFrames(m, 100), func(i int) float64 { return getCountingSample(100 + i) })

	if _, err := m.PlayMusicFile(files, "empty.wav", 0); err != nil {
		t.Fatal(err)
	}
	assertOutput(t, renderFrames(m, 1000)[2*declickFrames:], makeConstant(0))
}
