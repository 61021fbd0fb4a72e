// Package savetest checks that a committed save loads with nothing lost.
package savetest

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
)

// A World is a generated World.
type World interface {
	Saves() *save.World
	Pools() []*pool.Pool
}

// AssertLoadsWhole loads the save at path into w, and compares the two. Every
// object and value must be unchanged, unless w's schema drops its field. Only
// types and fields may be new.
func AssertLoadsWhole(t *testing.T, w World, path string) {
	t.Helper()
	requireNoError := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	stored, err := os.ReadFile(path)
	requireNoError(err)
	requireNoError(w.Saves().LoadFile(path))
	var loaded bytes.Buffer
	requireNoError(w.Saves().Save(&loaded))
	differences, err := save.Diff(bytes.NewReader(stored), &loaded)
	requireNoError(err)

	successors := map[string]string{}
	for _, p := range w.Pools() {
		collectSuccessors(successors, &p.Type().Record, p.Type().Name+".")
	}
	added := map[save.Difference]bool{}
	var missing []save.Difference
	for d := range differences {
		switch isMember := d.Slot < 0 && d.Field == "" || d.Field != "" && !strings.HasSuffix(d.Field, "]"); {
		case d.A == save.Absent && isMember:
			added[d] = true
		case d.B == save.Absent:
			missing = append(missing, d)
		default:
			t.Errorf("%s: changed by loading: %v", path, d)
		}
	}
	for _, d := range missing {
		successor, declared := successors[d.Type+"."+d.Field]
		renamed := d
		renamed.Field, renamed.A, renamed.B = strings.TrimPrefix(successor, d.Type+"."), save.Absent, d.A
		if !declared || successor != "" && !added[renamed] {
			t.Errorf("%s: lost by loading: %v", path, d)
		}
	}
}

// collectSuccessors maps the path of each former field of r to its current path,
// or to "" if it was dropped.
func collectSuccessors(successors map[string]string, r *pool.Record, prefix string) {
	for _, name := range r.Dropped {
		successors[prefix+name] = ""
	}
	for _, f := range r.Fields {
		for _, name := range f.Was {
			successors[prefix+name] = prefix + f.Name
		}
		if f.Record != nil {
			collectSuccessors(successors, f.Record, prefix+f.Name+".")
		}
	}
}
