//go:build cgo && linux

package loading

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	"github.com/akgl-go/akgl/internal/xvfb"
)

// As BenchmarkStartHeadless, in a 1280 by 720 window under Xvfb, with no sound
// device. The graphics driver is loaded once, which a real start also pays for.
func BenchmarkStartDesktop(b *testing.B) {
	stop, err := xvfb.Start()
	requireNoError(b, err)
	defer stop()
	settings := filepath.Join(b.TempDir(), "settings.txt")
	timeStart(b, func(c engine.Config) (*engine.Game, error) {
		c.SettingsFile, c.Properties.Mute, c.Properties.MaxFPS = settings, true, -1
		return desktop.Open(c)
	})
}

// 1, 50 and 500 stereo effects of a quarter of a second, in each format
// that package desktop decodes.
func BenchmarkCompressedSounds(b *testing.B) {
	for _, format := range []string{"flac", "mp3"} {
		data, err := os.ReadFile("../../engine/desktop/sound/testdata/stereo." + format)
		requireNoError(b, err)
		b.Run(format, func(b *testing.B) { timeSounds(b, &fstest.MapFile{Data: data}) })
	}
}
