package save

import (
	"math"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/rows"
	"github.com/akgl-go/akgl/internal/layout"
)

// A stored is a checked piece of a row: an object, a field, or one item of a
// field. Its methods do not check its kind.
type stored struct {
	field  *pool.Field  // nil for an object
	record *pool.Record // of an object, or of a field of structs
	data   []byte
	many   bool // it is a whole array or list
}

func (s *section) object(k int) stored {
	return stored{record: &s.Record, data: s.rows[k*int(s.Size):][:s.Size]}
}

// kind returns 0 for a whole array or list.
func (v stored) kind() pool.Kind {
	switch {
	case v.many:
		return 0
	case v.record != nil:
		return pool.KindStruct
	case v.field != nil:
		return v.field.Kind
	}
	return 0
}

func (v stored) member(f *pool.Field) stored {
	return stored{f, f.Record, v.data[f.Offset:][:layout.Width(f)], f.Count+f.UpTo > 0}
}

func (v stored) len() int {
	if v.field.UpTo > 0 {
		return int(rows.Uint(v.data[len(v.data)-4:]))
	}
	return v.field.Count
}

func (v stored) item(i int) stored {
	return stored{v.field, v.record, v.data[i*int(v.field.Size):][:v.field.Size], false}
}

// floatBytes returns the size of each float in a value that is made of them.
func (v stored) floatBytes() int {
	if kind := v.field.Kind; kind == pool.KindFloat64 || kind == pool.KindVec3 {
		return 8
	}
	return 4
}

func (v stored) float(i int) float64 {
	if v.floatBytes() == 8 {
		return math.Float64frombits(rows.Uint(v.data[8*i:][:8]))
	}
	return float64(math.Float32frombits(uint32(rows.Uint(v.data[4*i:][:4]))))
}

// text returns text, or the name of an enum's value.
func (v stored) text() string {
	switch {
	case v.field.Kind == pool.KindText:
		return string(pool.Text(v.data))
	case len(v.field.Enum.Values) == 0:
		return ""
	}
	return v.field.Enum.Values[rows.Uint(v.data)].Name
}

// flags returns the names of the flags that are set.
func (v stored) flags() []string {
	var names []string
	for i, value := range v.field.Enum.Values {
		if rows.Uint(v.data)>>i&1 != 0 {
			names = append(names, value.Name)
		}
	}
	return names
}

func (v stored) handle() pool.Handle { return view[pool.Handle](v.data)[0] }
