package bulk

import (
	"errors"
	"math"

	"github.com/akgl-go/akgl/engine/draw"
	"github.com/akgl-go/akgl/engine/system"
)

// A y is sorted as an integer of two radix digits.
const (
	digitBits  = 10
	digitCount = 1 << digitBits
	maxKey     = digitCount*digitCount - 1
)

var errUnbalanced = errors.New("bulk.Sorter: Begin and End are not paired; expected one End after each Begin")

// A Sorter draws the objects of any number of batches, and other draws, in order
// of y, in linear time. Draws with equal y keep their order.
type Sorter struct {
	firstQuad int      // the list's quad count at Begin
	keys      []uint32 // of the quads since then
	// A key is y*keysPerUnit - firstKey.
	keysPerUnit, firstKey float64
	pendingKey            uint32 // of the draws that are not a Batch's

	byLowDigit []uint64 // a key's high digit, above the index of its quad
}

// NewSorter returns a Sorter. It takes 12 bytes for each of engine.quads.
func NewSorter(g system.Host) *Sorter {
	quadCount := g.GetServices().Limits.Quads
	return &Sorter{keys: make([]uint32, 0, quadCount), byLowDigit: make([]uint64, quadCount)}
}

// Begin starts collecting the draws to sort. Until [Sorter.End] the view, the
// clip and the shader must not change.
func (s *Sorter) Begin(d *draw.List) {
	if d.GetSorter() != nil {
		d.RecordUsageError(errUnbalanced)
	}
	d.SetSorter(s)
	// The keys span at least three times the visible height. Their spacing is a power of two,
	// so two objects that stand still keep their order while the camera moves.
	visible := d.Visible()
	_, exponent := math.Frexp(3 * float64(visible.H))
	s.keysPerUnit = math.Ldexp(maxKey+1, -exponent)
	s.firstKey = math.Floor(float64(visible.Center().Y)*s.keysPerUnit) - maxKey/2
	s.firstQuad, s.keys, s.pendingKey = d.CountQuads(), s.keys[:0], 0
}

// SetY gives a y to the draws that follow, apart from those of a [Batch]. Before
// the first call they are behind all others.
func (s *Sorter) SetY(d *draw.List, y float32) {
	s.assignKeys(d)
	s.pendingKey = s.computeKey(y)
}

// End sorts the draws since [Sorter.Begin].
func (s *Sorter) End(d *draw.List) {
	if d.GetSorter() != s {
		d.RecordUsageError(errUnbalanced)
		return
	}
	s.assignKeys(d)
	d.SetSorter(nil)
	var low, high [digitCount]uint32
	for _, key := range s.keys {
		low[key%digitCount]++
		high[key>>digitBits%digitCount]++
	}
	var lowStart, highStart uint32
	for i := range digitCount {
		low[i], lowStart = lowStart, lowStart+low[i]
		high[i], highStart = highStart, highStart+high[i]
	}
	for i, key := range s.keys {
		next := &low[key%digitCount]
		s.byLowDigit[*next] = uint64(key>>digitBits)<<32 | uint64(i)
		*next++
	}
	order := s.keys
	for _, entry := range s.byLowDigit[:len(order)] {
		next := &high[entry>>32%digitCount]
		order[*next] = uint32(entry)
		*next++
	}
	d.ReorderQuads(order)
}

func (s *Sorter) computeKey(y float32) uint32 {
	key := float64(y)*s.keysPerUnit - s.firstKey
	if !(key > 0) {
		return 0
	}
	if key > maxKey {
		return maxKey
	}
	return uint32(key)
}

// assignKeys gives pendingKey to the quads that have no key yet.
func (s *Sorter) assignKeys(d *draw.List) {
	count := max(d.CountQuads()-s.firstQuad, 0)
	s.keys = s.keys[:min(len(s.keys), count)] // draw.List.Clear discards quads.
	for len(s.keys) < count {
		s.keys = append(s.keys, s.pendingKey)
	}
}

func (s *Sorter) appendKey(y float32) { s.keys = append(s.keys, s.computeKey(y)) }

func (s *Sorter) appendKeys(ys []float32) {
	keys := s.keys
	for _, y := range ys {
		keys = append(keys, s.computeKey(y))
	}
	s.keys = keys
}
