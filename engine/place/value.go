package place

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/tiled"
)

// describeCompound describes the members of a vector, rectangle or color, or returns
// nil for any other kind.
func describeCompound(kind pool.Kind) *pool.Record {
	r := &pool.Record{Name: kind.String()}
	members := func(kind pool.Kind, size uintptr, names ...[]string) *pool.Record {
		for i, name := range names {
			r.Fields = append(r.Fields, pool.Field{Name: name[0], Was: name[1:], Kind: kind, Offset: uintptr(i) * size, Size: size})
		}
		return r
	}
	x, y := []string{"x"}, []string{"y"}
	switch kind {
	case pool.KindVec2:
		return members(pool.KindFloat32, 4, x, y)
	case pool.KindVec3:
		return members(pool.KindFloat64, 8, x, y, []string{"z"})
	case pool.KindRect:
		return members(pool.KindFloat32, 4, x, y, []string{"w", "width"}, []string{"h", "height"})
	case pool.KindColor:
		return members(pool.KindUint8, 1, []string{"r"}, []string{"g"}, []string{"b"}, []string{"a"})
	}
	return nil
}

func splitNumbers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune(",;()[]", r) })
}

// fillValue fills one value of a field, or the member of it at path.
func (f filler) fillValue(field *pool.Field, memory []byte, path []string, p *tiled.Property) error {
	text := strings.TrimSpace(p.Value)
	switch parts := describeCompound(field.Kind); {
	case p.IsDefault && p.Type == "string" && text == "" && field.Kind != pool.KindText && field.Kind != pool.KindFlags && field.Kind != pool.KindRef:
		return nil // The class gives this member no value.
	case field.Kind == pool.KindStruct:
		return f.fillRecord(field.Record, memory, path, p)
	case parts != nil && (len(path) > 0 || p.Type == "class"):
		return f.fillRecord(parts, memory, path, p)
	case parts != nil:
		return f.fillCompound(field.Kind, parts, memory, p)
	case len(path) > 0:
		return fmt.Errorf("%s is a %s, which has no member %q", field.Name, field.Kind, path[0])
	case p.Type == "class" || p.Type == "list":
		return fmt.Errorf("a %s does not fit %s, which is one %s", p.Type, field.Name, field.Kind)
	case field.Kind == pool.KindRef:
		return f.fillReference(field, memory, p)
	case field.Kind == pool.KindText:
		if !pool.SetText(memory, p.Value) {
			return fmt.Errorf("its %d bytes do not fit %s, a string(%d); shorten it or enlarge the field", len(p.Value), field.Name, len(memory))
		}
		return nil
	}
	// Tiled's enum may list its values in another order than the schema's.
	if field.Enum != nil && p.EnumNames != "" && fillEnum(field, memory, p.EnumNames) == nil {
		return nil
	}
	if err := fillScalar(field, memory, text); err != nil {
		return fmt.Errorf("%.40q does not fit %s: %w", text, field.Name, err)
	}
	return nil
}

// fillCompound fills a color from its hex digits, a vector or a rectangle
// from its numbers, or either of those from the object referred to.
func (f filler) fillCompound(kind pool.Kind, parts *pool.Record, memory []byte, p *tiled.Property) error {
	text, o := strings.TrimSpace(p.Value), f.findReferencedObject(p)
	switch {
	case text == "" && p.Type != "list" || text == "0" && p.Type != "string": // unset in Tiled
		return nil
	case kind == pool.KindColor:
		c, ok := tiled.ParseColor(text)
		if storeValue(memory, c); !ok {
			return fmt.Errorf("%.40q is not a color; expected #RRGGBB or #AARRGGBB", text)
		}
		return nil
	case o != nil && kind == pool.KindVec2:
		storeValue(memory, o.Center())
		return nil
	case o != nil && kind == pool.KindRect:
		storeValue(memory, o.Bounds())
		return nil
	case o == nil && p.Type == "object":
		return fmt.Errorf("it refers to object %s, which the map does not have", text)
	}
	numbers := splitNumbers(text)
	for _, member := range p.Members {
		numbers = append(numbers, member.Value)
	}
	if len(numbers) != len(parts.Fields) {
		return fmt.Errorf("%.40q is not a %s; expected %d comma-separated numbers", text, kind, len(parts.Fields))
	}
	for i, part := range parts.Fields {
		if err := f.fillValue(&part, memory[part.Offset:][:part.Size], nil, &tiled.Property{Value: numbers[i]}); err != nil {
			return err
		}
	}
	return nil
}

// fillScalar fills a bool, a number, an enum or flags. Its error gives the
// expected values.
func fillScalar(field *pool.Field, memory []byte, text string) error {
	switch field.Kind {
	case pool.KindBool:
		v, err := strconv.ParseBool(strings.ToLower(text))
		if storeValue(memory, v); err != nil {
			return errors.New("expected true or false")
		}
	case pool.KindFloat32, pool.KindFloat64:
		v, err := strconv.ParseFloat(text, 8*len(memory))
		if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Errorf("expected a number in the range of a %s", field.Kind)
		} else if field.Kind == pool.KindFloat32 {
			storeValue(memory, float32(v))
		} else {
			storeValue(memory, v)
		}
	case pool.KindEnum, pool.KindFlags:
		return fillEnum(field, memory, text)
	case pool.KindInt8, pool.KindInt16, pool.KindInt32, pool.KindInt64:
		maxValue := uint64(math.MaxUint64) >> (65 - 8*len(memory))
		return storeInteger(memory, text, -int64(maxValue)-1, maxValue)
	default:
		return storeInteger(memory, text, 0, math.MaxUint64>>(64-8*len(memory)))
	}
	return nil
}

// storeInteger stores an integer, which a float property may write as 3.0 or
// 1e+06.
func storeInteger(memory []byte, text string, minValue int64, maxValue uint64) error {
	if approximate, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(approximate) < 1e20 && len(text) < 64 {
		// A float64 would round integers above 2^53.
		if exact, _, err := big.ParseFloat(text, 10, 256, big.ToZero); err == nil && exact.IsInt() {
			if v, fit := exact.Uint64(); fit == big.Exact && v <= maxValue {
				storeBits(memory, v)
				return nil
			} else if v, fit := exact.Int64(); fit == big.Exact && v < 0 && v >= minValue {
				storeBits(memory, uint64(v))
				return nil
			}
		}
	}
	return fmt.Errorf("expected an integer from %d to %d", minValue, maxValue)
}

func storeBits(memory []byte, v uint64) {
	switch len(memory) {
	case 1:
		storeValue(memory, uint8(v))
	case 2:
		storeValue(memory, uint16(v))
	case 4:
		storeValue(memory, uint32(v))
	default:
		storeValue(memory, v)
	}
}

// fillEnum fills an enum or flags from names, or from the number that Tiled
// writes for an enum that is saved as one.
func fillEnum(field *pool.Field, memory []byte, text string) error {
	values := field.Enum.Values
	words, maxValue, expected := []string{text}, uint64(len(values)-1), "one"
	if field.Kind == pool.KindFlags {
		words = strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '|' })
		maxValue, expected = 1<<len(values)-1, "a comma-separated list"
	}
	var bits uint64
	for _, word := range words {
		i := findByName(values, strings.TrimSpace(word), func(v *pool.EnumValue) (string, []string) { return v.Name, v.Was })
		switch {
		case i >= 0 && field.Kind == pool.KindFlags:
			bits |= 1 << i
		case i >= 0:
			bits = uint64(i)
		case storeInteger(memory, text, 0, maxValue) == nil:
			return nil
		default:
			names := make([]string, len(values))
			for i, v := range values {
				names[i] = v.Name
			}
			return fmt.Errorf("expected %s of %s", expected, strings.Join(names, ", "))
		}
	}
	storeBits(memory, bits)
	return nil
}
