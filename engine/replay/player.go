package replay

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/akgl-go/akgl/engine/input"
)

// A Player reads a replay. It holds the whole file in memory.
type Player struct {
	Header Header

	path      string
	format    int
	records   []byte // the file after its header
	rest      []byte // the records that are not yet played
	state     input.State
	tickCount int
	truncated bool
	hash1     []byte // in format 1, the hash of the current tick
}

// Open reads the replay at path, in format 1 or 2.
func Open(path string) (*Player, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("playing a replay: %w", err)
	}
	defer file.Close()
	p := &Player{path: path, Header: Header{Simulation: 1}}
	if err := p.read(file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

func (p *Player) read(file io.Reader) error {
	magic, err := io.ReadAll(io.LimitReader(file, int64(len(magic2))))
	switch {
	case err != nil:
		return err
	case string(magic) == magic1:
		p.format = 1
	case string(magic) == magic2:
		p.format = 2
	default:
		return fmt.Errorf("not a replay that this akgl can play: it starts with %q, expected %q; record one with AKGL_RECORD, and keep it as a binary file", magic, magic2)
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	header, records, _ := bytes.Cut(data, []byte{'\n'})
	if err := json.Unmarshal(header, &p.Header); err != nil {
		return fmt.Errorf("the replay's header is corrupt: %w", err)
	}
	p.records, p.rest = records, records
	return nil
}

// Next sets in to the next tick's input, and skips any reads before it. It
// returns [io.EOF] after the last tick that the file holds completely.
func (p *Player) Next(in *input.State) (closeRequested bool, err error) {
	record, tailSize := p.rest, 1+4
	if p.format == 1 && len(record) == 0 {
		return false, io.EOF
	}
	if p.format == 2 {
		// A power failure can leave zeros at the end of a file.
		switch record, tailSize = skipToInput(record), 1; {
		case len(record) == 0 || record[0] == 0 && len(bytes.TrimLeft(record, "\x00")) == 0:
			p.truncated = true
			return false, io.EOF
		case record[0] == tagEnd:
			return false, io.EOF
		case record[0] != tagInput:
			return false, p.wrapError(input.ErrCorrupt)
		}
		record = record[1:]
	}
	tail, err := p.state.ApplyChange(record)
	if err == io.ErrUnexpectedEOF || err == nil && len(tail) < tailSize {
		p.truncated, p.rest = true, nil
		return false, io.EOF
	} else if err != nil {
		return false, p.wrapError(err)
	}
	if *in = p.state; tail[0] == 1 {
		in.RequestClose()
	}
	p.hash1, p.rest = tail[1:tailSize], tail[tailSize:]
	p.tickCount++
	return in.CloseRequested(), nil
}

func (p *Player) wrapError(err error) error {
	return fmt.Errorf("%s: after %d ticks: %w", p.path, p.tickCount, err)
}

// IsTruncated reports, once [Player.Next] has returned [io.EOF], whether the
// recording was never finished, as after a kill.
func (p *Player) IsTruncated() bool { return p.truncated }

// Check compares the world's hash, after the tick that Next began, with the
// recording's. A game that has quit also differs, if the recording goes on. A
// tick that the recorded run did not finish has no hash, and passes.
func (p *Player) Check(hash uint64, quit bool) error {
	recorded, continues := p.hash1, len(p.rest) > 0
	if p.format == 2 {
		recorded, p.rest = cutHash(skipReads(p.rest))
		next := skipToInput(p.rest)
		continues = len(next) > 0 && next[0] == tagInput
	}
	if (recorded == nil || binary.LittleEndian.Uint32(recorded) == uint32(hash)) && !(quit && continues) {
		return nil
	}
	err := fmt.Errorf("%s: at tick %d of the replay, counting from 0, %w made with version %s of the game",
		p.path, p.tickCount-1, ErrDiverged, p.Header.Version)
	if p.Header.Simulation != SimulationVersion {
		err = fmt.Errorf("%w; its hashes hold only for version %d of akgl's simulation, and this is version %d, so record it again",
			err, p.Header.Simulation, SimulationVersion)
	}
	return err
}

// HasRead reports whether [Player.NextRead] has one to return.
func (p *Player) HasRead() bool {
	_, _, ok := cutRead(p.rest)
	return ok && p.format == 2
}

// NextRead returns the next read before the current tick ends or, between ticks,
// before the next one starts. It allocates only if there is one.
func (p *Player) NextRead() (_ Read, ok bool) {
	record, rest, ok := cutRead(p.rest)
	if p.format == 1 || !ok {
		return Read{}, false
	}
	p.rest = rest
	read := Read{Key: string(record.key)}
	switch record.outcome {
	case readData:
		read.Data = record.data
	case readFailed, readNotExist:
		read.Err = recordedError{string(record.data), record.outcome == readNotExist}
	default:
		offset, _ := binary.Uvarint(record.data)
		if read.Data, _, ok = cutBytes(p.records[min(offset, uint64(len(p.records))):]); !ok || record.outcome != readRepeated {
			read.Err = p.wrapError(errors.New("a recorded read is corrupt"))
		}
	}
	return read, true
}

// FindRead is [Player.NextRead] for the next read with that key. It skips the
// reads before that one, unless there is none.
func (p *Player) FindRead(key string) (_ Read, ok bool) {
	for rest := p.rest; p.format == 2; {
		record, next, ok := cutRead(rest)
		if !ok {
			break
		}
		if string(record.key) == key {
			p.rest = rest
			return p.NextRead()
		}
		rest = next
	}
	return Read{}, false
}

// Close frees the replay. It never fails.
func (p *Player) Close() error {
	p.records, p.rest = nil, nil
	return nil
}

// A recordedError stands for an error of the recorded run.
type recordedError struct {
	text     string
	notExist bool
}

func (e recordedError) Error() string        { return e.text }
func (e recordedError) Is(target error) bool { return e.notExist && target == fs.ErrNotExist }

type readRecord struct {
	key, data []byte
	outcome   byte
}

// cutRead parses the read record at the start of records, if it is complete.
func cutRead(records []byte) (record readRecord, rest []byte, ok bool) {
	if len(records) == 0 || records[0] != tagRead {
		return record, nil, false
	}
	if record.key, rest, ok = cutBytes(records[1:]); !ok || len(rest) == 0 {
		return record, nil, false
	}
	record.outcome = rest[0]
	record.data, rest, ok = cutBytes(rest[1:])
	return record, rest, ok
}

// cutBytes parses what appendBytes wrote.
func cutBytes(b []byte) (data, rest []byte, ok bool) {
	length, n := binary.Uvarint(b)
	if n <= 0 || length > uint64(len(b)-n) {
		return nil, nil, false
	}
	return b[n:][:length], b[n:][length:], true
}

// cutHash returns a nil hash unless records start with a complete hash record.
// Like skipReads, it discards an incomplete one, which ends the file.
func cutHash(records []byte) (hash, rest []byte) {
	switch {
	case len(records) == 0 || records[0] != tagHash:
		return nil, records
	case len(records) < 1+4:
		return nil, nil
	}
	return records[1 : 1+4], records[1+4:]
}

func skipReads(records []byte) []byte {
	for len(records) > 0 && records[0] == tagRead {
		_, records, _ = cutRead(records)
	}
	return records
}

// skipToInput skips what remains of a tick, and the reads that follow it.
func skipToInput(records []byte) []byte {
	_, rest := cutHash(skipReads(records))
	return skipReads(rest)
}
