package text

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/akgl-go/akgl/narrowphase/geom"
)

const (
	// stepsPerUnit is the resolution of an outline, in steps per font unit.
	stepsPerUnit = 2
	// maxExtentEms is the maximum distance of an outline from its glyph's origin.
	maxExtentEms = 16
	// Composite glyphs nest, so a small corrupt file can describe more points than
	// memory holds. Real fonts use a small fraction of these limits.
	maxPointsPerGlyph    = 1 << 16
	maxPointsPerFileByte = 64
	// glyphsPerWorker is the minimum glyph count for which loading starts a goroutine.
	glyphsPerWorker = 4096
)

// An outline is a glyph's path. The library allocates whenever it decodes one, so
// all are decoded while loading and kept in this compact form: for each segment,
// an [ot.SegmentOp] and then the varint deltas of its points, with Y down.
type outline []byte

// A segment is a part of an outline, in steps. Its end point is the last of pointCount.
type segment struct {
	op         ot.SegmentOp
	pointCount int
	points     [3]geom.Vec2
}

func countSegmentPoints(op ot.SegmentOp) int {
	switch op {
	case ot.SegmentOpQuadTo:
		return 2
	case ot.SegmentOpCubeTo:
		return 3
	}
	return 1
}

func (o outline) decodeSegments() iter.Seq[segment] {
	return func(yield func(segment) bool) {
		var position geom.Vec2
		for rest := o; len(rest) > 0; {
			s := segment{op: ot.SegmentOp(rest[0]), pointCount: countSegmentPoints(ot.SegmentOp(rest[0]))}
			rest = rest[1:]
			for i := range s.pointCount {
				dx, xSize := binary.Varint(rest)
				dy, ySize := binary.Varint(rest[xSize:])
				rest = rest[xSize+ySize:]
				position = position.Add(geom.V(float32(dx), float32(dy)))
				s.points[i] = position
			}
			if !yield(s) {
				return
			}
		}
	}
}

// computeBounds returns the bounding box of the control points, in steps.
func (o outline) computeBounds() geom.Rect {
	if len(o) == 0 {
		return geom.Rect{}
	}
	lo, hi := geom.V(math.MaxFloat32, math.MaxFloat32), geom.V(-math.MaxFloat32, -math.MaxFloat32)
	for s := range o.decodeSegments() {
		for _, p := range s.points[:s.pointCount] {
			lo, hi = geom.V(min(lo.X, p.X), min(lo.Y, p.Y)), geom.V(max(hi.X, p.X), max(hi.Y, p.Y))
		}
	}
	return geom.Span(lo, hi)
}

// appendOutline encodes segments. It returns false if a coordinate exceeds maxExtent font units.
func appendOutline(encoded outline, segments []font.Segment, maxExtent float32) (outline, bool) {
	var previousX, previousY int64
	for i := range segments {
		s := &segments[i]
		encoded = append(encoded, byte(s.Op))
		for _, p := range s.Args[:countSegmentPoints(s.Op)] {
			if !(p.X >= -maxExtent && p.X <= maxExtent && p.Y >= -maxExtent && p.Y <= maxExtent) {
				return encoded, false
			}
			x, y := int64(math.RoundToEven(float64(p.X*stepsPerUnit))), int64(math.RoundToEven(float64(-p.Y*stepsPerUnit)))
			encoded = binary.AppendVarint(binary.AppendVarint(encoded, x-previousX), y-previousY)
			previousX, previousY = x, y
		}
	}
	return encoded, true
}

// extractOutlines returns the outline of each glyph at the variation coordinates coords.
func extractOutlines(file *fontFile, coords []font.VarCoord) ([]outline, error) {
	outlines := make([]outline, file.glyphCount)
	workerCount := min(runtime.GOMAXPROCS(0), 1+file.glyphCount/glyphsPerWorker)
	var workers sync.WaitGroup
	for worker := range workerCount {
		workers.Go(func() {
			face, scratch := font.NewFace(file.font), make(outline, 0, 4096)
			face.SetCoords(coords)
			for id := worker; id < len(outlines); id += workerCount {
				if !file.isCyclic[id] {
					outlines[id] = extractOutline(file, face, font.GID(id), scratch)
				}
			}
		})
	}
	workers.Wait()
	if !slices.ContainsFunc(outlines, func(o outline) bool { return len(o) > 0 }) {
		return nil, errors.New("none of its glyphs has an outline, as in a bitmap or color emoji font")
	}
	return outlines, nil
}

// extractOutline returns nil for a corrupt glyph, and an empty outline for a blank one.
func extractOutline(file *fontFile, face *font.Face, id font.GID, scratch outline) outline {
	defer func() { _ = recover() }()
	segments, ok := decodeGlyph(file, face, id)
	if !ok {
		return nil
	}
	encoded, ok := appendOutline(scratch, segments, maxExtentEms*float32(face.Upem()))
	if !ok {
		return nil
	}
	return slices.Clone(encoded)
}

func decodeGlyph(file *fontFile, face *font.Face, id font.GID) (segments []font.Segment, ok bool) {
	if file.cff2 != nil {
		segments, _, err := file.cff2.LoadGlyph(tables.GlyphID(id), face.Coords())
		return segments, err == nil
	}
	data, ok := face.GlyphDataOutline(id)
	return data.Segments, ok
}

// checkComposites fills file.isCyclic, and rejects glyphs that expand to too many points.
func checkComposites(glyphs tables.Glyf, file *fontFile) error {
	const inProgress = -1
	pointCounts := make([]int, len(glyphs)) // 0 until visited; a component counts as a point too
	var countPoints func(id int) int
	countPoints = func(id int) int {
		if pointCounts[id] == inProgress {
			file.isCyclic[id] = true
		}
		if pointCounts[id] != 0 {
			return max(pointCounts[id], 1)
		}
		pointCounts[id] = inProgress
		count := 1
		switch data := glyphs[id].Data.(type) {
		case tables.SimpleGlyph:
			count += len(data.Points)
		case tables.CompositeGlyph:
			for _, component := range data.Glyphs {
				if child := int(component.GlyphIndex); child < len(glyphs) {
					count = min(count+countPoints(child), maxPointsPerGlyph+1)
					file.isCyclic[id] = file.isCyclic[id] || file.isCyclic[child]
				}
			}
		}
		pointCounts[id] = count
		return count
	}
	total, maxTotal := 0, maxPointsPerGlyph+maxPointsPerFileByte*file.byteSize
	for id := range glyphs {
		count := countPoints(id)
		if total += count; count > maxPointsPerGlyph || total > maxTotal {
			return fmt.Errorf("it is corrupt: at glyph %d its outlines expand to over %d points in a glyph or %d in the font", id, maxPointsPerGlyph, maxTotal)
		}
	}
	return nil
}
