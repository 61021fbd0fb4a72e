//go:build cgo

package window

import (
	"image"
	"testing"
)

func TestFitBounds(t *testing.T) {
	// A 1080p screen at 150%, less the task bar and the window's frame.
	area := image.Rect(11, 45, 1909, 997)
	for _, test := range []struct{ bounds, expected image.Rectangle }{
		{image.Rect(0, 0, 1280, 720), image.Rect(0, 0, 1280, 720)},
		{image.Rect(50, 80, 1970, 1160), image.Rect(114, 45, 1806, 997)},
		{image.Rect(300, 300, 1580, 1020), image.Rect(320, 161, 1600, 881)},
		{image.Rect(0, 0, 16384, 1), image.Rect(11, 520, 1909, 521)},
	} {
		if actual := fitBounds(test.bounds, area); actual != test.expected {
			t.Errorf("%v became %v, expected %v", test.bounds, actual, test.expected)
		}
	}
	if bounds := image.Rect(0, 0, 9, 9); fitBounds(bounds, image.Rectangle{}) != bounds {
		t.Error("the bounds changed without a monitor")
	}
}
