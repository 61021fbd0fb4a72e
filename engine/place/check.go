package place

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/assetfs"
	"github.com/akgl-go/akgl/engine/tiled"
)

// actorType is the name of the type of which a [pool.Type] with Actor set owns
// an object.
const actorType = "Actor"

// maxErrorCount is the maximum number of errors that one joined error lists.
const maxErrorCount = 20

// A PoolSpec is a type and the capacity of its pool.
type PoolSpec struct {
	Type     *pool.Type
	Capacity int
}

// A Report is the result of [Check]. It is valid even if the map has errors.
type Report struct {
	// SpawnCounts is the number of objects that the map spawns, for each PoolSpec.
	// Actor's count includes the actors that other objects own.
	SpawnCounts []int
	// Spawns is [Plan.Spawns] for the checked map.
	Spawns func(*tiled.Object) bool
	// Survivors is the spawned objects that outlive their level.
	Survivors []Survivor
	// Warnings names each property that fills no field of its object's type, and
	// each class that is another spelling of a type. They do not fail a load.
	Warnings []error
}

// A Survivor is a spawned object that outlives its level: one of a type without
// scope: level, or a persistent actor.
type Survivor struct {
	SpecIndex int
	// Name is its name in its pool, or "". Maps that give the same name share one object.
	Name string
}

func (s *spawnList) isSpawned(o *tiled.Object) bool { return s.byObject[o] != nil }

func (s *spawnList) listSurvivors() (survivors []Survivor) {
	for _, e := range s.entries {
		t := s.specs[e.kind].Type
		if isPersistent, _ := e.object.Properties.Get("persistent").Bool(); t.Level || t.Name == actorType && !isPersistent {
			continue
		}
		survivor := Survivor{SpecIndex: e.kind}
		if t.NameLength > 0 {
			survivor.Name = e.object.Name
		}
		survivors = append(survivors, survivor)
	}
	return survivors
}

// Check returns the error that [Prepare] would for an empty world with the
// given pools. It reads only the types' tables, and does not know which assets
// exist.
func Check(m *tiled.Map, specs []PoolSpec) (Report, error) {
	s := newSpawnList(m, specs)
	spawnCounts := s.checkCapacity(make([]int, len(specs)))
	s.dryRun = true
	s.fillAll()
	return Report{spawnCounts, s.isSpawned, s.listSurvivors(), s.warnings}, s.joinErrors()
}

// A spawnList is the map's objects that spawn. A kind is an index into specs.
type spawnList struct {
	m        *tiled.Map
	specs    []PoolSpec
	entries  []*entry
	byObject map[*tiled.Object]*entry
	byID     map[int]*tiled.Object
	byName   map[kindName]*entry

	dryRun   bool // values are validated and then discarded
	errs     []error
	warnings []error
	warned   map[kindName]bool
}

type kindName struct {
	kind int
	name string
}

// An entry is one object that spawns.
type entry struct {
	object     *tiled.Object
	kind       int
	fields     []byte // the object's memory, with its references unresolved
	actor      []byte // its actor's memory, or nil if no property sets an actor field
	references []pendingReference
	reused     bool
	handle     pool.Handle
}

// A pendingReference is a reference that can be resolved only after every
// object is spawned.
type pendingReference struct {
	memory   []byte // within the entry's fields or actor
	kind     int    // that the field refers to
	target   *entry // nil for an asset, which the property names
	property *tiled.Property
}

func newSpawnList(m *tiled.Map, specs []PoolSpec) *spawnList {
	s := &spawnList{
		m: m, specs: specs, byObject: map[*tiled.Object]*entry{}, byID: map[int]*tiled.Object{},
		byName: map[kindName]*entry{}, warned: map[kindName]bool{},
	}
	kinds := map[string]int{"": -1}
	for _, layer := range m.Layers {
		for _, o := range layer.Objects {
			s.byID[o.ID] = o
			kind, known := kinds[o.Class]
			if !known {
				kind = findByName(specs, o.Class, func(r *PoolSpec) (string, []string) { return r.Type.Name, r.Type.Was })
				kinds[o.Class] = kind
				s.checkClassSpelling(o, kind)
			}
			if kind >= 0 && !specs[kind].Type.Asset {
				s.addEntry(&entry{object: o, kind: kind})
			}
		}
	}
	return s
}

// checkClassSpelling warns of a class that matches a type only approximately. It
// may be meant as decoration, which would vanish from the map and fill the pool.
func (s *spawnList) checkClassSpelling(o *tiled.Object, kind int) {
	if kind < 0 {
		return
	}
	if t := s.specs[kind].Type; !t.Asset && o.Class != t.Name && tiled.MatchNames(o.Class, t.Name) {
		s.warnings = append(s.warnings, assetfs.Errorf(s.m.File, o.Line,
			"the class %q differs from the type %s only in letter case or separators, so its objects spawn as %[2]s; write %[2]s, or rename the class", o.Class, t.Name))
	}
}

func (s *spawnList) addEntry(e *entry) {
	s.entries, s.byObject[e.object] = append(s.entries, e), e
	t, name := s.specs[e.kind].Type, e.object.Name
	switch first := s.byName[kindName{e.kind, name}]; {
	case name == "":
	case first == nil:
		s.byName[kindName{e.kind, name}] = e
		if t.NameLength > 0 && len(name) > t.NameLength {
			s.addError(s.makeObjectError(e.object, "%w, at %d bytes; shorten it to %d, or raise %s in akgl.yaml and run go generate",
				pool.ErrNameTooLong, len(name), t.NameLength, t.NameKey))
		}
	case t.NameLength > 0:
		s.addError(s.makeObjectError(e.object, "%w, on line %d; rename one of them, or clear its name", pool.ErrDuplicateName, first.object.Line))
	}
}

// findByName returns the index of the item that name identifies, or -1. An
// exact match has priority, then another spelling, and then a former name.
func findByName[T any](items []T, name string, names func(*T) (current string, formerNames []string)) int {
	best, bestRank := -1, 0
	for i := range items {
		current, formerNames := names(&items[i])
		rank := 0
		if current == name {
			return i
		} else if tiled.MatchNames(current, name) {
			rank = 2
		} else if slices.ContainsFunc(formerNames, func(formerName string) bool { return tiled.MatchNames(formerName, name) }) {
			rank = 1
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

func (s *spawnList) findKind(name string) int {
	return slices.IndexFunc(s.specs, func(r PoolSpec) bool { return r.Type.Name == name })
}

// checkCapacity returns the number of objects of each kind that spawn. It adds
// an error for each kind whose pool cannot hold them and the surviving objects.
func (s *spawnList) checkCapacity(survivorCounts []int) (spawnCounts []int) {
	spawnCounts = make([]int, len(s.specs))
	actors := s.findKind(actorType)
	for _, e := range s.entries {
		if !e.reused {
			if spawnCounts[e.kind]++; s.specs[e.kind].Type.Actor && actors >= 0 {
				spawnCounts[actors]++
			}
		}
	}
	for kind, spec := range s.specs {
		if spawnCounts[kind]+survivorCounts[kind] > spec.Capacity {
			s.addError(&assetfs.Error{File: s.m.File, Err: &fullError{spec, spawnCounts[kind], survivorCounts[kind]}})
		}
	}
	return spawnCounts
}

type fullError struct {
	PoolSpec
	spawnCount, survivorCount int
}

func (e *fullError) Error() string {
	var survivorNote, alternative string
	if e.survivorCount > 0 {
		survivorNote, alternative = fmt.Sprintf(" in addition to %d that outlive the last level,", e.survivorCount), ", or make those end with their level (scope: level)"
	}
	return fmt.Sprintf("the map places %d %s objects%s but the pool holds %d; raise %s to at least %d in akgl.yaml and run go generate%s",
		e.spawnCount, e.Type.Name, survivorNote, e.Capacity, e.Type.Key, e.spawnCount+e.survivorCount, alternative)
}

func (e *fullError) Is(target error) bool {
	return target == pool.ErrFull || target == limit.ErrReached
}

func (s *spawnList) addError(err error) { s.errs = append(s.errs, err) }

func (s *spawnList) joinErrors() error {
	if more := len(s.errs) - maxErrorCount; more > 0 {
		return errors.Join(append(s.errs[:maxErrorCount:maxErrorCount], assetfs.Errorf(s.m.File, 0, "and %d more errors", more))...)
	}
	return errors.Join(s.errs...)
}

// makeObjectError returns an error that identifies the map object o.
func (s *spawnList) makeObjectError(o *tiled.Object, format string, args ...any) error {
	return assetfs.Errorf(s.m.File, o.Line, "%s: %w", describeObject(o), fmt.Errorf(format, args...))
}

func describeObject(o *tiled.Object) string {
	text := fmt.Sprintf("object %d", o.ID)
	if o.Class != "" {
		text = o.Class + " " + text
	}
	if o.Name != "" {
		text += fmt.Sprintf(" %.60q", o.Name)
	}
	return text
}

// newDefaultMemory returns new memory for a record, with every field at its default.
func newDefaultMemory(r *pool.Record) []byte {
	memory := make([]byte, r.Size)
	if r.Default != nil {
		copy(memory, unsafe.Slice((*byte)(r.Default), r.Size))
	}
	return memory
}
