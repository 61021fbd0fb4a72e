//go:build cgo

package vorbis_test

import (
	"encoding/binary"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/engine/audio"
	"github.com/akgl-go/akgl/internal/tonetest"
)

var testdata = os.DirFS("testdata")

// A loop with even one frame of padding would have an error of 0.07 at 1000 Hz.
func TestVorbisLoopsAtPitch(t *testing.T) {
	tonetest.Check(t, testdata, "stereo.ogg", 0.04, tonetest.GetStereoSample)
	tonetest.Check(t, testdata, "low.ogg", 0.04, tonetest.GetMonoSample)
	tonetest.Check(t, testdata, "surround.ogg", 0.04, tonetest.GetSurroundSample)
}

func TestCorruptFiles(t *testing.T) { tonetest.CheckCorrupt(t, testdata, "stereo.ogg") }

func TestStreamingAllocatesNothing(t *testing.T) { tonetest.CheckStreaming(t, testdata, "stereo.ogg") }

func TestChainOfUnlikeStreamsIsRefused(t *testing.T) {
	var chain []byte
	for _, name := range []string{"stereo.ogg", "low.ogg"} {
		file, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		chain = slices.Concat(chain, file)
	}
	_, err := audio.LoadSound(fstest.MapFS{"a.ogg": {Data: chain}}, "a.ogg")
	if err == nil || !strings.Contains(err.Error(), "chains streams") {
		t.Errorf("actual %v", err)
	}
}

func TestLoopPoints(t *testing.T) {
	tonetest.CheckLoopPoints(t, testdata, "loop.ogg", tonetest.LoopStart, tonetest.LoopEnd)
	tonetest.CheckStreaming(t, testdata, "loop.ogg")
}

// A page is an Ogg page that a test can edit.
type page struct{ header, segmentSizes, body []byte }

const granuleOffset = 6

func readPages(t *testing.T, name string) (pages []page) {
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for len(file) > 0 {
		sizes, bodySize := file[27:][:file[26]], 0
		for _, size := range sizes {
			bodySize += int(size)
		}
		file, pages = file[27+len(sizes)+bodySize:], append(pages, page{file[:26], sizes, file[27+len(sizes):][:bodySize]})
	}
	return pages
}

// writePages returns the file a.ogg, with new sequence numbers and checksums.
func writePages(pages []page) fstest.MapFS {
	var file []byte
	for i, p := range pages {
		data := slices.Concat(p.header, []byte{byte(len(p.segmentSizes))}, p.segmentSizes, p.body)
		binary.LittleEndian.PutUint64(data[18:], uint64(i))
		var checksum uint32
		for _, b := range data {
			checksum ^= uint32(b) << 24
			for range 8 {
				checksum = checksum<<1 ^ checksum>>31*0x04c11db7
			}
		}
		binary.LittleEndian.PutUint32(data[22:], checksum)
		file = append(file, data...)
	}
	return fstest.MapFS{"a.ogg": {Data: file}}
}

func TestAudioOnTheHeaderPage(t *testing.T) {
	pages := readPages(t, "long.ogg")
	merged := page{pages[2].header, slices.Concat(pages[1].segmentSizes, pages[2].segmentSizes), slices.Concat(pages[1].body, pages[2].body)}
	files := writePages(slices.Replace(pages, 1, 3, merged))
	m := tonetest.NewMixer(t, 2)
	music, err := m.LoadMusic(files, "a.ogg")
	if err != nil || music.Seconds() != 80 {
		t.Fatalf("as music: %v; expected 80 s", err)
	}
	if sound, err := audio.LoadSound(files, "a.ogg"); err != nil || sound.Seconds() != 80 {
		t.Fatalf("as an effect: %v; expected 80 s", err)
	}
}

func TestInexactLengthLoads(t *testing.T) {
	for _, granule := range []int64{11025 + 5000, 1 << 40} {
		pages := readPages(t, "stereo.ogg")
		binary.LittleEndian.PutUint64(pages[len(pages)-1].header[granuleOffset:], uint64(granule))
		// Without a true length, the last block's padding cannot be removed.
		sound, err := audio.LoadSound(writePages(pages), "a.ogg")
		if err != nil || sound.Seconds() < tonetest.Seconds || sound.Seconds() > tonetest.Seconds+0.05 {
			t.Errorf("last granule position %d: %v", granule, err)
		}
		tonetest.CheckStreaming(t, writePages(pages), "a.ogg")
	}
}

func TestCorruptPageFailsAnEffect(t *testing.T) {
	files := writePages(readPages(t, "long.ogg"))
	file := files["a.ogg"].Data
	file[len(file)*3/4] ^= 1
	if _, err := audio.LoadSound(files, "a.ogg"); err == nil || !strings.Contains(err.Error(), "corrupt") {
		t.Errorf("actual %v, expected an error for the corrupt page", err)
	}
}
