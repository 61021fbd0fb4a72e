package draw

import (
	"image"
	"slices"
)

const (
	pageSize          = 2048 // the side of an atlas page, which takes 16 MiB
	maxAtlasImageSide = 1024 // a longer image gets a texture of its own
	shelfAlignment    = 8    // shelf heights are multiples of this
)

// A span is an interval of rows or columns in a page.
type span struct{ start, length int }

// freeList holds the free spans of one axis, sorted, with no two adjacent.
type freeList []span

// allocate removes length from the first span that has it, and returns its start.
func (s *freeList) allocate(length int) (start int, ok bool) {
	for i, free := range *s {
		if free.length == length {
			*s = slices.Delete(*s, i, i+1)
		} else if free.length > length {
			(*s)[i] = span{free.start + length, free.length - length}
		} else {
			continue
		}
		return free.start, true
	}
	return 0, false
}

// release frees a span, and reports whether the whole axis is then free.
func (s *freeList) release(freed span) (empty bool) {
	all := *s
	from, _ := slices.BinarySearchFunc(all, freed.start, func(s span, start int) int { return s.start - start })
	to := from
	if to < len(all) && all[to].start == freed.start+freed.length {
		freed.length += all[to].length
		to++
	}
	if from > 0 && all[from-1].start+all[from-1].length == freed.start {
		from--
		freed = span{all[from].start, all[from].length + freed.length}
	}
	*s = slices.Replace(all, from, to, freed)
	return freed.length == pageSize
}

// A page is a texture that small images share. It is divided into shelves, and
// each shelf into images. Images need no padding, because the renderer never
// samples outside a quad's source.
type page struct {
	texture TextureID
	free    freeList // rows that no shelf holds
	shelves []shelf
}

type shelf struct {
	rows span
	free freeList
}

// allocate reserves an area for an image, and returns its top-left corner.
func (p *page) allocate(size image.Point) (position image.Point, ok bool) {
	height := (size.Y + shelfAlignment - 1) / shelfAlignment * shelfAlignment
	// A shelf up to 1.5 times as high wastes less than a new one would.
	for i := range p.shelves {
		if s := &p.shelves[i]; s.rows.length >= height && s.rows.length <= height+height/2 {
			if x, ok := s.free.allocate(size.X); ok {
				return image.Pt(x, s.rows.start), true
			}
		}
	}
	y, ok := p.free.allocate(height)
	if !ok {
		return position, false
	}
	s := shelf{rows: span{y, height}, free: freeList{{0, pageSize}}}
	s.free.allocate(size.X)
	p.shelves = append(p.shelves, s)
	return image.Pt(0, y), true
}

// release frees an area that allocate returned, and reports whether the page is empty.
func (p *page) release(area image.Rectangle) (empty bool) {
	i := slices.IndexFunc(p.shelves, func(s shelf) bool { return s.rows.start == area.Min.Y })
	if !p.shelves[i].free.release(span{area.Min.X, area.Dx()}) {
		return false
	}
	rows := p.shelves[i].rows
	p.shelves = slices.Delete(p.shelves, i, i+1)
	return p.free.release(rows)
}
