package audio_test

import (
	"testing"

	"github.com/akgl-go/akgl/internal/alloctest"
	"github.com/akgl-go/akgl/internal/tonetest"
)

func TestMaxCopiesLeavesOtherSoundsPlaying(t *testing.T) {
	m, hit, speech := tonetest.NewMixer(t, 8), makeDCSound(t, 0.1), makeDCSound(t, 0.01)
	hit.MaxCopies = 3
	speechVoice := m.Play(speech)
	alloctest.None(t, func() {
		for range 500 {
			m.Play(hit)
		}
	})
	assertOutput(t, renderFrames(m, 100), makeConstant(0.31))
	if c := m.Limits()[0]; !m.Playing(speechVoice) || c.Evictions+c.Refusals != 0 || c.HighWater != 5 {
		t.Errorf("speech playing: %v, counter %+v; expected true, and 5 tracks with no eviction", m.Playing(speechVoice), *c)
	}
}

func TestMaxCopiesReplacesTheOldestOneShot(t *testing.T) {
	m, s := tonetest.NewMixer(t, 8), makeDCSound(t, 0.1)
	s.MaxCopies = 3
	loop, older, newer := m.Play(s), m.Play(s), m.Play(s)
	m.SetLoop(loop, true)
	s.Replace(makeDCSound(t, 0.2)) // Copies of the version before a reload count too.
	if latest := m.Play(s); !m.Playing(latest) || !m.Playing(loop) || m.Playing(older) || !m.Playing(newer) {
		t.Errorf("playing: latest %v, loop %v, older %v, newer %v; expected all but older",
			m.Playing(latest), m.Playing(loop), m.Playing(older), m.Playing(newer))
	}
}

func TestMinIntervalSpacesCopies(t *testing.T) {
	m, s := tonetest.NewMixer(t, 64), makeDCSound(t, 0.1)
	s.MinInterval = 0.035
	for frame := range 41 {
		startedCount, expectedCount := 0, 0
		for range 100 {
			if m.Play(s) != 0 {
				startedCount++
			}
		}
		if frame%4 == 0 {
			expectedCount = 1
		}
		if startedCount != expectedCount {
			t.Fatalf("frame %d started %d copies, expected %d", frame, startedCount, expectedCount)
		}
		m.Update(0.01)
	}
	if c := m.Limits()[0]; c.Refusals != 0 {
		t.Errorf("the counter has %d refusals, expected 0", c.Refusals)
	}
}
