package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/cff"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/unicode/norm"

	"github.com/akgl-go/akgl/engine/text/internal/compose"
)

// A fontFile is what the instances of one font share.
type fontFile struct {
	font       *font.Font
	cff2       *cff.CFF2 // nil if there is none; see checkCharstrings
	glyphCount int
	rawGPOS    []byte
	weightAxis tables.VariationAxisRecord // the zero value if there is none
	// isCyclic marks, by glyph ID, the composite glyphs that contain themselves.
	isCyclic []bool
	byteSize int
}

// A typeface is one instance of a font file, with all that a frame reads from it.
type typeface struct {
	file     *fontFile
	face     *font.Face
	shaper   *harfbuzz.Font
	buffer   *harfbuzz.Buffer // it caches the typeface's shape plans
	composer *compose.Composer
	outlines []outline // by glyph ID; nil for a glyph that cannot be read
	advances []int32   // by glyph ID, in font units
	// decompositions holds the NFD form of each precomposed character in the font.
	decompositions map[string]bool

	hashSeed                    uint32  // distinguishes typefaces in the atlas's hash table
	emsPerUnit                  float32 // converts font units to ems
	ascent, descent, lineHeight float32 // in ems
}

// recoverCorruptFont turns a panic in the font parser into an error.
func recoverCorruptFont(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a table is corrupt (%v)", cause)
	}
}

func parseFontFile(data []byte) (file *fontFile, err error) {
	defer recoverCorruptFont(&err)
	if bytes.HasPrefix(data, []byte("wOF")) {
		return nil, errors.New("it is a WOFF web font")
	}
	loaders, err := ot.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is truncated, corrupt or not a font (%w)", err)
	}
	if err := checkTableBounds(data); err != nil {
		return nil, err
	}
	loader := loaders[0]
	file = &fontFile{byteSize: len(data)}
	if file.font, err = font.NewFont(loader); err != nil {
		return nil, fmt.Errorf("it is corrupt (%w)", err)
	}
	readTable := func(tag string) []byte {
		table, _ := loader.RawTable(ot.MustNewTag(tag)) // An absent table is empty.
		return table
	}
	// NewFont checked maxp and head. Without a valid fvar, the font is not variable.
	maxp, _, _ := tables.ParseMaxp(readTable("maxp"))
	head, _, _ := font.LoadHeadTable(loader, nil)
	fvar, _, _ := tables.ParseFvar(readTable("fvar"))
	file.glyphCount, file.rawGPOS = int(maxp.NumGlyphs), readTable("GPOS")
	for _, axis := range fvar.FvarRecords.Axis {
		if axis.Tag == ot.MustNewTag("wght") {
			file.weightAxis = axis
		}
	}
	if err := checkCharstrings(file, readTable("CFF "), readTable("CFF2")); err != nil {
		return nil, err
	}
	file.isCyclic = make([]bool, file.glyphCount)
	if offsets, err := tables.ParseLoca(readTable("loca"), file.glyphCount, head.IndexToLocFormat == 1); err == nil {
		glyphs, err := tables.ParseGlyf(readTable("glyf"), offsets)
		if err != nil {
			return nil, fmt.Errorf("its glyf table is corrupt (%w)", err)
		}
		return file, checkComposites(glyphs, file)
	}
	return file, nil
}

// checkTableBounds rejects a table that extends past the end of data. The library
// would allocate the stated length and then treat the table as absent.
func checkTableBounds(data []byte) error {
	const headerSize, recordSize = 12, 16
	directory := data
	if bytes.HasPrefix(data, []byte("ttcf")) {
		directory = data[binary.BigEndian.Uint32(data[headerSize:]):]
	}
	for i := range int(binary.BigEndian.Uint16(directory[4:])) {
		record := directory[headerSize+recordSize*i:]
		if end := int(binary.BigEndian.Uint32(record[8:])) + int(binary.BigEndian.Uint32(record[12:])); end > len(data) {
			return fmt.Errorf("it is truncated: table %q ends at byte %d, and the file has %d", record[:4], end, len(data))
		}
	}
	return nil
}

// newTypeface returns the instance of file at weight, or its default instance if weight is 0.
func newTypeface(file *fontFile, weight float32) (t *typeface, err error) {
	defer recoverCorruptFont(&err)
	t = &typeface{
		file: file, face: font.NewFace(file.font), buffer: harfbuzz.NewBuffer(),
		emsPerUnit: 1 / float32(file.font.Upem()), hashSeed: uint32(maphash.Comparable(maphash.MakeSeed(), 0)),
	}
	if axis := file.weightAxis; axis.Tag != 0 {
		if weight == 0 {
			weight = axis.Default
		}
		t.face.SetVariations([]font.Variation{{Tag: axis.Tag, Value: weight}})
	}
	if t.outlines, err = extractOutlines(file, t.face.Coords()); err != nil {
		return nil, err
	}
	t.shaper = newShaperFont(t.face)
	t.advances = make([]int32, file.glyphCount)
	for id := range t.advances {
		t.advances[id] = t.shaper.GlyphHAdvance(font.GID(id))
	}
	t.composer = compose.New(t.face, file.rawGPOS, t.advances)
	t.readMetrics()
	t.indexDecompositions()
	return t, nil
}

func (t *typeface) readMetrics() {
	extents, _ := t.face.FontHExtents() // Missing extents are zero.
	// Some font editors write the descender with the wrong sign, and others omit both values.
	t.ascent, t.descent = extents.Ascender*t.emsPerUnit, max(extents.Descender, -extents.Descender)*t.emsPerUnit
	if t.ascent <= 0 {
		t.ascent, t.descent = 0.8, 0.2
	}
	t.lineHeight = t.ascent + t.descent + max(extents.LineGap, 0)*t.emsPerUnit
}

func (t *typeface) indexDecompositions() {
	t.decompositions = map[string]bool{}
	const firstComposite, lastKana = 'À', 'ヿ'
	for r := firstComposite; r <= lastKana; r++ {
		if t.findGlyph(r) == 0 {
			continue
		}
		if decomposed := norm.NFD.PropertiesString(string(r)).Decomposition(); decomposed != nil {
			t.decompositions[string(decomposed)] = true
		}
	}
}

// findGlyph returns the nominal glyph of r, or 0 if there is none that can be drawn.
func (t *typeface) findGlyph(r rune) uint16 {
	defer func() { _ = recover() }() // A corrupt cmap range counts as missing characters.
	id, ok := t.face.Cmap.Lookup(r)
	if !ok || int(id) >= len(t.outlines) || t.outlines[id] == nil {
		return 0
	}
	return uint16(id)
}

// coversCluster reports whether t can draw a grapheme cluster, as written or precomposed.
func (t *typeface) coversCluster(cluster string) bool {
	for _, r := range cluster {
		if t.findGlyph(r) == 0 && !isInvisible(r) {
			return t.decompositions[cluster]
		}
	}
	return true
}
