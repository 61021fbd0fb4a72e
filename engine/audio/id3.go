package audio

import (
	"bytes"
	"encoding/binary"
	"strings"
)

const id3HeaderSize = 10

// Flags of an ID3v2 tag's header.
const (
	id3FooterFlag         = 0x10
	id3ExtendedHeaderFlag = 0x40
	id3UnsynchronizedFlag = 0x80
)

// decodeSyncsafe returns an integer that is stored 7 bits to a byte.
func decodeSyncsafe(data []byte) (value int) {
	for _, b := range data {
		value = value<<7 | int(b&0x7f)
	}
	return value
}

// cutID3Tag splits off the ID3v2 tag that starts file. tag is nil if there is none.
func cutID3Tag(file []byte) (tag, rest []byte) {
	if len(file) < id3HeaderSize || !bytes.HasPrefix(file, []byte("ID3")) {
		return nil, file
	}
	size := id3HeaderSize + decodeSyncsafe(file[6:id3HeaderSize])
	if file[5]&id3FooterFlag != 0 {
		size += id3HeaderSize
	}
	size = min(size, len(file))
	return file[:size], bytes.TrimLeft(file[size:], "\x00")
}

// skipID3Tags returns what follows any ID3v2 tags, which taggers put before MP3
// and FLAC alike.
func skipID3Tags(file []byte) []byte {
	for tag, rest := cutID3Tag(file); tag != nil; tag, rest = cutID3Tag(rest) {
		file = rest
	}
	return file
}

// readID3 reads the user-defined text frames (TXXX) of the ID3v2 tags that
// start file.
func (t *loopTags) readID3(file []byte) {
	for tag, rest := cutID3Tag(file); tag != nil; tag, rest = cutID3Tag(rest) {
		version, flags, frames := tag[3], tag[5], tag[id3HeaderSize:]
		if flags&id3UnsynchronizedFlag != 0 && version < 4 { // Version 4's frame sizes count the inserted bytes.
			frames = bytes.ReplaceAll(frames, []byte{0xff, 0}, []byte{0xff})
		}
		if flags&id3ExtendedHeaderFlag != 0 && len(frames) >= 4 {
			size := decodeSyncsafe(frames[:4])
			if version < 4 {
				size += 4 // Version 3 does not count the size field.
			}
			frames = frames[min(size, len(frames)):]
		}
		t.readID3Frames(frames, version)
	}
}

func (t *loopTags) readID3Frames(frames []byte, version byte) {
	const dataLengthFlag, maxTextSize = 1, 256
	for len(frames) >= id3HeaderSize && frames[0] != 0 {
		headerSize, bodySize, prefixSize := id3HeaderSize, int(binary.BigEndian.Uint32(frames[4:])), 0
		if version == 2 {
			headerSize, bodySize = 6, int(binary.BigEndian.Uint32(frames[2:])&0xffffff)
		} else if version >= 4 {
			bodySize, prefixSize = decodeSyncsafe(frames[4:8]), 4*int(frames[9]&dataLengthFlag)
		}
		end := min(headerSize+bodySize, len(frames))
		if body := frames[min(headerSize+prefixSize, end):end]; bytes.HasPrefix(frames, []byte("TXX")) && len(body) > 0 && len(body) <= maxTextSize {
			t.addTag(splitID3Text(body[0], body[1:]))
		}
		frames = frames[end:]
	}
}

// splitID3Text returns the ASCII characters of a TXXX frame's name and value,
// which are all that a loop tag has.
func splitID3Text(encoding byte, text []byte) (name, value string) {
	unitSize := 1
	if isUTF16 := encoding == 1 || encoding == 2; isUTF16 {
		unitSize = 2
	}
	var ascii []byte
	for ; len(text) >= unitSize; text = text[unitSize:] {
		// In either byte order, one byte of an ASCII character's unit is 0.
		if c := text[0] | text[unitSize-1]; c < 0x80 {
			ascii = append(ascii, c)
		}
	}
	name, value, _ = strings.Cut(string(ascii), "\x00")
	return name, strings.Trim(value, "\x00")
}
