package text

import (
	"errors"
	"fmt"
	"slices"
)

// characterCacheSize is the entry count of a font's direct-mapped character cache.
const characterCacheSize = 1 << 10

// A Font is a typeface at every size, with its fallbacks. It has no graphics
// memory to free.
type Font struct {
	typeface  *typeface
	fallbacks []*Font
	instances map[float32]*Font // from WithWeight, by weight

	replaceCount int // calls to Replace
	// chainReplaceCount is the sum of replaceCount over the font and its
	// fallbacks when characters was last cleared.
	chainReplaceCount int
	generation        uint32 // changes whenever a cached layout in this font becomes invalid
	characters        [characterCacheSize]character
}

// NewFont loads a TrueType or OpenType font (.ttf or .otf, with glyf, CFF or CFF2
// outlines), or the first font of a collection (.ttc). A variable font loads at
// its default weight.
//
// It decodes every glyph, so that drawing cannot fail or allocate later. A
// corrupt file is an error; a single corrupt glyph counts as missing.
func NewFont(data []byte) (*Font, error) {
	file, err := parseFontFile(data)
	var instance *typeface
	if err == nil {
		instance, err = newTypeface(file, 0)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load the font: %w; use a .ttf, .otf or .ttc file with outlines", err)
	}
	return &Font{typeface: instance}, nil
}

// WithWeight returns the instance of a variable font at a weight, such as 400 for
// regular or 700 for bold. The instance starts with f's fallbacks. The first call
// for a weight costs as much as loading the font, so make it while loading.
func (f *Font) WithWeight(weight float32) (*Font, error) {
	if instance := f.instances[weight]; instance != nil {
		return instance, nil
	}
	weighted, err := newWeightedTypeface(f.typeface.file, weight)
	if err != nil {
		return nil, err
	}
	if f.instances == nil {
		f.instances = map[float32]*Font{}
	}
	f.instances[weight] = &Font{typeface: weighted, fallbacks: f.fallbacks}
	return f.instances[weight], nil
}

func newWeightedTypeface(file *fontFile, weight float32) (*typeface, error) {
	switch axis := file.weightAxis; {
	case axis.Tag == 0:
		return nil, errors.New("the font has no weight axis; use a variable font, or load the file of that weight")
	case !(weight >= axis.Minimum && weight <= axis.Maximum):
		return nil, fmt.Errorf("weight is %v; expected %v to %v for this font", weight, axis.Minimum, axis.Maximum)
	}
	return newTypeface(file, weight)
}

// Replace gives f the glyphs and metrics of source, for reloading a font file in
// a running game. Pointers to f, its fallbacks and its [Font.WithWeight] instances
// stay valid. It fails, and changes nothing, if source lacks one of those weights.
func (f *Font) Replace(source *Font) error {
	replacements := map[*Font]*typeface{f: source.typeface}
	for pending := []*Font{f}; len(pending) > 0; pending = pending[1:] {
		for weight, instance := range pending[0].instances {
			weighted, err := newWeightedTypeface(source.typeface.file, weight)
			if err != nil {
				return err
			}
			replacements[instance], pending = weighted, append(pending, instance)
		}
	}
	for target, replacement := range replacements {
		target.typeface = replacement
		target.replaceCount++
	}
	return nil
}

// SetFallbacks sets the fonts to try, in order, for characters that f lacks.
// Their own fallbacks are not tried. The built-in font always comes last, and a
// character that none has is drawn as f's .notdef glyph.
func (f *Font) SetFallbacks(fonts ...*Font) {
	f.fallbacks = slices.DeleteFunc(slices.Clone(fonts), func(g *Font) bool { return g == nil })
	f.chainReplaceCount = -1
}

// Has reports whether f itself, without its fallbacks, can draw r.
func (f *Font) Has(r rune) bool { return f.typeface.findGlyph(r) != 0 }

// refreshCaches invalidates f's caches if it or a fallback has changed.
func (f *Font) refreshCaches() {
	sum := f.replaceCount
	for _, fallback := range f.fallbacks {
		sum += fallback.replaceCount
	}
	if sum != f.chainReplaceCount {
		f.chainReplaceCount = sum
		f.generation++
		clear(f.characters[:])
	}
}

// findTypeface returns the first typeface of f, its fallbacks and builtIn that
// satisfies accepts, or nil.
func (f *Font) findTypeface(builtIn *Font, accepts func(*typeface) bool) *typeface {
	if accepts(f.typeface) {
		return f.typeface
	}
	for _, fallback := range f.fallbacks {
		if accepts(fallback.typeface) {
			return fallback.typeface
		}
	}
	if accepts(builtIn.typeface) {
		return builtIn.typeface
	}
	return nil
}
