package aseprite

import (
	"regexp"
	"slices"
	"strings"
)

// maxRestoredFrames is the maximum number of frames in an Aseprite file. A
// larger gap in the frame numbers has another cause than omitted frames.
const maxRestoredFrames = 1 << 16

var (
	// defaultNamePattern matches Aseprite's default frame names, which count from 0.
	defaultNamePattern = regexp.MustCompile(` (0|[1-9]\d*)\.(ase|aseprite)$`)
	// layerStemPattern matches the stem of a frame's name under "Split Layers".
	layerStemPattern = regexp.MustCompile(`^(.*) \(.*\)$`)
)

// A frameRun is consecutive frames from one file or layer, with the index that
// each has in its source.
type frameRun struct {
	sourceIndexes []int
	sourceCount   int // of frames, including omitted ones
}

// restoreOmittedFrames inserts a blank frame for each one that "Ignore Empty"
// omitted. Aseprite does not renumber tags and slice keys, which count the
// source's frames; only the gaps in the frames' names show what is missing.
// It returns the parsed names of the resulting frames.
func (s *Sheet) restoreOmittedFrames(names []frameName) []frameName {
	hasLaterKey := func(slice Slice) bool { return len(slice.Keys) > 0 && slice.Keys[len(slice.Keys)-1].Frame > 0 }
	if names == nil || len(s.Tags) == 0 && !slices.ContainsFunc(s.Slices, hasLaterKey) {
		return names
	}
	runs := s.splitByTagNames(names)
	if runs == nil {
		runs = s.splitByNumbers(names)
	}
	total := 0
	for _, run := range runs {
		total += run.sourceCount
	}
	if total == len(s.Frames) || total > maxRestoredFrames {
		return names
	}
	// The export has no duration for an omitted frame, so it takes its neighbor's.
	exported, restoredNames, next := s.Frames, make([]frameName, 0, total), 0
	s.Frames = make([]Frame, 0, total)
	for _, run := range runs {
		neighbor, neighborIndex, pending := next, run.sourceIndexes[0], run.sourceIndexes
		for index := range run.sourceCount {
			frame := Frame{Size: exported[neighbor].Size, Millis: exported[neighbor].Millis}
			if len(pending) > 0 && pending[0] == index {
				frame, neighbor, neighborIndex = exported[next], next, index
				next, pending = next+1, pending[1:]
			}
			s.Frames = append(s.Frames, frame)
			restoredNames = append(restoredNames, frameName{names[neighbor].stem, names[neighbor].number + index - neighborIndex})
		}
	}
	return restoredNames
}

// splitByTagNames handles frames that are numbered within their tags, as by the
// format "{tag} {tagframe}". It returns nil for other sheets.
func (s *Sheet) splitByTagNames(names []frameName) []frameRun {
	tagsByName := map[string]Tag{}
	for _, tag := range s.Tags {
		tagsByName[tag.Name] = tag
	}
	base := min(slices.MinFunc(names, func(a, b frameName) int { return a.number - b.number }).number, 1)
	run, restarts := frameRun{}, false
	for i, name := range names {
		tag, ok := findTagBySuffix(tagsByName, name.stem)
		index := tag.From + name.number - base
		if !ok || index > tag.To || index < run.sourceCount {
			return nil
		}
		restarts = restarts || i > 0 && name.number <= names[i-1].number
		run.sourceIndexes, run.sourceCount = append(run.sourceIndexes, index), index+1
	}
	if !restarts {
		return nil
	}
	run.sourceCount = max(run.sourceCount, s.getTagEnd())
	return []frameRun{run}
}

// findTagBySuffix returns the tag whose name is the longest suffix of stem that
// starts a word, as "run" is of "hero #run".
func findTagBySuffix(tagsByName map[string]Tag, stem string) (Tag, bool) {
	for {
		tag, ok := tagsByName[stem]
		separator := strings.IndexAny(stem, " _-#/")
		if ok || separator < 0 {
			return tag, ok
		}
		stem = stem[separator+1:]
	}
}

// getTagEnd returns the number of frames that the tags require.
func (s *Sheet) getTagEnd() (end int) {
	for _, tag := range s.Tags {
		end = max(end, min(tag.To, maxRestoredFrames)+1)
	}
	return end
}

// splitByNumbers starts a run wherever the frame numbers stop increasing, or the
// layer changes.
func (s *Sheet) splitByNumbers(names []frameName) (runs []frameRun) {
	base, areLayers := s.inferNumberBase(names), areLayersOfOneFile(names)
	longest := 0
	for i, name := range names {
		if i == 0 || name.number <= names[i-1].number || areLayers && name.stem != names[i-1].stem {
			runs = append(runs, frameRun{})
		}
		run := &runs[len(runs)-1]
		run.sourceIndexes, run.sourceCount = append(run.sourceIndexes, name.number-base), name.number-base+1
		longest = max(longest, run.sourceCount)
	}
	if len(runs) > 1 && !areLayers {
		return runs // Packed files have unrelated lengths.
	}
	// A tag that only ends after the last frame ends in empty frames. One that also
	// starts there suggests an export of a frame range, and stays an error, unless
	// a gap between two frames shows that empty ones were omitted.
	hasGap := func(run frameRun) bool { return run.sourceCount-run.sourceIndexes[0] > len(run.sourceIndexes) }
	if slices.ContainsFunc(runs, hasGap) || !slices.ContainsFunc(s.Tags, func(tag Tag) bool { return tag.From >= longest }) {
		longest = max(longest, s.getTagEnd())
	}
	for i := range runs {
		runs[i].sourceCount = longest
	}
	return runs
}

func areLayersOfOneFile(names []frameName) bool {
	first := layerStemPattern.FindStringSubmatch(names[0].stem)
	return first != nil && !slices.ContainsFunc(names, func(name frameName) bool { return !strings.HasPrefix(name.stem, first[1]+" (") })
}

// inferNumberBase returns the number that the source's first frame has. It is 0
// by default, but a name format such as {frame001} can start elsewhere.
func (s *Sheet) inferNumberBase(names []frameName) int {
	lowest, highest := names[0].number, 0
	for _, name := range names {
		lowest, highest = min(lowest, name.number), max(highest, name.number)
	}
	isDefaultFormat := defaultNamePattern.MatchString(s.Frames[0].Name)
	switch tagEnd := s.getTagEnd(); {
	case lowest == 0 || tagEnd > highest:
		return 0
	case isDefaultFormat && lowest > 1 && len(names) > 1: // A single frame's number is part of its title.
		return 0
	case tagEnd == highest-lowest+1:
		return lowest // The tags end exactly at the last frame.
	case tagEnd < highest && isDefaultFormat:
		return 0
	case tagEnd > highest-lowest:
		return 1
	}
	return lowest
}
