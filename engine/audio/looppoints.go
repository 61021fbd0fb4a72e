package audio

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"strconv"
	"strings"
)

// A loopRange is the frames that repeat: from start up to, but not including,
// end. The zero loopRange is the whole file.
type loopRange struct {
	start int64
	end   int64 // 0 for the end of the file
}

// fitTo returns r for a file of frameCount frames, which is 0 if unknown. Loop
// points that enclose no frame, as after a file is trimmed, are ignored.
func (r loopRange) fitTo(frameCount int64) loopRange {
	if r.end != 0 && r.end <= r.start || frameCount > 0 && r.start >= frameCount {
		return loopRange{}
	}
	if frameCount > 0 && r.end >= frameCount {
		r.end = 0
	}
	return r
}

// readLoopRange returns a file's loop points: those of a WAV sampler chunk, or
// else those in its Vorbis comments or ID3v2 tags.
func readLoopRange(file []byte, rate int) loopRange {
	tags := loopTags{rate: rate}
	tags.readID3(file)
	var sampler []byte
	switch file = skipID3Tags(file); {
	case isWAV(file):
		w, _ := parseWAV(file) // The decoder has accepted it.
		sampler = w.findChunk("smpl")
		tags.readID3(w.findChunk("id3 "))
		tags.readID3(w.findChunk("ID3 "))
	case bytes.HasPrefix(file, []byte("fLaC")):
		sampler = tags.readFLACMetadata(file[4:])
	case bytes.HasPrefix(file, []byte("OggS")):
		tags.readVorbisComments(findVorbisComments(file))
	}
	return cmp.Or(parseSamplerChunk(sampler), tags.getRange())
}

// parseSamplerChunk returns the first loop of a WAV "smpl" chunk.
func parseSamplerChunk(chunk []byte) loopRange {
	const loopCountOffset, startOffset, endOffset = 28, 44, 48
	if len(chunk) < endOffset+4 || le.Uint32(chunk[loopCountOffset:]) == 0 {
		return loopRange{}
	}
	r := loopRange{int64(le.Uint32(chunk[startOffset:])), int64(le.Uint32(chunk[endOffset:]))}
	if r.end > 0 {
		r.end++ // The chunk gives the last frame that plays.
	}
	return r
}

// loopTags collects the tags LOOPSTART, LOOPEND and LOOPLENGTH, in frames.
type loopTags struct {
	rate               int
	start, end, length int64
}

func (t *loopTags) getRange() loopRange {
	if t.length > 0 {
		return loopRange{t.start, t.start + t.length}
	}
	return loopRange{t.start, t.end}
}

// addTag takes any spelling of a name, such as LOOP_START or LoopStart.
func (t *loopTags) addTag(name, value string) {
	if len(name) > len("loop _ length") {
		return
	}
	switch strings.ToUpper(strings.NewReplacer("_", "", "-", "", " ", "").Replace(name)) {
	case "LOOPSTART":
		t.start = parsePosition(value, t.rate)
	case "LOOPEND":
		t.end = parsePosition(value, t.rate)
	case "LOOPLENGTH":
		t.length = parsePosition(value, t.rate)
	}
}

// parsePosition returns the frame that a tag gives as an integer, or as a time
// such as 1:02.5 or 62.5. It returns 0 for any other text.
func parsePosition(text string, rate int) int64 {
	const maxFrame = 1 << 40
	position := 0.0
	for part := range strings.SplitSeq(text, ":") {
		value, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || !(value >= 0) {
			return 0
		}
		position = float64(60*position) + value
	}
	if strings.ContainsAny(text, ":.") {
		position *= float64(rate)
	}
	return int64(math.Round(min(position, maxFrame)))
}

// readVorbisComments reads a comment header: a vendor string, a count, and that
// many NAME=value strings.
func (t *loopTags) readVorbisComments(header []byte) {
	for isVendor := true; len(header) >= 4; isVendor = false {
		end := min(4+int(le.Uint32(header)), len(header))
		if isVendor {
			end = min(end+4, len(header))
		} else if name, value, ok := bytes.Cut(header[4:end], []byte("=")); ok && len(value) < 64 {
			t.addTag(string(name), string(value))
		}
		header = header[end:]
	}
}

// findVorbisComments returns the comment header of an Ogg file's first Vorbis
// stream. With cover art, that packet spans many pages.
func findVorbisComments(file []byte) []byte {
	var packet, serial []byte
	for page, ok := cutOggPage(file); ok; page, ok = cutOggPage(page.rest) {
		if serial == nil && bytes.HasPrefix(page.body, []byte("\x01vorbis")) {
			serial = page.serial
		}
		if !bytes.Equal(page.serial, serial) {
			continue
		}
		for _, size := range page.segmentSizes {
			packet, page.body = append(packet, page.body[:size]...), page.body[size:]
			if size == 255 {
				continue
			}
			if comments, ok := bytes.CutPrefix(packet, []byte("\x03vorbis")); ok {
				return comments
			}
			packet = packet[:0]
		}
	}
	return nil
}

// readFLACMetadata reads the Vorbis comment block. It returns the WAV sampler
// chunk that flac --keep-foreign-metadata preserves, or nil.
func (t *loopTags) readFLACMetadata(blocks []byte) (sampler []byte) {
	const application, vorbisComment, lastBlockFlag = 2, 4, 0x80
	for isLast := false; !isLast && len(blocks) >= 4; {
		end := min(4+int(binary.BigEndian.Uint32(blocks)&0xffffff), len(blocks))
		switch kind, body := blocks[0]&^lastBlockFlag, blocks[4:end]; {
		case kind == vorbisComment:
			t.readVorbisComments(body)
		case kind == application && len(body) >= 12 && string(body[:8]) == "riffsmpl":
			sampler = body[12:]
		}
		isLast, blocks = blocks[0]&lastBlockFlag != 0, blocks[end:]
	}
	return sampler
}
