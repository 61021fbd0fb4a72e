package text

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine/text/internal/compose"
)

// A runKey is the input of one call to the library. With a nil typeface, text is
// the skeleton of a paragraph, and the call is to the bidirectional algorithm.
type runKey struct {
	typeface      *typeface
	text          string
	script        language.Script
	isRightToLeft bool
}

// A cachedRun is the library's result for a [runKey].
type cachedRun struct {
	glyphs   []compose.Glyph // in logical order, with clusters from the start of the run
	levels   []uint8         // by rune of the skeleton
	lastUsed uint64          // the value of shaper.clock
	isPinned bool
}

func (r *cachedRun) getSize() int { return max(1, len(r.glyphs)+len(r.levels)) }

// A shaper makes the library calls that allocate, and caches their results. A hit
// does not allocate. Runs of the string table are pinned; the others share the
// capacity of engine.text_cache, and the least recently used are evicted.
type shaper struct {
	runs           map[runKey]*cachedRun
	limit          limit.Counter
	language       language.Language
	languageSystem ot.Tag

	isPreloading      bool
	missCount         int    // outside preloading
	clock, frameStart uint64 // count lookups

	runAsLoading func(func() error) error
	pendingKey   runKey
	addPending   func() error // s.addPendingRun, bound once so that a miss allocates only while loading
}

func (s *shaper) initialize(c Config) {
	s.runs = map[runKey]*cachedRun{}
	s.limit = limit.Counter{Key: "engine.text_cache", Unit: "shaped glyphs", Capacity: c.CacheSize}
	s.runAsLoading, s.addPending = c.Loading, s.addPendingRun
}

// findRun returns the result for key, whose text it does not retain.
func (s *shaper) findRun(key runKey) *cachedRun {
	run := s.runs[key]
	if run == nil {
		if s.pendingKey = key; s.isPreloading {
			_ = s.addPendingRun() // It never fails.
		} else {
			_ = s.runAsLoading(s.addPending)
		}
		run = s.runs[key]
	} else if s.isPreloading && !run.isPinned {
		run.isPinned = true
		s.limit.Used -= run.getSize()
	}
	s.clock++
	run.lastUsed = s.clock
	return run
}

func (s *shaper) addPendingRun() error {
	key, run := s.pendingKey, &cachedRun{isPinned: s.isPreloading}
	key.text = strings.Clone(key.text)
	if key.typeface == nil {
		run.levels = computeEmbeddingLevels(key.text, key.isRightToLeft)
	} else {
		run.glyphs = shapeRun(key, s.language)
	}
	if !run.isPinned {
		s.missCount++
		if s.limit.Used+run.getSize() > s.limit.Capacity {
			s.evictRuns(s.limit.Capacity*3/4 - run.getSize())
		}
		s.limit.SetUsed(s.limit.Used + run.getSize())
	}
	s.runs[key] = run
	return nil
}

// evictRuns evicts the least recently used runs until at most targetSize is in use.
func (s *shaper) evictRuns(targetSize int) {
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(s.runs)), func(key runKey) bool { return s.runs[key].isPinned })
	slices.SortFunc(keys, func(a, b runKey) int { return cmp.Compare(s.runs[a].lastUsed, s.runs[b].lastUsed) })
	for _, key := range keys {
		if s.limit.Used <= targetSize {
			return
		}
		if s.runs[key].lastUsed > s.frameStart {
			_ = s.limit.Refuse() // One frame's text does not fit. The engine reports the counter.
		}
		s.limit.Used -= s.runs[key].getSize()
		s.limit.Evictions++
		delete(s.runs, key)
	}
}

func (s *shaper) clearRuns() {
	clear(s.runs)
	s.limit.Used = 0
}

// shapeRun shapes a run with HarfBuzz. If the font's layout tables are corrupt,
// it returns the nominal glyphs.
func shapeRun(key runKey, textLanguage language.Language) (glyphs []compose.Glyph) {
	t := key.typeface
	t.buffer.Clear()
	t.buffer.Flags = harfbuzz.RemoveDefaultIgnorables | harfbuzz.Bot | harfbuzz.Eot
	t.buffer.Props = harfbuzz.SegmentProperties{Language: textLanguage, Script: key.script, Direction: harfbuzz.LeftToRight}
	if key.isRightToLeft {
		t.buffer.Props.Direction = harfbuzz.RightToLeft
	}
	for offset, r := range key.text {
		if !isInvisible(r) || isExtender(r) {
			t.buffer.AddRune(r, offset)
			id := t.findGlyph(r)
			glyphs = append(glyphs, compose.Glyph{ID: id, Cluster: int32(offset), Advance: t.advances[id]})
		}
	}
	defer func() { _ = recover() }()
	t.buffer.Shape(t.shaper, nil)
	shaped := make([]compose.Glyph, len(t.buffer.Info))
	for i, info := range t.buffer.Info {
		position := t.buffer.Pos[i]
		shaped[i] = compose.Glyph{Cluster: int32(info.Cluster), Advance: position.XAdvance, XOffset: position.XOffset, YOffset: position.YOffset}
		if int(info.Glyph) < len(t.outlines) {
			shaped[i].ID = uint16(info.Glyph)
		}
	}
	if key.isRightToLeft {
		slices.Reverse(shaped)
	}
	return shaped
}

// findLanguageSystem returns the OpenType language system of a BCP 47 tag, for
// the languages whose simple scripts have localized forms. It is zero for others.
func findLanguageSystem(tag language.Language) ot.Tag {
	name := map[language.Language]string{
		"az": "AZE", "ba": "BSH", "be": "BEL", "bg": "BGR", "ca": "CAT", "crh": "CRT", "cs": "CSY", "cv": "CHU", "de": "DEU",
		"el": "ELL", "en": "ENG", "es": "ESP", "fa": "FAR", "fr": "FRA", "hu": "HUN", "it": "ITA", "ja": "JAN", "kk": "KAZ",
		"ko": "KOR", "lt": "LTH", "lv": "LVI", "mk": "MKD", "nl": "NLD", "pl": "PLK", "pt": "PTG", "ro": "ROM", "ru": "RUS",
		"sk": "SKY", "sr": "SRB", "sv": "SVE", "tr": "TRK", "tt": "TAT", "uk": "UKR", "ur": "URD", "vi": "VIT", "zh": "ZHS",
	}[tag.Primary()]
	if subtags := strings.Split(string(tag), "-"); name == "ZHS" && !slices.Contains(subtags, "hans") {
		if slices.Contains(subtags, "hk") || slices.Contains(subtags, "mo") {
			name = "ZHH"
		} else if slices.Contains(subtags, "hant") || slices.Contains(subtags, "tw") {
			name = "ZHT"
		}
	}
	if name == "" {
		return 0
	}
	return ot.MustNewTag(name + " ")
}
