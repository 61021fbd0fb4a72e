package vorbis

// #cgo !windows pkg-config: --static vorbisfile
// #cgo windows LDFLAGS: -lvorbisfile -lvorbis -logg
// #include "native.h"
import "C"

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/akgl-go/akgl/engine/audio"
)

func init() { audio.Register(audio.Vorbis, decode) }

type stream struct {
	decoder  *C.akgl_vorbis
	channels int
	file     runtime.Pinner // C reads the file in place
}

func decode(file []byte) (audio.Stream, audio.Info, error) {
	s := new(stream)
	s.file.Pin(&file[0])
	opened := C.akgl_vorbis_open(unsafe.Pointer(&file[0]), C.size_t(len(file)))
	s.decoder, s.channels = opened.decoder, int(opened.channels)
	var err error
	switch {
	case s.decoder == nil:
		err = errors.New("the Ogg file is corrupt, or holds another codec; encode it as Vorbis")
	case opened.mixed != 0:
		err = errors.New("the Ogg file chains streams of different rates or channel counts; encode it as one")
	default:
		return s, audio.Info{Rate: int(opened.rate), Channels: s.channels, Frames: max(int64(opened.frames), 0), IsComplete: s.isComplete}, nil
	}
	s.Close()
	return nil, audio.Info{}, err
}

// isComplete ignores the frame count, because encoders and cutting tools write
// inexact granule positions. Pages have checksums, so a corrupt one is a gap.
func (s *stream) isComplete(int64) bool { return C.akgl_vorbis_count_gaps(s.decoder) == 0 }

func (s *stream) Read(samples []float32) int {
	return int(C.akgl_vorbis_read(s.decoder, (*C.float)(unsafe.SliceData(samples)), C.int(len(samples)/s.channels)))
}

func (s *stream) Rewind() { C.akgl_vorbis_rewind(s.decoder) }

func (s *stream) Close() {
	if s.decoder != nil {
		C.akgl_vorbis_close(s.decoder)
	}
	s.file.Unpin()
}
