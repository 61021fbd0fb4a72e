package replay

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/akgl-go/akgl/engine/input"
)

// maxPendingSize is the maximum size that ticks add to the buffer between two writes: a
// hash record, an input record and the end record.
const maxPendingSize = 1 + 4 + 1 + input.MaxChangeSize + 1 + 1

// A Recorder writes a replay.
type Recorder struct {
	file     *os.File // nil until Create
	writer   fileWriter
	pending  []byte               // records that are not yet written
	written  int                  // the size of those that are
	offsets  map[xxh3.Uint128]int // of the data of earlier reads
	previous input.State
	err      error // the first; nothing is written after it
}

// NewRecorder returns a Recorder that buffers its records until [Recorder.Create].
func NewRecorder() *Recorder {
	return &Recorder{pending: make([]byte, 0, maxPendingSize), offsets: map[xxh3.Uint128]int{}}
}

// Create starts a replay at path, replacing any file there.
func Create(path string, header Header) (*Recorder, error) {
	r := NewRecorder()
	if err := r.Create(path, header); err != nil {
		return nil, err
	}
	return r, nil
}

// Create starts r's file at path, replacing any file there.
func (r *Recorder) Create(path string, header Header) error {
	header.Simulation = cmp.Or(header.Simulation, SimulationVersion)
	text, err := json.Marshal(header)
	if err == nil {
		r.file, err = os.Create(path)
	}
	if err != nil {
		return fmt.Errorf("recording a replay: %w", err)
	}
	r.writer = newFileWriter(r.file)
	r.err = r.writer.write(slices.Concat([]byte(magic2), text, []byte{'\n'}))
	r.flush()
	return nil
}

// flush hands the pending records to the operating system, where they outlive
// the process.
func (r *Recorder) flush() {
	if r.file == nil {
		return
	}
	if r.err == nil {
		r.err = r.writer.write(r.pending)
	}
	r.written, r.pending = r.written+len(r.pending), r.pending[:0]
}

// BeginTick records the input of a tick that is about to run, so that a replay
// reproduces a crash in it. It makes one system call.
func (r *Recorder) BeginTick(in *input.State) { r.addInput(in, in.CloseRequested()) }

func (r *Recorder) addInput(in *input.State, closeRequested bool) {
	r.pending = append(in.AppendChange(append(r.pending, tagInput), &r.previous), 0)
	if closeRequested {
		r.pending[len(r.pending)-1] = 1
	}
	r.previous = *in
	r.flush()
}

// EndTick records the world's hash after the tick.
func (r *Recorder) EndTick(hash uint64) {
	r.pending = binary.LittleEndian.AppendUint32(append(r.pending, tagHash), uint32(hash))
}

// Add records a whole tick: its input, and the world's hash after it.
func (r *Recorder) Add(in *input.State, closeRequested bool, hash uint64) {
	r.addInput(in, closeRequested || in.CloseRequested())
	r.EndTick(hash)
}

// AddRead records a read, during or between ticks. Data that was recorded before
// is not stored again. It allocates.
func (r *Recorder) AddRead(read Read) {
	r.pending = appendBytes(append(r.pending, tagRead), []byte(read.Key))
	digest := xxh3.Hash128(read.Data)
	switch offset, isRepeated := r.offsets[digest]; {
	case errors.Is(read.Err, fs.ErrNotExist):
		r.pending = appendBytes(append(r.pending, readNotExist), []byte(read.Err.Error()))
	case read.Err != nil:
		r.pending = appendBytes(append(r.pending, readFailed), []byte(read.Err.Error()))
	case isRepeated:
		r.pending = appendBytes(append(r.pending, readRepeated), binary.AppendUvarint(nil, uint64(offset)))
	default:
		r.pending = append(r.pending, readData)
		r.offsets[digest] = r.written + len(r.pending)
		r.pending = appendBytes(r.pending, read.Data)
	}
	r.flush()
}

func appendBytes(b, data []byte) []byte {
	return append(binary.AppendUvarint(b, uint64(len(data))), data...)
}

// Close finishes the file, if there is one, and reports any failure to write it.
func (r *Recorder) Close() error {
	if r.file == nil {
		return nil
	}
	r.pending = append(r.pending, tagEnd)
	r.flush()
	if err := errors.Join(r.err, r.file.Close()); err != nil {
		return fmt.Errorf("recording a replay to %s: %w", r.file.Name(), err)
	}
	return nil
}
