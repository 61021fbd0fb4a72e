package aseprite

import (
	"regexp"
	"strconv"
	"strings"
)

// frameNamePattern splits a frame's name, such as "hero 12.aseprite", at its number.
var frameNamePattern = regexp.MustCompile(`^(.*?)[ _-]*(\d+)(\.\w+)?$`)

type frameName struct {
	stem   string
	number int
}

// parseFrameNames returns nil unless every frame's name has a number.
func parseFrameNames(frames []Frame) []frameName {
	names := make([]frameName, len(frames))
	for i, f := range frames {
		match := frameNamePattern.FindStringSubmatch(f.Name)
		if match == nil {
			return nil
		}
		number, err := strconv.ParseInt(match[2], 10, 32)
		if err != nil {
			return nil
		}
		names[i] = frameName{match[1], int(number)}
	}
	return names
}

// resolvePackedTags handles a sheet packed from several files, where each tag
// counts frames from the start of its own file. The export does not identify
// that file, so a tag is offset only if the frames' names identify it.
func (s *Sheet) resolvePackedTags(names []frameName) {
	index := map[frameName]int{}
	starts := []int{0} // first frame of each file: where the frame numbers stop increasing
	for i, name := range names {
		index[name] = i
		if i > 0 && name.number <= names[i-1].number {
			starts = append(starts, i)
		}
	}
	if len(starts) == 1 || s.resolveTagsByOrder(append(starts, len(s.Frames))) {
		return
	}
	// A tag's name equals its frames' stem, or has that stem as a prefix.
	for i := range s.Tags {
		t := &s.Tags[i]
		for stem := t.Name; stem != "" && stem != names[t.From].stem; stem = stem[:max(strings.LastIndexAny(stem, " _-"), 0)] {
			if from, ok := index[frameName{stem, t.From}]; ok && from+t.To-t.From < len(names) {
				t.From, t.To = from, from+t.To-t.From
				break
			}
		}
	}
}

// resolveTagsByOrder offsets the tags if their ranges restart once for each
// file and fit in it. The last element of starts is the end of the last file.
func (s *Sheet) resolveTagsByOrder(starts []int) bool {
	shifts := make([]int, len(s.Tags))
	file := 0
	for i, t := range s.Tags {
		if i > 0 && t.From <= s.Tags[i-1].From {
			file++
		}
		if file+1 == len(starts) || starts[file]+t.To >= starts[file+1] {
			return false
		}
		shifts[i] = starts[file]
	}
	if file+2 != len(starts) {
		return false
	}
	for i, shift := range shifts {
		s.Tags[i].From += shift
		s.Tags[i].To += shift
	}
	return true
}
