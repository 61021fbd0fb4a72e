package game

import (
	"testing"

	"github.com/akgl-go/akgl/internal/savetest"
)

// akgl 0.1.0 wrote this save. Never regenerate it.
func TestFormat1SaveLoadsWholeAndPlaysOn(t *testing.T) {
	s := startGame(t)
	savetest.AssertLoadsWhole(t, s.w, "testdata/format1/wave1.save")
	if actual := s.w.Bullet.Len(); actual != 306 {
		t.Errorf("loaded %d bullets, expected 306", actual)
	}
	s.Frames(10, nil)
	s.assertMode(ModePlaying)
}
