package asset

import (
	"fmt"
	"image"
	"iter"
	"strconv"

	"github.com/akgl-go/akgl/engine/aseprite"
	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/generated"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

// MaxSheetFrames is the maximum frame count of a sheet or a sprite.
const MaxSheetFrames = 1 << 16

// A Grid describes the layout of a sheet's frames in its image. They are numbered from 0,
// row by row. The zero Grid makes the whole image one frame.
type Grid struct {
	Width, Height int // of a frame; 0 means the image's
	Margin        int // from the image's top left to the first frame
	Spacing       int // between frames
}

// A Frame is one image of a sheet.
type Frame struct {
	Image draw.Image
	// TopLeft is the image's offset from the center of the untrimmed frame.
	TopLeft geom.Vec2
}

func toVec2(p image.Point) geom.Vec2 { return geom.V(float32(p.X), float32(p.Y)) }

// Sheet splits an image into the frames of a named sprite sheet.
func (l *Loader) Sheet(name string, file Path, grid Grid) generated.SpriteSheetHandle {
	img := l.loadImage(file)
	return l.loadSheet(name, fmt.Sprint(file, grid), img, func(e *entry) ([]Frame, geom.Vec2, error) {
		e.grid = grid
		return grid.makeFrames(string(file), img.value)
	})
}

// makeFrames returns the frames of img, which was read from file, and their size.
func (grid Grid) makeFrames(file string, img draw.Image) ([]Frame, geom.Vec2, error) {
	frames, err := grid.splitImage(img)
	if err != nil {
		return nil, geom.Vec2{}, &assetfs.Error{File: file, Err: err}
	}
	return frames, frames[0].Image.Size(), nil
}

func (grid Grid) splitImage(img draw.Image) ([]Frame, error) {
	size := image.Pt(grid.Width, grid.Height)
	if size.X == 0 {
		size.X = img.Width() - grid.Margin
	}
	if size.Y == 0 {
		size.Y = img.Height() - grid.Margin
	}
	if min(size.X, size.Y) < 1 || min(grid.Margin, grid.Spacing) < 0 ||
		grid.Margin > min(img.Width()-size.X, img.Height()-size.Y) || grid.Spacing > assetfs.MaxImageSide {
		return nil, fmt.Errorf("no frame of the grid %+v fits the %dx%d image", grid, img.Width(), img.Height())
	}
	pitch := size.Add(image.Pt(grid.Spacing, grid.Spacing))
	columns := (img.Width() - grid.Margin + grid.Spacing) / pitch.X
	rows := (img.Height() - grid.Margin + grid.Spacing) / pitch.Y
	if columns*rows > MaxSheetFrames {
		return nil, fmt.Errorf("%w: the grid makes %d frames, and a sheet holds at most %d", assetfs.ErrTooLarge, columns*rows, MaxSheetFrames)
	}
	frames := make([]Frame, columns*rows)
	for i := range frames {
		topLeft := image.Pt(grid.Margin+i%columns*pitch.X, grid.Margin+i/columns*pitch.Y)
		frames[i] = Frame{img.Sub(image.Rectangle{topLeft, topLeft.Add(size)}), toVec2(size).Scale(-0.5)}
	}
	return frames, nil
}

func (l *Loader) loadSheet(name, source string, img cached[draw.Image], makeFrames func(*entry) ([]Frame, geom.Vec2, error)) generated.SpriteSheetHandle {
	if img.entry == nil {
		return generated.SpriteSheetHandle{}
	}
	m := l.manager
	return m.sheets.load(l, key{"sprite sheet", name}, source, func(e *entry) (h generated.SpriteSheetHandle, err error) {
		frames, size, err := makeFrames(e)
		if err != nil {
			return h, err
		}
		if err := e.claimObject(m.pools.SpriteSheet.Core()); err != nil {
			return h, err
		}
		h = generated.SpriteSheetHandle(e.handle)
		m.setSheet(h, frames, size)
		e.dependencies = []*entry{img.entry}
		e.free = func() { m.sheetFrames[h.Slot] = nil }
		return h, nil
	}).value
}

func (m *Manager) setSheet(h generated.SpriteSheetHandle, frames []Frame, size geom.Vec2) {
	sheet := m.pools.SpriteSheet.Get(h)
	sheet.Frames, sheet.Size, m.sheetFrames[h.Slot] = uint32(len(frames)), size, frames
}

// Aseprite loads a JSON export from Aseprite as a named sheet. Each tag becomes
// the sprite "name/tag", with "#2" and so on after a tag that is repeated. An
// export with no tags becomes the one sprite "name". The pivot of a slice
// called "origin", if there is one, is the sprites' origin.
func (l *Loader) Aseprite(name string, file Path) generated.SpriteSheetHandle {
	export, err := aseprite.Load(l.manager.files, string(file))
	if err != nil {
		l.addError(err)
		return generated.SpriteSheetHandle{}
	}
	img := l.loadImage(Path(export.Image))
	tagSprites := listTagSprites(name, export)
	h := l.loadSheet(name, string(file), img, func(e *entry) ([]Frame, geom.Vec2, error) {
		e.export = file
		for sprite := range tagSprites {
			e.tagSprites = append(e.tagSprites, sprite)
		}
		frames, size := makeAsepriteFrames(export, img.value)
		return frames, size, nil
	})
	for sprite, spec := range tagSprites {
		l.Sprite(sprite, spec)
	}
	return h
}

// makeAsepriteFrames returns the frames of an export in img, and the size of the first.
func makeAsepriteFrames(export *aseprite.Sheet, img draw.Image) ([]Frame, geom.Vec2) {
	frames := make([]Frame, len(export.Frames))
	for i, f := range export.Frames {
		frames[i] = Frame{img.Sub(f.Rect), toVec2(f.Offset).AddScaled(toVec2(f.Size), -0.5)}
	}
	return frames, toVec2(export.Frames[0].Size)
}

// listTagSprites yields the name and the spec of each sprite of an export.
func listTagSprites(sheet string, export *aseprite.Sheet) iter.Seq2[string, SpriteSpec] {
	return func(yield func(string, SpriteSpec) bool) {
		if len(export.Tags) == 0 {
			yield(sheet, makeTagSprite(sheet, export, aseprite.Tag{To: len(export.Frames) - 1}))
		}
		tagCounts := map[string]int{}
		for _, tag := range export.Tags {
			sprite := sheet + "/" + tag.Name
			if tagCounts[tag.Name]++; tagCounts[tag.Name] > 1 {
				sprite += "#" + strconv.Itoa(tagCounts[tag.Name])
			}
			if !yield(sprite, makeTagSprite(sheet, export, tag)) {
				return
			}
		}
	}
}

func makeTagSprite(sheet string, export *aseprite.Sheet, tag aseprite.Tag) SpriteSpec {
	spec := SpriteSpec{
		Sheet:    sheet,
		Passes:   tag.Repeat,
		Reverse:  tag.Direction == aseprite.Reverse || tag.Direction == aseprite.PingPongReverse,
		PingPong: tag.Direction == aseprite.PingPong || tag.Direction == aseprite.PingPongReverse,
	}
	for i := tag.From; i <= tag.To; i++ {
		spec.Frames = append(spec.Frames, i)
		spec.Seconds = append(spec.Seconds, float32(export.Frames[i].Millis)/1000)
	}
	for _, slice := range export.Slices {
		if key, ok := slice.At(tag.From); ok && key.HasPivot && slice.Name == "origin" {
			spec.Origin = toVec2(key.Bounds.Min.Add(key.Pivot)).AddScaled(toVec2(export.Frames[tag.From].Size), -0.5)
		}
	}
	return spec
}
