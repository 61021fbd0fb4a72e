package audio

import "bytes"

// An oggPage is one page of an Ogg file.
type oggPage struct {
	serial       []byte // identifies the page's logical stream
	segmentSizes []byte // a size below 255 ends a packet
	body         []byte
	rest         []byte // of the file
}

// cutOggPage splits off the page that starts file. It reports false if file
// does not start with a complete page.
func cutOggPage(file []byte) (oggPage, bool) {
	const serialOffset, headerSize = 14, 27 // The header's last byte is the segment count.
	if len(file) < headerSize || !bytes.HasPrefix(file, []byte("OggS")) {
		return oggPage{}, false
	}
	bodyStart := headerSize + int(file[headerSize-1])
	if len(file) < bodyStart {
		return oggPage{}, false
	}
	end := bodyStart
	for _, size := range file[headerSize:bodyStart] {
		end += int(size)
	}
	if len(file) < end {
		return oggPage{}, false
	}
	return oggPage{file[serialOffset:][:4], file[headerSize:bodyStart], file[bodyStart:end], file[end:]}, true
}

// hasTruncatedOggPage reports whether the file ends inside a page. A decoder
// would take that for a shorter sound.
func hasTruncatedOggPage(file []byte) bool {
	for page, ok := cutOggPage(file); ok; page, ok = cutOggPage(page.rest) {
		file = page.rest
	}
	return bytes.HasPrefix(file, []byte("OggS"))
}
