package audio_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/internal/tonetest"
)

func TestEveryVersionOfASoundSharesItsLoops(t *testing.T) {
	m, sound := tonetest.NewMixer(t, 8), makeDCSound(t, 0.125)
	m.SetLoop(m.Play(sound), true)
	renderFrames(m, 1000)
	for _, value := range []float64{0.25, 0.0625, 0.375} {
		sound.Replace(makeDCSound(t, value))
		for range 2 {
			sound.InheritLoops()
			m.SetLoop(m.Play(sound), true)
			assertOutput(t, renderFrames(m, 1000)[2*declickFrames:], makeConstant(value))
		}
	}
	sound.Replace(makeDCSound(t, 0.5))
	sound.Unload()
	assertOutput(t, renderFrames(m, 1000)[2*declickFrames:], makeConstant(0))
}

func TestMaxCopiesCountsEveryVersionOfASound(t *testing.T) {
	m, sound := tonetest.NewMixer(t, 8), makeDCSound(t, 0.125)
	sound.MaxCopies = 1
	previous := m.Play(sound)
	for version := 2; version <= 4; version++ {
		sound.Replace(makeDCSound(t, 0.25))
		current := m.Play(sound)
		if m.Playing(previous) || !m.Playing(current) {
			t.Errorf("version %d: Playing is %t for the previous voice and %t for the current one, expected false and true", version, m.Playing(previous), m.Playing(current))
		}
		previous = current
	}
}

func TestReplaceFreesThePreviousReplacement(t *testing.T) {
	sound, second := makeDCSound(t, 0.125), makeDCSound(t, 0.25)
	reference := weak.Make(second)
	sound.Replace(second)
	sound.Replace(makeDCSound(t, 0.5))
	if runtime.GC(); reference.Value() != nil {
		t.Error("the second of three versions is still referenced")
	}
	runtime.KeepAlive(sound)
}

func TestReloadMusicFileKeepsTheVoiceSettings(t *testing.T) {
	encodeMusic := func(value float64) []byte {
		return wavFormat{float: true, depth: 32, channels: 1, rate: audio.Rate}.encodeSamples(makeSamples(2000, makeConstant(value)))
	}
	m := tonetest.NewMixer(t, 2)
	voice, err := m.PlayMusicFile(makeFS(encodeMusic(0.25)), "a.wav", 0)
	if err != nil {
		t.Fatal(err)
	}
	m.SetVolume(voice, 0.5)
	for _, step := range []struct {
		name                         string
		file                         []byte
		isPaused                     bool
		expectedFound, expectedError bool
		expectedSample               float64
	}{
		{"b.wav", encodeMusic(0.5), false, false, false, 0.125},
		{"a.wav", encodeMusic(0.5)[:20], false, true, true, 0.125},
		{"./A.wav", encodeMusic(0.5), false, true, false, 0.25},
		{"a.wav", encodeMusic(0.75), true, true, false, 0},
	} {
		m.SetPaused(m.Music(), step.isPaused)
		if found, err := m.ReloadMusicFile(makeFS(step.file), step.name); found != step.expectedFound || (err != nil) != step.expectedError {
			t.Errorf("%s: found %v, error %v; expected %v, and an error: %v", step.name, found, err, step.expectedFound, step.expectedError)
		}
		assertOutput(t, renderFrames(m, 5000)[4*declickFrames:], makeConstant(step.expectedSample))
	}
	m.SetPaused(m.Music(), false)
	assertOutput(t, renderFrames(m, 1000)[2*declickFrames:], makeConstant(0.375))
}
