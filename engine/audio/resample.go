package audio

import "unsafe"

const (
	fractionBits = 32
	fractionMask = 1<<fractionBits - 1

	// Each output frame is a Catmull-Rom spline through taps frames of the
	// source, of which leadTaps precede the frame at or before the position.
	tapCount, leadTaps = 4, 1
	phaseBits          = 10
)

// spline holds the taps' weights for each fraction of a frame.
var spline = func() (table [1 << phaseBits][tapCount]float32) {
	for i := range table {
		t := float64(i) / float64(len(table))
		table[i] = [tapCount]float32{
			float32(((-t+2)*t - 1) * t / 2),
			float32(((3*t-5)*t*t + 2) / 2),
			float32(((-3*t+4)*t + 1) * t / 2),
			float32((t - 1) * t * t / 2),
		}
	}
	return table
}()

// resample adds source to the stereo frames of out, reading from position in
// increments of step, while each channel's gain ramps linearly between from and
// to.
func resample(out, source []float32, channels int, position, step uint64, from, to [2]float32) {
	frames := unsafe.Slice((*[2]float32)(unsafe.Pointer(&out[0])), len(out)/2)
	n := float32(len(frames))
	left, right := from[0], from[1]
	leftSlope, rightSlope := (to[0]-left)/n, (to[1]-right)/n
	// This checks the last tap of the last frame, for the loops below.
	_ = source[(int((position+uint64(len(frames)-1)*step)>>fractionBits)+tapCount)*channels-1]
	base := unsafe.Pointer(&source[0])
	// Loading everything before the first store, and masking the offset instead of
	// scaling it, keeps the compiler from recomputing each address.
	if channels == 1 {
		for i := range frames {
			s := (*[tapCount]float32)(unsafe.Add(base, position>>(fractionBits-2)&^3))
			w, frame := &spline[uint32(position)>>(fractionBits-phaseBits)], &frames[i]
			v := s[0]*w[0] + s[1]*w[1] + (s[2]*w[2] + s[3]*w[3])
			frame[0], frame[1] = frame[0]+v*left, frame[1]+v*right
			position, left, right = position+step, left+leftSlope, right+rightSlope
		}
		return
	}
	for i := range frames {
		s := (*[2 * tapCount]float32)(unsafe.Add(base, position>>(fractionBits-3)&^7))
		w, frame := &spline[uint32(position)>>(fractionBits-phaseBits)], &frames[i]
		l := s[0]*w[0] + s[2]*w[1] + (s[4]*w[2] + s[6]*w[3])
		r := s[1]*w[0] + s[3]*w[1] + (s[5]*w[2] + s[7]*w[3])
		frame[0], frame[1] = frame[0]+l*left, frame[1]+r*right
		position, left, right = position+step, left+leftSlope, right+rightSlope
	}
}
