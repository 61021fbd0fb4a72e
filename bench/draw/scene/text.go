package scene

// The text scene is a grid of labels, all inside the window.
const (
	LabelCount  = 100
	LabelLength = 20
	TextSize    = 16
)

// AppendLabel appends a label's text to b, and returns its top-left position. The
// text is LabelLength printable ASCII characters, all new in every frame.
func AppendLabel(b []byte, labelIndex, frameIndex int) (text []byte, x, y float32) {
	state := uint32(frameIndex*LabelCount + labelIndex)
	for range LabelLength {
		state = state*1664525 + 1013904223
		b = append(b, byte('!'+(state>>16)*94>>16))
	}
	return b, float32(4 + labelIndex%4*316), float32(4 + labelIndex/4*28)
}
