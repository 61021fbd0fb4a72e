package windowed

import (
	"bufio"
	"fmt"
	"os"
	"time"
)

const (
	// startupFrameCount frames run before the first sample. Ebitengine moves
	// images to its source atlas after they have been read for 10 frames.
	startupFrameCount = 12
	warmUpFrameCount  = 2 // before each sample, to refill the caches and the render queue
	minFrameCount     = 3
	minSampleDuration = 60 * time.Millisecond
)

// A Timer takes samples in a child process. It prints one line when ready.
// Then, for each line on standard input, it times several frames and prints
// two means in nanoseconds: of the drawing calls, and of the whole frame.
type Timer struct {
	requests    *bufio.Scanner
	sampleFrame int // index within the current sample; negative during warm-up
	frameIndex  int
	start       time.Time
	drawTime    time.Duration
}

// TimeFrame must be called once per frame. It calls draw, or returns false at
// the end of standard input.
func (t *Timer) TimeFrame(draw func(frameIndex int)) bool {
	elapsed := time.Since(t.start)
	switch {
	case t.frameIndex < startupFrameCount:
		draw(t.frameIndex)
		t.frameIndex++
		return true
	case t.requests == nil:
		fmt.Println("ready")
		t.requests = bufio.NewScanner(os.Stdin)
		t.sampleFrame = -warmUpFrameCount
	case t.sampleFrame >= minFrameCount && elapsed >= minSampleDuration:
		fmt.Println(float64(t.drawTime)/float64(t.sampleFrame), float64(elapsed)/float64(t.sampleFrame))
		t.sampleFrame = -warmUpFrameCount
	}
	if t.sampleFrame == -warmUpFrameCount && !t.requests.Scan() {
		return false
	}
	now := time.Now()
	if t.sampleFrame == 0 {
		t.start, t.drawTime = now, 0
	}
	draw(t.frameIndex)
	t.drawTime += time.Since(now)
	t.sampleFrame++
	t.frameIndex++
	return true
}
