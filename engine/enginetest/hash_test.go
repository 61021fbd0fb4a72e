package enginetest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/enginetest"
	"github.com/akgl-go/akgl/engine/internal/testgame"
)

func TestAPinnedHashHoldsOnlyForTheSameWorld(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.hash")
	check := func(frames int) string {
		r := &failureRecorder{TB: t}
		play := enginetest.Start(r, testgame.Config(testgame.NewWorld()))
		play.Frames(frames, nil)
		play.CheckHash(path)
		return r.failures.String()
	}
	if actual := check(5); !strings.Contains(actual, "reading the pinned hash: "+path) {
		t.Errorf("with no file, the failures are %q", actual)
	}

	w := testgame.NewWorld()
	play := enginetest.Start(t, testgame.Config(w))
	play.Frames(5, nil)
	play.PinHash(path)
	if actual := check(5); actual != "" {
		t.Errorf("the same run fails with %q", actual)
	}
	if actual, expected := check(6), fmt.Sprintf("pins %016x;", w.Hash()); !strings.Contains(actual, expected) {
		t.Errorf("a longer run's failures are %q; expected %q", actual, expected)
	}

	if err := os.WriteFile(path, fmt.Appendf(nil, "\ufeff%016X\r\n", w.Hash()), 0o666); err != nil {
		t.Fatal(err)
	}
	if actual := check(5); actual != "" {
		t.Errorf("with a BOM, capitals and CRLF, the same run fails with %q", actual)
	}
}
