package property

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/internal/suggest"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

type value struct {
	get func() string
	set func(string) error
}

func (v value) String() string        { return v.get() }
func (v value) Set(text string) error { return v.set(text) }

// Text is any text.
func Text[T ~string](p *T) flag.Value {
	return value{func() string { return string(*p) }, func(text string) error {
		*p = T(text)
		return nil
	}}
}

// Int is a whole number from minimum to maximum.
func Int[T int | int64](p *T, minimum, maximum T) flag.Value {
	return value{func() string { return fmt.Sprint(*p) }, func(text string) error {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil || n < int64(minimum) || n > int64(maximum) {
			return fmt.Errorf("expected a whole number from %d to %d", minimum, maximum)
		}
		*p = T(n)
		return nil
	}}
}

// Bool is a boolean. *p is set to on for true, and to !on for false.
func Bool(p *bool, on bool) flag.Value {
	return value{func() string { return strconv.FormatBool(*p == on) }, func(text string) error {
		i := slices.Index([]string{"true", "false", "on", "off", "yes", "no", "1", "0"}, strings.ToLower(text))
		if i < 0 {
			return errors.New("expected true or false")
		}
		*p = (i%2 == 0) == on
		return nil
	}}
}

// Choice is one of names, stored as its index.
func Choice[T ~uint8](p *T, names ...string) flag.Value {
	get := func() string {
		if int(*p) < len(names) {
			return names[*p]
		}
		return fmt.Sprint(*p)
	}
	return value{get, func(text string) error {
		i := slices.Index(names, strings.ReplaceAll(strings.ToLower(text), "-", "_"))
		if i < 0 {
			return errors.New("expected " + suggest.List(names))
		}
		*p = T(i)
		return nil
	}}
}

// parseFloat reports whether text is a number from minimum to maximum.
func parseFloat(text string, minimum, maximum float32) (float32, bool) {
	f, err := strconv.ParseFloat(strings.TrimSpace(text), 32)
	return float32(f), err == nil && float32(f) >= minimum && float32(f) <= maximum
}

// Float is a number from minimum to maximum. unit follows the range in an error.
func Float(p *float32, minimum, maximum float32, unit string) flag.Value {
	return value{func() string { return fmt.Sprint(*p) }, func(text string) error {
		f, ok := parseFloat(text, minimum, maximum)
		if !ok {
			return fmt.Errorf("expected %g to %g %s", minimum, maximum, unit)
		}
		*p = f
		return nil
	}}
}

// Vec2 is two numbers from -bound to bound, separated by a comma.
func Vec2(p *geom.Vec2, bound float32) flag.Value {
	return value{func() string { return fmt.Sprintf("%g, %g", p.X, p.Y) }, func(text string) error {
		first, second, _ := strings.Cut(text, ",")
		x, okX := parseFloat(first, -bound, bound)
		y, okY := parseFloat(second, -bound, bound)
		if !okX || !okY {
			return fmt.Errorf("expected two numbers from %g to %g, as in 0, 900", -bound, bound)
		}
		*p = geom.V(x, y)
		return nil
	}}
}
