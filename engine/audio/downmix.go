package audio

import (
	"cmp"
	"math"
	"math/bits"
)

// halfPowerGain is -3 dB.
const halfPowerGain = math.Sqrt2 / 2

// speakerGains is the left and right gain of each speaker of a WAV channel
// mask. The low-frequency channel is omitted, as in the ITU downmix.
var speakerGains = [...][2]float32{
	{1, 0}, {0, 1}, {halfPowerGain, halfPowerGain}, {0, 0}, // front left, right and center; low frequency
	{halfPowerGain, 0}, {0, halfPowerGain}, {1, 0}, {0, 1}, // back left and right; left and right of center
	{0.5, 0.5}, {halfPowerGain, 0}, {0, halfPowerGain}, // back center; side left and right
	{0.5, 0.5}, // any other
}

// defaultChannelMasks is the mask of a file that specifies none, by channel
// count.
var defaultChannelMasks = [MaxChannels + 1]uint32{3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3f, 7: 0x70f, 8: 0x63f}

// downmix converts a surround Stream to stereo.
type downmix struct {
	Stream
	gains           [][2]float32
	surroundSamples []float32
}

func newDownmix(source Stream, info Info) *downmix {
	d := &downmix{Stream: source, surroundSamples: make([]float32, blockFrames*info.Channels)}
	mask := cmp.Or(info.ChannelMask, defaultChannelMasks[info.Channels])
	for range info.Channels {
		d.gains = append(d.gains, speakerGains[min(bits.TrailingZeros32(mask), len(speakerGains)-1)])
		mask &= mask - 1
	}
	return d
}

func (d *downmix) Read(samples []float32) int {
	channels := len(d.gains)
	frames := d.Stream.Read(d.surroundSamples[:min(len(samples)/2, blockFrames)*channels])
	for i := range frames {
		var left, right float32
		for c, gain := range d.gains {
			left += d.surroundSamples[i*channels+c] * gain[0]
			right += d.surroundSamples[i*channels+c] * gain[1]
		}
		samples[2*i], samples[2*i+1] = left, right
	}
	return frames
}
