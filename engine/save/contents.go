package save

import (
	"io"
	"iter"
	"sort"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/chunk"
	"github.com/akgl-go/akgl/engine/save/internal/rows"
	"github.com/akgl-go/akgl/internal/layout"
)

// contents is a save's body, divided up but not copied. Every length in it is
// backed by bytes of the file, so it takes memory in proportion to them.
type contents struct {
	data       []byte
	layoutText []byte
	sameLayout bool // its layout is the loading world's own
	types      []layout.Type
	index      map[string]int
	sections   []section // by type
	checks     rows.Scanner
}

// A run is a range of consecutive live slots.
type run struct{ first, count uint32 }

// A section is what a save holds of one pool. Its slices of numbers, apart from
// spawnOrder, have an entry for each object in slot order.
type section struct {
	layout.Type
	epoch           uint32
	runs            []run
	generations     []uint32
	freeGenerations []pool.Handle
	names           []byte // each a length and that many bytes
	components      []uint32
	spawnOrder      []uint32 // slots, oldest first
	rows            []byte

	before []int // how many objects precede each run; made by find
}

// readBody reads the stream that follows a header of that many bytes, into
// buffer's memory. If the layout is that of current, it is not parsed again.
func readBody(in io.Reader, headerBytes int, buffer []byte, current *tables) (*contents, error) {
	data, read, err := chunk.Read(buffer[:0], in)
	if err != nil {
		return nil, readError(err, headerBytes+read)
	}
	c, body := &contents{data: data}, cursor{data: data}
	if c.layoutText = body.text(); current != nil && string(c.layoutText) == current.text {
		c.types, c.index, c.sameLayout = current.stored, current.index, true
	} else if c.types, err = layout.Parse(string(c.layoutText)); err != nil {
		return nil, newError(ErrCorrupt, "its layout, %v", err)
	} else {
		c.index = layout.Index(c.types)
	}
	c.checks = rows.Scanner{Types: c.index, Select: rows.NeedsCheck, Lists: true}
	c.sections = make([]section, len(c.types))
	for _, assets := range []bool{false, true} {
		for i, t := range c.types {
			if t.Asset != assets {
				continue
			}
			if err := c.sections[i].read(&body, t); err != nil {
				return nil, err
			}
		}
	}
	if body.truncated || len(body.data) > 0 {
		return nil, newError(ErrCorrupt, "its length does not match its object counts")
	}
	return c, nil
}

func (s *section) read(c *cursor, t layout.Type) error {
	if s.Type = t; t.Asset {
		s.readAssets(c)
		return nil
	}
	s.epoch = c.uint32()
	n := int(c.uint32())
	if n < 0 || n > t.Capacity {
		return newError(ErrCorrupt, "it has %d %s objects in a pool of %d", uint32(n), t.Name, t.Capacity)
	}
	if err := s.readRuns(c, n); err != nil {
		return err
	}
	s.generations = c.uint32s(n)
	s.freeGenerations = view[pool.Handle](c.take(int(c.uint32()), 8))
	if t.NameLength > 0 {
		s.readNames(c, n)
	}
	if t.Component != "" {
		s.components = c.uint32s(n)
	}
	if t.Recycle {
		s.spawnOrder = c.uint32s(n)
	}
	if s.rows = c.take(n, int(t.Size)); c.truncated {
		return newError(ErrCorrupt, "it is too short for its %d %s objects", n, t.Name)
	}
	return nil
}

func (s *section) readRuns(c *cursor, objects int) error {
	runs := view[run](c.data)
	var count int
	var next uint64
	for left := uint64(objects); left > 0; count++ {
		if count == len(runs) {
			return newError(ErrCorrupt, "it is too short for its %d %s objects", objects, s.Name)
		}
		first, n := uint64(runs[count].first), uint64(runs[count].count)
		if first < next || n == 0 || n > left || first+n > uint64(s.Capacity) {
			return newError(ErrCorrupt, "%d %s objects cannot start at slot %d of %d", n, s.Name, first, s.Capacity)
		}
		next, left = first+n, left-n
	}
	s.runs = view[run](c.take(count, 8))
	return nil
}

func (s *section) readNames(c *cursor, n int) {
	start := c.data
	for i := 0; i < n && !c.truncated; i++ {
		c.name()
	}
	s.names = start[:len(start)-len(c.data)]
}

// readAssets makes a list of names look like a full pool, as references to
// them assume.
func (s *section) readAssets(c *cursor) {
	n := int(c.uint32())
	if s.readNames(c, n); c.truncated || n <= 0 {
		return
	}
	s.Capacity, s.runs, s.generations = n, []run{{0, uint32(n)}}, make([]uint32, n)
	for i := range s.generations {
		s.generations[i] = 1
	}
}

func (s *section) len() int { return len(s.generations) }

// handles visits each object's index in the section, and its stored handle.
func (s *section) handles() iter.Seq2[int, pool.Handle] {
	return func(yield func(int, pool.Handle) bool) {
		k := 0
		for _, r := range s.runs {
			for slot := r.first; slot < r.first+r.count; slot++ {
				if !yield(k, pool.Handle{Slot: slot, Generation: s.generations[k]}) {
					return
				}
				k++
			}
		}
	}
}

// find returns the index of the object in slot.
func (s *section) find(slot uint32) (k int, ok bool) {
	if s.before == nil {
		s.before = make([]int, len(s.runs))
		for i := 1; i < len(s.runs); i++ {
			s.before[i] = s.before[i-1] + int(s.runs[i-1].count)
		}
	}
	i := sort.Search(len(s.runs), func(i int) bool { return s.runs[i].first > slot }) - 1
	if i < 0 || slot-s.runs[i].first >= s.runs[i].count {
		return 0, false
	}
	return s.before[i] + int(slot-s.runs[i].first), true
}

// block returns n rows, from the k'th.
func (s *section) block(k, n int) rows.Column { return rows.Of(s.rows[k*int(s.Size):], s.Size, n) }

// check looks for values that no save holds, in n rows of s from the k'th.
func (c *contents) check(s *section, k, n int) error {
	scan := c.checks.Scan(&s.Record)
	if scan.Visit(s.block(k, n), c.checkValues) == nil {
		return nil
	}
	for k, h := range s.handles() {
		if valueErr := scan.Visit(s.block(k, 1), c.checkValues); valueErr != nil {
			return wrapValueError(ErrCorrupt, s.Name, h.Slot, valueErr)
		}
	}
	return nil
}

// checkAll is check for all the rows of s.
func (c *contents) checkAll(s *section) error {
	for k, perBlock := 0, rows.PerBlock(s.Size); k < s.len(); k += perBlock {
		if err := c.check(s, k, min(perBlock, s.len()-k)); err != nil {
			return err
		}
	}
	return nil
}

func (c *contents) checkValues(step *rows.Step, values rows.Column) *rows.ValueError {
	if step.Kind != pool.KindRef {
		return rows.Check(step.Field, values)
	}
	if slot, slots := rows.FindMaxSlot(values), c.sections[step.Target].Capacity; slot > 0 && uint64(slot) >= uint64(slots) {
		return rows.Errorf("it refers to slot %d of %d %s slots", slot, slots, step.Ref)
	}
	return nil
}
