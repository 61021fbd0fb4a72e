package input

import (
	"encoding/binary"
	"errors"
	"io"
	"unsafe"
)

// Version is the first byte of each change that [State.AppendChange] writes.
// [State.ApplyChange] also reads every earlier version.
const Version = 2

const (
	playerWordCount = int(unsafe.Sizeof(Player{})) / 4
	// The idle last player is not encoded.
	stateWordCount = int(unsafe.Sizeof(State{}))/4 - playerWordCount
	// The words before the players, and those of a player in version 1.
	sharedWordCount         = int(unsafe.Offsetof(State{}.players)) / 4
	version1PlayerWordCount = int(unsafe.Offsetof(Player{}.pointer)) / 4
)

// mapWordIndex converts a word index in a version's layout to the current one.
func mapWordIndex(index int, version byte) int {
	if offset := index - sharedWordCount; version == 1 && offset > 0 {
		return sharedWordCount + offset/version1PlayerWordCount*playerWordCount + offset%version1PlayerWordCount
	}
	return index
}

// MaxChangeSize is the maximum byte count that [State.AppendChange] appends.
const MaxChangeSize = 2 + 5*stateWordCount

// The errors of [State.ApplyChange], beside [io.ErrUnexpectedEOF].
var (
	ErrVersion = errors.New("the input was recorded by another version of akgl")
	ErrCorrupt = errors.New("the recorded input is corrupt")
)

func (s *State) getWords() *[stateWordCount]uint32 {
	return (*[stateWordCount]uint32)(unsafe.Pointer(s))
}

// AppendChange appends what turns previous into s. A tick in which nothing
// changed takes two bytes. Start a recording from the zero State. It allocates
// only if b has less free capacity than [MaxChangeSize].
//
// After the [Version] byte, each 32-bit word that differs is written as a
// uvarint distance from the last such word (or from -1), then its value,
// little-endian. A distance of zero ends the change.
func (s *State) AppendChange(b []byte, previous *State) []byte {
	b = append(b, Version)
	previousWords, lastIndex := previous.getWords(), -1
	for i, word := range s.getWords() {
		if word != previousWords[i] {
			b = binary.AppendUvarint(b, uint64(i-lastIndex))
			b = binary.LittleEndian.AppendUint32(b, word)
			lastIndex = i
		}
	}
	return append(b, 0)
}

// ApplyChange turns s from the previous State into the next, by the change at
// the start of b, and returns the bytes after it. On an error s is unchanged.
// It does not allocate.
func (s *State) ApplyChange(b []byte) (rest []byte, err error) {
	if len(b) == 0 {
		return b, io.ErrUnexpectedEOF
	}
	if b[0] < 1 || b[0] > Version {
		return b, ErrVersion
	}
	next, wordIndex := *s, -1
	for rest = b[1:]; ; rest = rest[4:] {
		distance, n := binary.Uvarint(rest)
		if n < 0 || distance >= uint64(stateWordCount-wordIndex) {
			return b, ErrCorrupt
		}
		if rest = rest[n:]; n == 0 || distance != 0 && len(rest) < 4 {
			return b, io.ErrUnexpectedEOF
		}
		if distance == 0 {
			break
		}
		wordIndex += int(distance)
		index := mapWordIndex(wordIndex, b[0])
		if index >= stateWordCount {
			return b, ErrCorrupt
		}
		next.getWords()[index] = binary.LittleEndian.Uint32(rest)
	}
	if !next.isValid() {
		return b, ErrCorrupt
	}
	*s = next
	return rest, nil
}

// isValid reports whether every value in s is in the range that its accessor documents.
func (s *State) isValid() bool {
	ok := s.typedCount <= maxTypedRunes && areFinite(s.cursor, s.cursorWorld, s.wheel)
	for i := range s.players {
		mouse := &s.players[i].pointer
		ok = ok && s.players[i].commands.isValid() && areFinite(mouse.cursor, mouse.cursorWorld, mouse.wheel)
		for _, v := range &s.players[i].analog {
			ok = ok && v >= 0 && v <= 1
		}
		for _, v := range &s.players[i].axes {
			ok = ok && v >= -1 && v <= 1
		}
	}
	return ok
}

// Equal is like ==, but compares bits: it tells 0 from -0, as a simulation can.
func (s *State) Equal(other *State) bool { return *s.getWords() == *other.getWords() }
