package draw

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
)

// A Store owns the images, targets, grids and shaders of one [Renderer]. Each
// is freed by its own Free method, and all of them by [Renderer.Close].
type Store struct {
	renderer Renderer
	pages    []*page
	textures idAllocator[TextureID]
	shaders  idAllocator[ShaderID]
	usage    Usage
}

// Usage counts what a [Store] holds.
type Usage struct {
	Images   int // targets included
	Shaders  int
	Textures int // atlas pages, large images, targets, grids and tilesets
	Bytes    int // in those textures
}

// NewStore returns an empty Store that keeps its textures in r.
func NewStore(r Renderer) *Store { return &Store{renderer: r} }

// Usage returns what the Store holds now.
func (s *Store) Usage() Usage { return s.usage }

// MaxSize returns the longest side that an image, a target or a grid may have.
func (s *Store) MaxSize() int { return min(s.renderer.MaxTextureSize(), 1<<15) }

// idAllocator allocates small integers from 1, and reuses them.
type idAllocator[T ~uint16] struct {
	last T
	free []T
}

func (p *idAllocator[T]) allocate() (T, error) {
	if n := len(p.free) - 1; n >= 0 {
		id := p.free[n]
		p.free = p.free[:n]
		return id, nil
	}
	if p.last == math.MaxUint16 {
		return 0, errors.New("65535 textures or shaders exist already; free those no longer needed")
	}
	p.last++
	p.free = slices.Grow(p.free, int(p.last)) // so that release never allocates
	return p.last, nil
}

func (p *idAllocator[T]) release(id T) { p.free = append(p.free, id) }

func (s *Store) checkSize(size image.Point) error {
	if limit := s.MaxSize(); size.X < 1 || size.Y < 1 || size.X > limit || size.Y > limit {
		return fmt.Errorf("the size is %d by %d; expected each side to be from 1 to %d on this renderer", size.X, size.Y, limit)
	}
	return nil
}

func (s *Store) newTexture(size image.Point, format Format) (TextureID, error) {
	if err := s.checkSize(size); err != nil {
		return 0, err
	}
	id, err := s.textures.allocate()
	if err != nil {
		return 0, err
	}
	if err := s.renderer.CreateTexture(id, size, format); err != nil {
		s.textures.release(id)
		return 0, err
	}
	s.usage.Textures++
	s.usage.Bytes += size.X * size.Y * format.Bytes()
	return id, nil
}

func (s *Store) deleteTexture(id TextureID, size image.Point, format Format) {
	s.renderer.DeleteTexture(id)
	s.textures.release(id)
	s.usage.Textures--
	s.usage.Bytes -= size.X * size.Y * format.Bytes()
}

// A region is the part of a texture that an image and its sub-images share.
type region struct {
	texture TextureID // zero once freed
	format  Format
	area    image.Rectangle
	page    *page // nil if the texture is the region's own
	store   *Store
}

// allocateImage reserves storage for an image, in the atlas if it is small.
func (s *Store) allocateImage(size image.Point) (Image, error) {
	if size.X > maxAtlasImageSide || size.Y > maxAtlasImageSide {
		return s.NewTarget(size.X, size.Y)
	}
	for i := 0; ; i++ {
		if i == len(s.pages) {
			id, err := s.newTexture(image.Pt(pageSize, pageSize), FormatColor)
			if err != nil {
				return Image{}, err
			}
			s.pages = append(s.pages, &page{texture: id, free: freeList{{0, pageSize}}})
		}
		p := s.pages[i]
		if position, ok := p.allocate(size); ok {
			return s.registerRegion(&region{texture: p.texture, area: image.Rectangle{position, position.Add(size)}, page: p}), nil
		}
	}
}

func (s *Store) registerRegion(r *region) Image {
	r.store = s
	s.usage.Images++
	return r.image(r.area)
}

func (s *Store) release(r *region) {
	if r.page == nil {
		s.deleteTexture(r.texture, r.area.Size(), r.format)
	} else if r.page.release(r.area) {
		s.deleteTexture(r.texture, image.Pt(pageSize, pageSize), FormatColor)
		s.pages = slices.DeleteFunc(s.pages, func(p *page) bool { return p == r.page })
	}
	r.texture, r.page = 0, nil
	s.usage.Images--
}
