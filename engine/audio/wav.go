package audio

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
)

// WAV format tags.
const (
	wavPCM        = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

// wavEncodingNames names the common format tags that are refused.
var wavEncodingNames = map[uint16]string{2: "Microsoft ADPCM", 6: "A-law", 7: "µ-law", 0x11: "IMA ADPCM", 0x31: "GSM", 0x55: "MP3"}

const (
	// wavUnknownSize and above are the sizes that programs give a data chunk when
	// they write to a pipe and cannot seek back.
	wavUnknownSize = 0x7fff0000
	// wavMaxSizeError is the maximum byte count by which a data size is taken to be too
	// large. Some encoders count a pad byte, a frame or their headers in it.
	wavMaxSizeError = 128
	chunkHeaderSize = 8
)

// maxSampleMagnitude bounds a float sample, which may exceed 1, so that sums
// stay finite.
const maxSampleMagnitude = 16

var le = binary.LittleEndian

type wavStream struct {
	data        []byte
	offset      int
	channels    int
	sampleBytes int
	float       bool
}

// A wavFile is the parts of a WAV file.
type wavFile struct {
	format, data []byte
	// metadata is the chunks before the data chunk, and those after it.
	metadata [2][]byte
}

// iterateChunks yields each RIFF chunk in chunks. The last may be truncated.
func iterateChunks(chunks []byte) iter.Seq[riffChunk] {
	return func(yield func(riffChunk) bool) {
		for rest := chunks; len(rest) >= chunkHeaderSize; {
			chunk := riffChunk{string(rest[:4]), int(le.Uint32(rest[4:])), rest[chunkHeaderSize:]}
			if !yield(chunk) {
				return
			}
			rest = chunk.getRemainder()
		}
	}
}

// A riffChunk is one chunk's header, and all the bytes that follow the header.
type riffChunk struct {
	id   string
	size int
	tail []byte
}

func (c riffChunk) getBody() []byte { return c.tail[:min(c.size, len(c.tail))] }

// getRemainder returns the bytes after the chunk and its pad byte, which some
// encoders omit.
func (c riffChunk) getRemainder() []byte {
	rest := c.tail[min(c.size, len(c.tail)):]
	if c.size%2 == 1 && len(rest) > 0 && !(hasChunkID(rest) && (len(rest) < chunkHeaderSize || int(le.Uint32(rest[4:])) <= len(rest))) {
		return rest[1:]
	}
	return rest
}

func hasChunkID(data []byte) bool {
	for _, b := range data[:min(4, len(data))] {
		if b < ' ' || b > '~' {
			return false
		}
	}
	return len(data) >= 4
}

// isChunkSequence reports whether data is one or more nonempty chunks that end
// exactly where data does.
func isChunkSequence(data []byte) bool {
	for chunk := range iterateChunks(data) {
		if !hasChunkID([]byte(chunk.id)) || chunk.size == 0 || chunk.size > len(chunk.tail) {
			return false
		}
		if len(chunk.getRemainder()) == 0 {
			return true
		}
	}
	return false
}

func isWAV(file []byte) bool {
	return bytes.HasPrefix(file, []byte("RIFF")) || bytes.HasPrefix(file, []byte("RF64")) || bytes.HasPrefix(file, []byte("BW64"))
}

func parseWAV(file []byte) (wavFile, error) {
	const headerSize = 12
	var w wavFile
	if len(file) < headerSize || string(file[8:headerSize]) != "WAVE" {
		return w, errors.New("a RIFF file, but not WAV")
	}
	rf64DataSize := math.MaxUint32
	for chunk := range iterateChunks(file[headerSize:]) {
		if chunk.id == "ds64" && len(chunk.getBody()) >= 16 {
			rf64DataSize = int(min(le.Uint64(chunk.tail[8:]), math.MaxUint32))
		} else if chunk.id == "data" {
			if chunk.size == math.MaxUint32 {
				chunk.size = rf64DataSize
			}
			var err error
			if chunk.size, err = getDataSize(chunk, int(le.Uint32(file[4:]))+chunkHeaderSize-len(file)); err != nil {
				return w, err
			}
			w.data = chunk.getBody()
			w.metadata = [2][]byte{file[headerSize : len(file)-len(chunk.tail)-chunkHeaderSize], chunk.getRemainder()}
			break
		}
	}
	if w.format = w.findChunk("fmt "); len(w.format) < 16 || w.data == nil {
		return w, errors.New(`the WAV file lacks its "fmt " or "data" chunk; it may be truncated`)
	}
	return w, nil
}

// getDataSize returns the real size of the data chunk. missingBytes is the file
// size that the RIFF header declares, less the actual one.
func getDataSize(data riffChunk, missingBytes int) (int, error) {
	available := len(data.tail)
	// An interrupted recorder leaves the sizes that it wrote at the start.
	if data.size >= wavUnknownSize || data.size == 0 && missingBytes < 0 && !isChunkSequence(data.tail) {
		return available, nil
	}
	// A size that is too large reaches into the chunks that follow, if there are any.
	for size := min(data.size+1, available); size >= max(data.size-wavMaxSizeError, 0); size-- {
		if isChunkSequence(data.tail[size:]) {
			return min(size, data.size), nil
		}
	}
	// A RIFF size that matches the file shows that nothing was truncated.
	if excess := data.size - available; missingBytes != 0 && excess > max(wavMaxSizeError, available/100) {
		return 0, fmt.Errorf(`the file is truncated: its "data" chunk has %d of %d bytes`, available, data.size)
	}
	return min(data.size, available), nil
}

// findChunk returns the body of the first metadata chunk with that ID, or nil.
func (w *wavFile) findChunk(id string) []byte {
	for _, chunks := range w.metadata {
		for chunk := range iterateChunks(chunks) {
			if chunk.id == id {
				return chunk.getBody()
			}
		}
	}
	return nil
}

func decodeWAV(file []byte) (Stream, Info, error) {
	w, err := parseWAV(file)
	if err != nil {
		return nil, Info{}, err
	}
	return newWAVStream(w.format, w.data)
}

func newWAVStream(format, data []byte) (Stream, Info, error) {
	tag, depth := le.Uint16(format), int(le.Uint16(format[14:]))
	info := Info{Channels: int(le.Uint16(format[2:])), Rate: int(le.Uint32(format[4:]))}
	if tag == wavExtensible && len(format) >= 26 {
		info.ChannelMask, tag = le.Uint32(format[20:]), le.Uint16(format[24:])
	}
	if err := info.validateFormat(); err != nil {
		return nil, Info{}, err
	}
	s := &wavStream{data: data, channels: info.Channels, sampleBytes: (depth + 7) / 8, float: tag == wavFloat}
	if !(tag == wavPCM && depth >= 1 && depth <= 32 || s.float && (depth == 32 || depth == 64)) {
		name := cmp.Or(wavEncodingNames[tag], fmt.Sprintf("format %d at %d bits", tag, depth))
		return nil, Info{}, fmt.Errorf("the WAV encoding is %s, which is not supported; save it as PCM or floating point", name)
	}
	if frame := int(le.Uint16(format[12:])); frame != s.sampleBytes*s.channels {
		return nil, Info{}, fmt.Errorf("the WAV header gives %d bytes to %d channels of %d bits; save the file again", frame, s.channels, depth)
	}
	info.Frames = int64(len(data) / (s.sampleBytes * s.channels))
	return s, info, nil
}

func (s *wavStream) Read(samples []float32) int {
	data := s.data[s.offset:]
	frames := min(len(samples), len(data)/s.sampleBytes) / s.channels
	samples = samples[:frames*s.channels]
	s.offset += len(samples) * s.sampleBytes
	for i := range samples {
		b := data[i*s.sampleBytes:]
		switch {
		case s.sampleBytes == 2:
			samples[i] = float32(int16(le.Uint16(b))) / (1 << 15)
		case s.sampleBytes == 1:
			samples[i] = float32(int(b[0])-128) / (1 << 7)
		case s.sampleBytes == 3:
			samples[i] = float32(int32(int8(b[2]))<<16|int32(le.Uint16(b))) / (1 << 23)
		case s.sampleBytes == 8:
			samples[i] = clampValue(float32(math.Float64frombits(le.Uint64(b))), -maxSampleMagnitude, maxSampleMagnitude, 0)
		case s.float:
			samples[i] = clampValue(math.Float32frombits(le.Uint32(b)), -maxSampleMagnitude, maxSampleMagnitude, 0)
		default:
			samples[i] = float32(int32(le.Uint32(b))) / (1 << 31)
		}
	}
	return frames
}

func (s *wavStream) Rewind() { s.offset = 0 }

func (s *wavStream) Close() {}
