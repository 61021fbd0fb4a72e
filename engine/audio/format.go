package audio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
)

// The sample rates and channel counts that load.
const (
	MinRate, MaxRate = 1000, 384000
	MaxChannels      = 8
)

// A Format is a compressed file format, whose decoder is in another package.
type Format uint8

// The formats that [Register] takes.
const (
	FLAC Format = iota
	MP3
	Vorbis
)

// Info describes what a [Stream] decodes.
type Info struct {
	Rate, Channels int
	// Frames is the length, in samples per channel, or 0 if it is not known.
	Frames int64
	// IsComplete, if set, reports whether the file is intact, once all of it has
	// been read and has given frameCount frames. It is for formats whose length is
	// inexact. By default a file is corrupt if it gives fewer than Frames.
	IsComplete func(frameCount int64) bool
	// ChannelMask is a WAV channel mask. Zero means FLAC's layout for Channels.
	ChannelMask uint32

	loop loopRange
}

// A Stream decodes one file. Read and Rewind run on the device's thread, so
// they must be fast and make no Go allocation.
type Stream interface {
	// Read fills the start of samples with whole frames of interleaved
	// channels, from -1 to 1, and returns how many frames: 0 at the end.
	Read(samples []float32) (frames int)
	// Rewind returns to the first frame.
	Rewind()
	// Close frees the Stream. It is called once, from any goroutine.
	Close()
}

// A Decoder opens a file's bytes, which it may keep but not change.
type Decoder func(file []byte) (Stream, Info, error)

// decoders is written only while packages are initialized.
var decoders = [...]Decoder{FLAC: DecodeSilence, MP3: DecodeSilence, Vorbis: refuseVorbis}

// Register sets a format's decoder. Call it only from an init function.
func Register(format Format, decoder Decoder) { decoders[format] = decoder }

// DecodeSilence is a [Decoder] that returns one silent frame for any file. It
// replaces a decoder that needs cgo, so that a game's tests run without cgo.
func DecodeSilence([]byte) (Stream, Info, error) {
	return &wavStream{data: []byte{0, 0}, channels: 1, sampleBytes: 2}, Info{Rate: Rate, Channels: 1, Frames: 1}, nil
}

func refuseVorbis([]byte) (Stream, Info, error) {
	return nil, Info{}, errors.New(`the Ogg Vorbis decoder is not built in; add import _ "github.com/akgl-go/akgl/engine/desktop/vorbis" to the game`)
}

// decodeFile detects the format from the content, since extensions are often
// wrong. The name is for errors, and for content with no signature.
func decodeFile(name string, file []byte) (Stream, Info, error) {
	file = skipID3Tags(file)
	isOgg, description := bytes.HasPrefix(file, []byte("OggS")), assetfs.DescribeFormat(name, file)
	switch {
	case isWAV(file):
		return decodeWAV(file)
	case bytes.HasPrefix(file, []byte("fLaC")):
		return decoders[FLAC](file)
	case isOgg && hasTruncatedOggPage(file):
		return nil, Info{}, errors.New("the Ogg file is truncated")
	case isOgg && !strings.HasPrefix(description, "Ogg"): // The description names any other codec.
		return decoders[Vorbis](file)
	case len(file) > 1 && file[0] == 0xff && file[1]&0xe0 == 0xe0 && file[1]&0x06 != 0:
		return decoders[MP3](file)
	case description != "":
		return nil, Info{}, fmt.Errorf("the file is %s, not a WAV, FLAC, MP3 or Ogg Vorbis file; save it as one of those", description)
	case strings.EqualFold(path.Ext(name), ".mp3") && bytes.IndexByte(file, 0xff) > 0:
		// MP3 has no file header. Padding or part of a frame may precede the first frame.
		return decoders[MP3](bytes.TrimLeft(file, "\x00"))
	}
	return nil, Info{}, errors.New("not a WAV, FLAC, MP3 or Ogg Vorbis file")
}

// openStream returns a stream of one or two channels. The name is for errors.
func openStream(name string, file []byte) (Stream, Info, error) {
	stream, info, err := decodeFile(name, file)
	if err == nil {
		if err = info.validateFormat(); err != nil {
			stream.Close()
		}
	}
	if err != nil {
		return nil, Info{}, &assetfs.Error{File: name, Err: err}
	}
	if info.Channels > 2 {
		stream, info.Channels = newDownmix(stream, info), 2
	}
	info.loop = readLoopRange(file, info.Rate).fitTo(info.Frames)
	return stream, info, nil
}

// getLoopEnd returns the frame at which the loop ends, or 0 if that is the end
// of a file of unknown length.
func (info Info) getLoopEnd() int64 { return cmp.Or(info.loop.end, info.Frames) }

func (info Info) validateFormat() error {
	if info.Rate < MinRate || info.Rate > MaxRate {
		return fmt.Errorf("the sample rate is %d Hz; resample it to between %d and %d", info.Rate, MinRate, MaxRate)
	}
	if info.Channels < 1 || info.Channels > MaxChannels {
		return fmt.Errorf("it has %d channels; mix it down to between 1 and %d", info.Channels, MaxChannels)
	}
	return nil
}
