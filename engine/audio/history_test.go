package audio_test

import (
	"testing"

	"github.com/akgl-go/akgl/engine/audio"
)

// A historyFixture runs steps against a mixer with two tracks for effects.
type historyFixture struct {
	*audio.Mixer
	history *audio.History
	sounds  [2]*audio.Sound
}

func newHistoryFixture() *historyFixture {
	f := new(historyFixture)
	f.Mixer, _ = audio.New(audio.Config{Tracks: 3})
	for i := range f.sounds {
		f.sounds[i], _ = audio.NewSound(make([]float32, audio.Rate), 1, audio.Rate)
	}
	f.history = audio.NewHistory(f.Mixer)
	f.history.Start()
	f.BeginTick(0)
	return f
}

func TestARolledBackSoundContinuesIfAnyStepRepeatsIt(t *testing.T) {
	f := newHistoryFixture()
	f.history.BeginStep(5, false, false)
	moved, mispredicted := f.Play(f.sounds[0]), f.Play(f.sounds[1])
	f.history.Rewind(4)
	f.history.BeginStep(4, true, false)
	f.StopEffects(0) // It ran before either sound began.
	f.history.BeginStep(6, true, false)
	repeated := f.Play(f.sounds[0])
	f.history.StopMispredicted()
	if repeated != moved || !f.Playing(moved) || f.Playing(mispredicted) {
		t.Errorf("the voice %d became %d; playing is %v for it and %v for the mispredicted one", moved, repeated, f.Playing(moved), f.Playing(mispredicted))
	}
}

func TestMoreRequestsThanTheHistoryHoldsAreNotRepeated(t *testing.T) {
	const requestCount = 100
	f := newHistoryFixture()
	for _, repeated := range []bool{false, true} {
		f.history.Rewind(0)
		f.history.BeginStep(0, repeated, false)
		for range requestCount {
			f.Play(f.sounds[0])
		}
	}
	f.history.BeginStep(1, false, false)
	if next := f.Play(f.sounds[1]); next != requestCount+1 {
		t.Errorf("the next voice is %d, expected %d", next, requestCount+1)
	}
}
