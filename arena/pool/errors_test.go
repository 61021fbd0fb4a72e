package pool

import (
	"errors"
	"io"
	"testing"

	"github.com/akgl-go/akgl/internal/alloctest"
)

func TestErrorsIsDoesNotAllocate(t *testing.T) {
	p, _ := newPool(0, Type{NameLength: 1})
	_, full := p.Take()
	_, long := p.TakeNamed("long")
	matches := 0
	alloctest.None(t, func() {
		for range 100_000 {
			for _, err := range [...]error{full, long, io.EOF} {
				if errors.Is(err, ErrFull) {
					matches++
				}
			}
		}
	})
	if matches != 100_000 {
		t.Errorf("%d errors matched ErrFull", matches)
	}
}
