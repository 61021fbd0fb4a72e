// Save times saving, loading and copying a world of 100,000 objects with twelve
// mixed fields. Every figure is for one object. Ours include the validation and
// the checksum; gob has neither. Both sides write to, and read from, memory.
package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/bench/save/patched"
	"github.com/akgl-go/akgl/narrowphase/geom"
)

//go:generate go run github.com/akgl-go/akgl/cmd/akglgen

const sampleDuration = 40 * time.Millisecond

func main() {
	harness.Main(
		harness.Row{Name: "save/encode", Target: 15, Setup: compareEncode},
		harness.Row{Name: "save/decode", Target: 15, Setup: compareDecode},
		harness.Row{Name: "save/decode-migrating", Target: 8, Setup: compareMigration},
		harness.Row{Name: "save/copy", Target: 0.6, Setup: compareCopy},
	)
}

// A gobUnit is a Unit as a program that uses gob declares it. The title is a
// string, since gob takes an array of bytes one at a time and is much slower.
type gobUnit struct {
	ID       uint64
	Pos, Vel geom.Vec2
	Health   int32
	Team     Team
	Speed    float32
	Ammo     uint16
	Alive    bool
	Status   Status
	Target   UnitHandle
	Title    string
	Score    int64
}

// A patchedGobUnit has those changes of the patch that gob can follow.
type patchedGobUnit struct {
	Score    int64
	Target   UnitHandle
	Health   int64
	ID       uint64
	Speed    float64
	Vel, Pos geom.Vec2
	Armor    int32
	Title    string
	Status   Status
	Team     Team
	Alive    bool
}

// newFullWorld returns a world whose units have random values and targets.
func newFullWorld() (*World, []gobUnit) {
	w, random := NewWorld(), rand.New(rand.NewPCG(1, 2))
	var handles []UnitHandle
	for range UnitCap {
		h, _, err := w.Unit.Spawn()
		harness.ExitOnError(err)
		handles = append(handles, h)
	}
	generateVector := func() geom.Vec2 { return geom.Vec2{X: random.Float32() * 4096, Y: random.Float32() * 4096} }
	var units []gobUnit
	for h, u := range w.Unit.All() {
		*u = Unit{
			Id: uint64(h.Slot), Pos: generateVector(), Vel: generateVector(), Health: random.Int32N(1000), Team: Team(random.IntN(3)),
			Speed: random.Float32(), Ammo: uint16(random.IntN(300)), Alive: random.IntN(10) > 0,
			Status: Status(random.IntN(8)), Target: handles[random.IntN(UnitCap)], Score: random.Int64N(1e6),
		}
		u.Title.Set("unit " + strconv.Itoa(random.IntN(1e5)))
		units = append(units, convertToGob(u))
	}
	return w, units
}

func convertToGob(u *Unit) gobUnit {
	return gobUnit{u.Id, u.Pos, u.Vel, u.Health, u.Team, u.Speed, u.Ammo, u.Alive, u.Status, u.Target, u.Title.String(), u.Score}
}

// verifyUnits returns an error unless w holds exactly the expected units.
func verifyUnits(w *World, expected []gobUnit) error {
	if w.Unit.Len() != len(expected) {
		return fmt.Errorf("the world has %d units; expected %d", w.Unit.Len(), len(expected))
	}
	for h, u := range w.Unit.All() {
		if actual := convertToGob(u); actual != expected[h.Slot] {
			return fmt.Errorf("unit %d is %v; expected %v", h.Slot, actual, expected[h.Slot])
		}
	}
	return nil
}

// compareEncode saves into a reused buffer. gob encodes the units as one slice,
// with a reused encoder that keeps its buffer and its compiled types.
func compareEncode() harness.Comparison {
	w, units := newFullWorld()
	var ourData, gobData bytes.Buffer
	encoder := gob.NewEncoder(&gobData)
	return compareWithGob(
		func() error { ourData.Reset(); return w.Save(&ourData) },
		func() error { gobData.Reset(); return encoder.Encode(units) },
		func() error {
			loaded := NewWorld()
			return errors.Join(loaded.Load(bytes.NewReader(ourData.Bytes())), verifyUnits(loaded, units))
		})
}

// compareDecode loads into an existing world, and gob into an existing slice.
func compareDecode() harness.Comparison {
	w, units := NewWorld(), make([]gobUnit, UnitCap)
	return compareDecoders(w.Load, units, func() error { return verifyUnits(w, units) })
}

// compareMigration is compareDecode into the schema of package patched.
func compareMigration() harness.Comparison {
	w, units := patched.NewWorld(), make([]patchedGobUnit, UnitCap)
	return compareDecoders(w.Load, units, func() error {
		if w.Unit.Len() != len(units) {
			return fmt.Errorf("the world has %d units; expected %d", w.Unit.Len(), len(units))
		}
		for h, u := range w.Unit.All() {
			// gob cannot remap enums and flags, or apply the added field's default.
			expected := units[h.Slot]
			actual := patchedGobUnit{u.Score, UnitHandle(u.Target), u.HitPoints, u.Id, u.Speed, u.Vel, u.Pos,
				expected.Armor, u.Title.String(), expected.Status, expected.Team, u.Alive}
			if actual != expected {
				return fmt.Errorf("unit %d is %v; expected %v", h.Slot, actual, expected)
			}
		}
		return nil
	})
}

func compareDecoders[T gobUnit | patchedGobUnit](load func(io.Reader) error, destination []T, verify func() error) harness.Comparison {
	w, units := newFullWorld()
	var ourData, gobData bytes.Buffer
	harness.ExitOnError(errors.Join(w.Save(&ourData), gob.NewEncoder(&gobData).Encode(units)))
	return compareWithGob(
		func() error { return load(bytes.NewReader(ourData.Bytes())) },
		func() error { return gob.NewDecoder(bytes.NewReader(gobData.Bytes())).Decode(&destination) },
		verify)
}

func compareWithGob(ours, peer, verify func() error) harness.Comparison {
	return harness.Comparison{
		Ours:   newSampler(ours),
		Peers:  []harness.Peer{{Name: "encoding/gob", Sample: newSampler(peer)}},
		Verify: func(int) (string, error) { return "", verify() },
	}
}

// compareCopy times CopyFrom against copying a slice of the same units. Go's
// copy of several megabytes bypasses the cache, so smaller chunks can be faster.
func compareCopy() harness.Comparison {
	w, units := newFullWorld()
	snapshot, source, destination := NewWorld(), make([]Unit, UnitCap), make([]Unit, UnitCap)
	for h, u := range w.Unit.All() {
		source[h.Slot] = *u
	}
	newCopySampler := func(chunkLength int) harness.Sampler {
		return newSampler(func() error {
			for i := 0; i < UnitCap; i += chunkLength {
				copy(destination[i:], source[i:min(i+chunkLength, UnitCap)])
			}
			return nil
		})
	}
	return harness.Comparison{
		Ours:   newSampler(func() error { return snapshot.CopyFrom(w) }),
		Peers:  []harness.Peer{{Name: "copy", Sample: newCopySampler(UnitCap)}, {Name: "copy in chunks", Sample: newCopySampler(2048)}},
		Verify: func(int) (string, error) { return "", verifyUnits(snapshot, units) },
	}
}

func newSampler(work func() error) harness.Sampler {
	return harness.NewSampler(sampleDuration, UnitCap, func() { harness.ExitOnError(work()) })
}
