package art

import "math"

// Rate is the sample rate of the sounds, which have one channel.
const Rate = 22050

// A track is a buffer of samples. Notes that extend past its end wrap to its
// start, so that music loops seamlessly.
type track []float32

func newTrack(seconds float64) track { return make(track, int(seconds*Rate)) }

// addBellNote adds an FM bell tone. pitch is in semitones from middle C, and
// slides by bend octaves as the note decays.
func (t track) addBellNote(start, seconds float64, pitch int, bend, volume float64) track {
	step := 2 * math.Pi * 261.63 * math.Exp2(float64(pitch)/12) / Rate
	length, phase := int(seconds*Rate), 0.0
	pitchRatio := math.Exp2(bend / float64(length))
	for i := range length {
		envelope := 1 - float64(i)/float64(length)
		amplitude := volume * envelope * envelope * envelope * min(float64(i)/80, 1)
		t[(int(start*Rate)+i)%len(t)] += float32(amplitude * math.Sin(phase+envelope*math.Sin(2*phase)))
		phase, step = phase+step, step*pitchRatio
	}
	return t
}

// Graze is the tick of a near miss.
func Graze() []float32 { return newTrack(0.12).addBellNote(0, 0.12, 31, 0, 0.1) }

// Hit is the ship being struck.
func Hit() []float32 {
	return newTrack(0.8).addBellNote(0, 0.8, -5, -2, 0.4).addBellNote(0, 0.6, 1, -3, 0.25)
}

// Rewind is one step back in time.
func Rewind() []float32 { return newTrack(0.15).addBellNote(0, 0.15, 7, 1.5, 0.15) }

// Fanfare ends a wave.
func Fanfare() []float32 {
	t := newTrack(2).addBellNote(0, 1.5, -15, -1.5, 0.4)
	for i, pitch := range []int{9, 12, 16, 21, 24, 28} {
		t.addBellNote(0.08*float64(i), 1.4, pitch, 0, 0.13)
	}
	return t
}

// Music is a loop of arpeggios over a bass.
func Music() []float32 {
	const beat = 0.17
	chords := [][4]int{{-3, 4, 9, 12}, {-7, 0, 9, 16}, {0, 7, 11, 16}, {-5, 2, 11, 14}}
	t := newTrack(beat * 16 * float64(len(chords)))
	for bar, chord := range chords {
		for i, note := range [16]int{0, 1, 2, 3, 2, 1, 3, 2, 0, 2, 1, 3, 2, 3, 1, 2} {
			start := beat * float64(16*bar+i)
			t.addBellNote(start, 0.7, chord[note], 0, 0.07)
			if i%8%3 == 0 {
				t.addBellNote(start, 0.9, chord[0]-24, 0, 0.16)
			}
		}
	}
	return t
}
