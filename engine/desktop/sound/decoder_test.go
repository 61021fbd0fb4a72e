//go:build cgo

package sound_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/internal/tonetest"
)

var testdata = os.DirFS("testdata")

func TestFLACIsExact(t *testing.T) {
	tonetest.Check(t, testdata, "stereo.flac", 3e-4, tonetest.GetStereoSample)
	tonetest.Check(t, testdata, "deep.flac", 3e-4, tonetest.GetMonoSample)
	tonetest.Check(t, testdata, "surround.flac", 3e-4, tonetest.GetSurroundSample)
}

// A loop with even one frame of padding would have an error of 0.07 at 1000 Hz.
func TestMP3LoopsWithoutItsPadding(t *testing.T) {
	tonetest.Check(t, testdata, "stereo.mp3", 0.04, tonetest.GetStereoSample)
	tonetest.Check(t, testdata, "low.mp3", 0.04, tonetest.GetMonoSample)
}

func TestMP3ThatCountsOneBlockTooManyLoads(t *testing.T) {
	file, err := os.ReadFile("testdata/stereo.mp3")
	if err != nil {
		t.Fatal(err)
	}
	file[bytes.Index(file, []byte("Info"))+11]++
	s, err := audio.LoadSound(fstest.MapFS{"a.mp3": {Data: file}}, "a.mp3")
	if err != nil || s.Seconds() < tonetest.Seconds {
		t.Errorf("actual %v", err)
	}
}

func TestMP3Variants(t *testing.T) {
	file, err := os.ReadFile("testdata/stereo.mp3")
	if err != nil {
		t.Fatal(err)
	}
	file = file[bytes.Index(file, []byte("Info"))-36:]
	withCRC := bytes.Clone(file) // as the first frame is after lame -p
	withCRC[1] &^= 1
	for _, variant := range [][]byte{withCRC, append(make([]byte, 417), file...)} {
		tonetest.Check(t, fstest.MapFS{"a.mp3": {Data: variant}}, "a.mp3", 0.04, tonetest.GetStereoSample)
	}
	if _, err := audio.LoadSound(fstest.MapFS{"a.mp3": {Data: file[100:]}}, "a.mp3"); err != nil {
		t.Errorf("a file that starts inside a frame: %v", err)
	}
}

func TestFLACOf32BitsIsAnErrorAndNotSilence(t *testing.T) {
	_, err := tonetest.NewMixer(t, 2).LoadMusic(testdata, "too-deep.flac")
	if err == nil || !strings.Contains(err.Error(), "more than 24 bits") {
		t.Errorf("actual %v", err)
	}
}

func TestCorruptFiles(t *testing.T) {
	for _, name := range []string{"stereo.flac", "stereo.mp3"} {
		tonetest.CheckCorrupt(t, testdata, name)
	}
}

func TestStreamingAllocatesNothing(t *testing.T) {
	for _, name := range []string{"stereo.flac", "surround.flac", "stereo.mp3"} {
		tonetest.CheckStreaming(t, testdata, name)
	}
}

func TestLoopPoints(t *testing.T) {
	for _, name := range []string{"loop.flac", "loop.mp3"} {
		tonetest.CheckLoopPoints(t, testdata, name, tonetest.LoopStart, tonetest.LoopEnd)
		tonetest.CheckStreaming(t, testdata, name)
		tonetest.CheckCorrupt(t, testdata, name)
	}
}
