package save_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/lock"
)

var seeds = flag.Uint64("seeds", 200, "how many random schemas each property test tries")

func forEachRandomSchema(t *testing.T, test func(t *testing.T, d *randomSchema, seed uint64)) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, newRandomSchema(rand.New(rand.NewPCG(seed, 0))), seed) })
	}
}

// A loaded save and a snapshot are the world: they hold the same values, hash
// and save alike, and go on doing so as all three are played the same way.
func TestLoadsAndCopiesPlayOnAlike(t *testing.T) {
	forEachRandomSchema(t, func(t *testing.T, d *randomSchema, seed uint64) {
		s := parseSchema(t, schema.FileName, d.yaml())
		original, loaded, copied := worldOf(t, s).loadSprites(d.Rand), worldOf(t, s).loadSprites(d.Rand), worldOf(t, s).loadSprites(d.Rand)
		if seed%5 == 0 {
			original.exhaustGenerations()
		} else if seed%5 == 1 {
			loaded.exhaustGenerations()
			copied.exhaustGenerations()
		}
		newMutator(original, seed, 0).mutate(30)
		newMutator(loaded, seed+1, 0).mutate(10)
		newMutator(copied, seed+2, 0).mutate(10)
		if seed%2 == 0 {
			copied.SetHost(new(host))
		}
		loaded.load(original.saveToBytes())
		requireNoError(t, copied.CopyFrom(original.World))
		for round := range uint64(2) {
			hash, data, values := original.Hash(), stripHeader(t, original.saveToBytes()), original.getValues()
			for name, w := range map[string]*world{"loaded": loaded, "copied": copied} {
				if w.Hash() != hash || stripHeader(t, w.saveToBytes()) != data || !maps.Equal(w.getValues(), values) {
					t.Fatalf("the %s world differs after %d rounds\n%s", name, round, d.yaml())
				}
			}
			for _, w := range []*world{original, loaded, copied} {
				newMutator(w, seed+3, 1<<20).mutate(15)
			}
		}
	})
}

var reused = regexp.MustCompile(`go into the new (\w+)`)

// After any patches a save either loads with every value that was not dropped, or
// is refused. It is never refused if the lock accepted the patch.
func TestPatchesLoseNothingSilently(t *testing.T) {
	var loads, refusals, locked uint64
	forEachRandomSchema(t, func(t *testing.T, d *randomSchema, seed uint64) {
		path, oldYAML := filepath.Join(t.TempDir(), schema.FileName), d.yaml()
		shipped := parseSchema(t, path, oldYAML)
		_, err := lock.Record(shipped)
		requireNoError(t, err)
		old := worldOf(t, shipped).loadSprites(d.Rand)
		exhausted := seed%10 == 0 // Retired slots count against a capacity, which no lock can know.
		if exhausted {
			old.exhaustGenerations()
		}
		newMutator(old, seed, 0).mutate(30)
		if seed%3 == 0 {
			d.shrinkAround(old)
		}
		for range 1 + d.IntN(12) {
			if d.patch(); d.oneIn(4) {
				_, _ = lock.Record(parseSchema(t, path, d.yaml())) // A release between, if the lock allows it.
			}
		}
		defer func() {
			if t.Failed() {
				t.Logf("from:\n%s\nto:\n%s", oldYAML, d.yaml())
			}
		}()
		patched := parseSchema(t, path, d.yaml())
		w := worldOf(t, patched).loadSprites(d.Rand)
		newMutator(w, seed+1, 0).mutate(5)
		refusal := lock.Check(patched)
		diagnostics, _ := refusal.(schema.Diagnostics)
		for _, p := range diagnostics {
			// No name is used twice, so only a field that is saved again can look new.
			if m := reused.FindStringSubmatch(p.Message); m != nil && !d.dropped[idOf(m[1])] {
				t.Errorf("a false positive: %s", p.Message)
			}
		}
		before, safe := w.Hash(), refusal == nil
		if safe {
			locked++
		}
		if err := w.Load(bytes.NewReader(old.saveToBytes())); err != nil {
			if refusals++; safe && !exhausted || !errors.Is(err, save.ErrIncompatible) || w.Hash() != before {
				t.Fatalf("the lock passed: %t; the world changed: %t; %v", safe, w.Hash() != before, err)
			}
			return
		}
		loads++
		compareValues(t, old.getValues(), w.getValues(), d.dropped)
		newMutator(w, seed, 1<<20).mutate(10)
		again := worldOf(t, patched).loadSprites(d.Rand).load(w.saveToBytes())
		assertEqual(t, "the hash after playing on and loading again", again.Hash(), w.Hash())
	})
	if tried := loads + refusals; tried >= 100 && min(loads, refusals, locked) < tried/10 {
		t.Errorf("%d loads, %d refusals and %d passes of the lock are too one-sided a test", loads, refusals, locked)
	}
}

// shrinkAround thins out w's objects, and then lowers each capacity to about
// what is left, so that many have to move.
func (d *randomSchema) shrinkAround(w *world) {
	for _, t := range d.types.members {
		p := w.pool(t.name)
		for h := range p.Handles() {
			if d.oneIn(2) {
				p.Release(h)
			}
		}
		t.capacity = max(1, p.Len()+d.IntN(3))
	}
	if d.engine {
		d.actors = max(1, w.pool("Actor").Len()+d.IntN(3))
	}
}

func compareValues(t *testing.T, old, now valueMap, dropped map[string]bool) {
	isDropped := func(key string) bool {
		return slices.ContainsFunc(strings.FieldsFunc(key, func(r rune) bool { return strings.ContainsRune("#/[]", r) }),
			func(id string) bool { return dropped[id] })
	}
	orphans := map[string]bool{} // actors that went with their owner's type or trait
	for key, was := range old {
		if _, kept := now[key]; !kept && strings.HasSuffix(key, "actor") {
			orphans[was.value] = true
		}
	}
	for key, was := range old {
		object, _, _ := strings.Cut(key, "/")
		if _, kept := now[key]; kept && orphans[object] {
			t.Fatalf("%s outlived its owner", object)
		} else if !kept && !isDropped(key) && !orphans[object] {
			t.Fatalf("%s = %q was lost", key, was.value)
		}
	}
	for key, is := range now {
		was, existed := old[key]
		expected := was.value
		switch {
		case !existed, is.kind == pool.KindEnum && dropped[expected]:
			expected = is.initial
		case is.kind == pool.KindFlags:
			expected = strings.Join(slices.DeleteFunc(strings.Fields(expected), isDropped), " ")
		case is.kind == pool.KindRef && orphans[expected]:
			expected = "stale"
		}
		if is.value != expected {
			t.Fatalf("%s is %q, expected %q", key, is.value, expected)
		}
	}
}
