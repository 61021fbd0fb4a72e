package windowed

import (
	"fmt"
	"math"
	"os"

	"github.com/akgl-go/akgl/bench/harness"
)

// The size of every window, in pixels.
const Width, Height = 1280, 720

const (
	screenshotVariable = "BENCH_SCREENSHOT"
	// Screenshots are compared as sums over square blocks of blockSize pixels,
	// because the engines antialias edges differently.
	blockSize = 8
	// maxImageDifference is relative to the total intensity of akgl's image.
	maxImageDifference = 0.05
)

// IsScreenshotRun reports whether this process must draw frame 0, pass it to
// [WriteScreenshot] and exit.
func IsScreenshotRun() bool { return os.Getenv(screenshotVariable) != "" }

// WriteScreenshot sends the RGBA pixels of a frame to the parent process.
func WriteScreenshot(pixels []byte) { harness.Must(os.Stdout.Write(pixels)) }

func compareScreenshots(expected, actual []byte) (note string, err error) {
	if len(expected) != 4*Width*Height || len(actual) != len(expected) {
		return "", fmt.Errorf("the screenshots have %d and %d bytes; expected %d", len(expected), len(actual), 4*Width*Height)
	}
	var intensity, difference float64
	blockDifferences := make([][3]float64, Width/blockSize*Height/blockSize)
	for pixel := range Width * Height {
		block := &blockDifferences[pixel/Width/blockSize*(Width/blockSize)+pixel%Width/blockSize]
		for channel := range block {
			intensity += float64(expected[4*pixel+channel])
			block[channel] += float64(actual[4*pixel+channel]) - float64(expected[4*pixel+channel])
		}
	}
	for _, block := range blockDifferences {
		difference += math.Abs(block[0]) + math.Abs(block[1]) + math.Abs(block[2])
	}
	note = fmt.Sprintf("images differ by %.1f%%", 100*difference/intensity)
	if intensity == 0 || difference > maxImageDifference*intensity {
		return "", fmt.Errorf("%s; expected at most %g%%", note, 100*maxImageDifference)
	}
	return note, nil
}
