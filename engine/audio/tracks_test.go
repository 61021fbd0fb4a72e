package audio_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"weak"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/tonetest"
)

func TestTrackCountIsChecked(t *testing.T) {
	for _, n := range []int{-1, 1, audio.MaxTracks + 1} {
		if _, err := audio.New(audio.Config{Tracks: n}); err == nil {
			t.Errorf("%d tracks were accepted", n)
		}
	}
}

func TestLeastImportantTrackIsEvicted(t *testing.T) {
	m := tonetest.NewMixer(t, 5)
	normal, high, low := makeDCSound(t, 0.1), makeDCSound(t, 0.1), makeDCSound(t, 0.1)
	high.Priority, low.Priority = 1, -1
	music := m.PlayMusic(makeDCMusic(t, m, 0.1), 0)
	speech, engine, older, newer := m.Play(high), m.Play(normal), m.Play(normal), m.Play(normal)
	m.SetLoop(engine, true)

	if v := m.Play(low); v != 0 {
		t.Error("a trivial sound took a track")
	}
	for i, evicted := range []audio.Voice{older, newer, engine, speech} {
		if !m.Playing(evicted) {
			t.Fatalf("voice %d went too soon", i)
		}
		if v := m.Play(high); !m.Playing(v) || m.Playing(evicted) {
			t.Fatalf("voice %d was not the one taken", i)
		}
	}
	c := m.Limits()[0]
	if !m.Playing(music) || c.Evictions != 4 || c.Refusals != 1 || c.HighWater != 5 || c.Key != "engine.tracks" {
		t.Errorf("music playing: %v; counter %+v", m.Playing(music), *c)
	}
}

func TestDefaultLeaves63TracksForEffects(t *testing.T) {
	m, s := tonetest.NewMixer(t, 0), makeDCSound(t, 0.01)
	for range 64 {
		m.Play(s)
	}
	assertOutput(t, renderFrames(m, 100), makeConstant(0.63))
}

func TestNothingFillsUpWithoutADevice(t *testing.T) {
	m, s := tonetest.NewMixer(t, 0), makeDCSound(t, 0.1)
	first := m.Play(s)
	m.SetPitch(first, 2)
	m.Update(5) // A long frame before the sound starts takes nothing off it.
	for frame := 1; frame <= 10_000; frame++ {
		m.SetPan(m.Play(s), 0.5)
		if m.Update(1.0 / 50); m.Playing(first) != (frame < 25) && frame != 25 {
			t.Fatalf("after %d frames of half a second's sound, Playing is %v", frame, m.Playing(first))
		}
	}
	if c := m.Limits()[0]; c.Evictions+c.Refusals != 0 || c.HighWater > 54 {
		t.Errorf("counter %+v", *c)
	}
}

func TestSoundsAreFreedOnceTheyEnd(t *testing.T) {
	for _, device := range []bool{true, false} {
		m := tonetest.NewMixer(t, 4)
		frame := func() {
			if m.Update(0.01); device {
				m.Mix(make([]float32, 960))
			}
		}
		s, music := makeDCSound(t, 0.25), makeDCMusic(t, m, 0.5)
		m.SetLoop(m.Play(s), true)
		m.PlayMusic(music, 0)
		weakSound, weakMusic := weak.Make(s), weak.Make(music)
		frame()
		if runtime.GC(); weakSound.Value() == nil || weakMusic.Value() == nil {
			t.Fatal("freed while playing")
		}
		m.StopEffects(0.02)
		m.StopMusic(0)
		for range 10 {
			frame()
		}
		if runtime.GC(); weakSound.Value() != nil || weakMusic.Value() != nil {
			t.Errorf("with a device %v, the mixer keeps what it has stopped", device)
		}
		runtime.KeepAlive(m)
	}
}

// A randomDriver makes random Mixer calls, some with out-of-range arguments.
type randomDriver struct {
	*audio.Mixer
	random *rand.Rand
	sounds []*audio.Sound
	music  []*audio.Music
	voice  audio.Voice
}

func newRandomDriver(t *testing.T) *randomDriver {
	d := &randomDriver{Mixer: tonetest.NewMixer(t, 6), random: rand.New(rand.NewPCG(3, 4))}
	for i, rate := range []int{audio.MinRate, 44100, audio.MaxRate} {
		samples := makeSamples(2+i*i*1500, getCountingSample)
		d.sounds = append(d.sounds, newSound(t, samples, 1+i%2, rate))
		d.sounds[i].Priority = i
		d.music = append(d.music, newMusic(t, d.Mixer, samples, rate))
	}
	return d
}

func (d *randomDriver) runFrame() {
	numbers := [...]float32{0, 0, 0.01, 0.3, 1, -1, 1e30, float32(math.NaN()), float32(math.Inf(-1))}
	for range d.random.IntN(5) {
		x, which, on := numbers[d.random.IntN(len(numbers))], d.random.IntN(3), d.random.IntN(2) == 0
		switch d.random.IntN(13) {
		case 0:
			d.voice = d.PlayMusic(d.music[which], x)
		case 1:
			d.Stop(d.voice, x)
		case 2:
			d.SetVolume(d.voice, x)
		case 3:
			d.Fade(d.voice, float32(which), x)
		case 4:
			d.SetPan(d.voice, x)
		case 5:
			d.SetPitch(d.voice, x)
		case 6:
			d.SetLoop(d.voice, on)
		case 7:
			d.SetPaused(d.voice, on)
		case 8:
			d.PauseEffects(on)
		case 9:
			d.SetMusicVolume(x)
		default:
			d.voice = d.Play(d.sounds[which])
		}
	}
	d.Update(0.004)
}

func assertInRange(t *testing.T, out []float32) {
	for _, v := range out {
		if !(v >= -1 && v <= 1) {
			t.Errorf("a sample is %v", v)
			return
		}
	}
}

func TestRandomPlayStaysInRangeAndAllocatesNothing(t *testing.T) {
	d, out := newRandomDriver(t), make([]float32, 700)
	alloctest.None(t, func() {
		for range 10_000 {
			d.runFrame()
			part := out[:d.random.IntN(len(out))]
			d.Mix(part)
			assertInRange(t, part)
		}
	})
	if c := d.Limits()[0]; c.Evictions == 0 || c.Refusals == 0 {
		t.Errorf("the tracks never ran out: %+v", *c)
	}
	d.StopEffects(0)
	d.StopMusic(0)
	assertOutput(t, renderFrames(d.Mixer, 1000)[2*declickFrames:], makeConstant(0))
}

// This test is for the race detector.
func TestGameAndDeviceRunConcurrently(t *testing.T) {
	d := newRandomDriver(t)
	var device sync.WaitGroup
	var done atomic.Bool
	device.Go(func() {
		defer done.Store(true)
		out := make([]float32, 128)
		for range 5000 {
			d.Mix(out)
			assertInRange(t, out)
			runtime.Gosched()
		}
	})
	for !done.Load() {
		d.runFrame()
		runtime.Gosched()
	}
	device.Wait()
}
