package sound

// #include "native.h"
import "C"

import (
	"bytes"
	"errors"
	"runtime"
	"unsafe"

	"github.com/akgl-go/akgl/engine/audio"
)

func init() {
	audio.Register(audio.FLAC, decode)
	audio.Register(audio.MP3, decodeMP3)
}

type stream struct {
	decoder  unsafe.Pointer
	channels int
	file     runtime.Pinner // C reads the file in place
}

func decode(file []byte) (audio.Stream, audio.Info, error) {
	if C.akgl_is_miniaudio_compatible() == 0 {
		return nil, audio.Info{}, errors.New("this version of malgo has incompatible decoders; require the version of github.com/gen2brain/malgo that is in akgl's go.mod")
	}
	s := new(stream)
	s.file.Pin(&file[0])
	opened := C.akgl_decoder_open(unsafe.Pointer(&file[0]), C.size_t(len(file)))
	if opened.decoder == nil {
		s.file.Unpin()
		return nil, audio.Info{}, errors.New("the FLAC or MP3 data is truncated or corrupt")
	}
	s.decoder, s.channels = opened.decoder, int(opened.channels)
	// Some files open and then decode no frames, which as music would be silence.
	if s.channels == 0 || s.Read(make([]float32, s.channels)) == 0 {
		s.Close()
		return nil, audio.Info{}, errors.New("no samples decode: the file is empty, corrupt, or FLAC of more than 24 bits")
	}
	s.Rewind()
	return s, audio.Info{Rate: int(opened.rate), Channels: s.channels, Frames: int64(opened.frames)}, nil
}

func decodeMP3(file []byte) (audio.Stream, audio.Info, error) {
	s, info, err := decode(clearInfoFrameCRC(file))
	// Some encoders count the MP3 frame that holds the length as an audio frame.
	const samplesPerMP3Frame = 1152
	info.IsComplete = func(frameCount int64) bool { return frameCount+samplesPerMP3Frame >= info.Frames }
	return s, info, err
}

// clearInfoFrameCRC returns file, or a copy whose first frame declares no CRC.
// In a file with CRCs, LAME does not move its header past the first frame's CRC,
// where miniaudio looks for it. The padding would then play as a gap in a loop.
func clearInfoFrameCRC(file []byte) []byte {
	const noCRCFlag = 1
	for _, offset := range []int{13, 21, 36} { // after each size of side information
		tag := string(file[min(offset, len(file)):min(offset+4, len(file))])
		if (tag == "Info" || tag == "Xing") && file[1]&noCRCFlag == 0 {
			file = bytes.Clone(file)
			file[1] |= noCRCFlag
		}
	}
	return file
}

func (s *stream) Read(samples []float32) int {
	return int(C.akgl_decoder_read(s.decoder, (*C.float)(unsafe.SliceData(samples)), C.uint64_t(len(samples)/s.channels)))
}

func (s *stream) Rewind() { C.akgl_decoder_rewind(s.decoder) }

func (s *stream) Close() {
	C.akgl_decoder_close(s.decoder)
	s.file.Unpin()
}
