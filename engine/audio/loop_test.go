package audio_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/internal/tonetest"
)

const loopFileFrames = 4000

// makeLoopFile returns a WAV file whose samples all differ, with a chunk after them.
func makeLoopFile(chunk []byte) []byte {
	file := append(wavFormat{float: true, depth: 32, channels: 1, rate: audio.Rate}.encodeSamples(makeSamples(loopFileFrames, getCountingSample)), chunk...)
	le.PutUint32(file[4:], uint32(len(file)-8))
	return file
}

func makeSamplerChunk(firstFrame, lastFrame uint32) []byte {
	body, _ := binary.Append(nil, le, [15]uint32{7: 1, 11: firstFrame, 12: lastFrame})
	return makeChunk("smpl", body)
}

// makeID3Tag returns a tag of under 128 bytes with a TXXX frame for each name and value.
func makeID3Tag(version byte, namesAndValues ...string) []byte {
	var frames []byte
	for pair := range slices.Chunk(namesAndValues, 2) {
		body := "\x00" + pair[0] + "\x00" + pair[1]
		header := []byte{'T', 'X', 'X', 'X', 0, 0, 0, byte(len(body)), 0, 0}
		if version == 2 {
			header = []byte{'T', 'X', 'X', 0, 0, byte(len(body))}
		}
		frames = append(append(frames, header...), body...)
	}
	return append([]byte{'I', 'D', '3', version, 0, 0, 0, 0, 0, byte(len(frames))}, frames...)
}

func TestLoopPoints(t *testing.T) {
	tag := func(version byte, namesAndValues ...string) []byte {
		return makeChunk("id3 ", makeID3Tag(version, namesAndValues...))
	}
	for i, c := range []struct {
		chunk      []byte
		start, end int
	}{
		{makeSamplerChunk(1000, 2999), 1000, 3000},
		{makeSamplerChunk(0, 499), 0, 500},
		{makeSamplerChunk(3000, 3399), 3000, 3400},           // the standby decoder skips 8 frames for each
		{makeSamplerChunk(3000, 3009), 3000, 3010},           // cached
		{makeSamplerChunk(3990, 3999), 3990, loopFileFrames}, // cached, up to the end
		{makeSamplerChunk(1000, 9999), 1000, loopFileFrames},
		{makeSamplerChunk(5000, 6000), 0, loopFileFrames},
		{makeSamplerChunk(2000, 1000), 0, loopFileFrames},
		{tag(3, "LOOPSTART", "1200"), 1200, loopFileFrames},
		{tag(4, "loop_start", " 1200 ", "Loop-Length", "600"), 1200, 1800},
		{tag(2, "LOOPSTART", "0:00.025", "LOOPEND", "0.05"), 1200, 2400},
		{tag(3, "LOOPSTART", "soon", "LOOPLENGTH", "0"), 0, loopFileFrames},
	} {
		tonetest.CheckLoopPoints(t, makeFS(makeLoopFile(c.chunk)), "a.wav", c.start, c.end)
		if t.Failed() {
			t.Fatalf("case %d failed", i)
		}
	}
}

// The loop is whole cycles of a sine, surrounded by other values, so a tap
// outside the loop shows at the seam.
func TestLoopSeamIsInterpolated(t *testing.T) {
	const start, length = 1000, 480
	getSine := func(frame float64) float64 { return 0.5 * math.Sin(2*math.Pi*(frame-start)/length) }
	samples := makeSamples(2000, makeConstant(0.9))
	copy(samples[start:], makeSamples(length, func(i int) float64 { return getSine(float64(start + i)) }))
	files := makeFS(append(wavFormat{float: true, depth: 32, channels: 1, rate: audio.Rate}.encodeSamples(samples), makeSamplerChunk(start, start+length-1)...))
	sound, err := audio.LoadSound(files, "a.wav")
	if err != nil {
		t.Fatal(err)
	}
	for _, pitch := range []float32{0.7, 3.3, audio.MaxPitch} {
		t.Run(fmt.Sprint(pitch), func(t *testing.T) {
			effects, music := tonetest.NewMixer(t, 2), tonetest.NewMixer(t, 2)
			musicVoice, _ := music.PlayMusicFile(files, "a.wav", 0)
			for m, voice := range map[*audio.Mixer]audio.Voice{effects: effects.Play(sound), music: musicVoice} {
				m.SetLoop(voice, true)
				m.SetPitch(voice, pitch)
				expected := func(i int) float64 { return getSine(float64(i+2000) * float64(pitch)) }
				assertChannels(t, renderFrames(m, 9000)[2*2000:], 1e-4, expected, expected)
			}
		})
	}
}

func TestRestartedMusicPlaysItsIntroAgain(t *testing.T) {
	for _, lastFrame := range []uint32{3009, 3999} {
		m := tonetest.NewMixer(t, 2)
		music, err := m.LoadMusic(makeFS(makeLoopFile(makeSamplerChunk(3000, lastFrame))), "a.wav")
		if err != nil {
			t.Fatal(err)
		}
		m.PlayMusic(music, 0)
		first := renderFrames(m, 9005)
		m.StopMusic(0)
		renderFrames(m, 1000)
		if m.PlayMusic(music, 0); !slices.Equal(renderFrames(m, 9005), first) {
			t.Errorf("loop end %d: the second playback differs from the first", lastFrame)
		}
	}
}

func TestUnloadedSoundStopsLoopingOnly(t *testing.T) {
	m, sound := tonetest.NewMixer(t, 4), makeDCSound(t, 0.25)
	loop, oneShot, other := m.Play(sound), m.Play(sound), m.Play(makeDCSound(t, 0.125))
	m.SetLoop(loop, true)
	m.SetLoop(other, true)
	renderFrames(m, 100)
	sound.Unload()
	m.SetLoop(oneShot, true)
	assertOutput(t, renderFrames(m, 1000), makeRamp(0.625, 0.375, declickFrames))
	assertOutput(t, renderFrames(m, audio.Rate+100)[2*audio.Rate:], makeConstant(0.125))
}

func TestNewLoopReplacesInheritedOnes(t *testing.T) {
	m, sound := tonetest.NewMixer(t, 8), makeDCSound(t, 0.125)
	for range 3 {
		m.SetLoop(m.Play(sound), true)
		m.SetLoop(m.Play(sound), true)
		assertOutput(t, renderFrames(m, 1000)[2*declickFrames:], makeConstant(0.25))
		sound.InheritLoops()
		assertOutput(t, renderFrames(m, 1000), makeConstant(0.25))
	}
}
