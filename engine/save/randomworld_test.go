package save_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
)

// A mutator changes a world at random. Two with one seed do the same to equal
// worlds, apart from the garbage that they leave in padding and unsaved fields.
type mutator struct {
	*rand.Rand
	*world
	serial uint32
}

func newMutator(w *world, seed uint64, serial uint32) *mutator {
	return &mutator{rand.New(rand.NewPCG(seed, 1)), w, serial}
}

var spriteNames = []string{"bat", "coin", "hero", "slime"}

// loadSprites gives an engine's world its assets, in a random order.
func (w *world) loadSprites(r *rand.Rand) *world {
	if w.pools[0].Type().Name == "Actor" {
		for _, i := range r.Perm(len(spriteNames)) {
			w.spawn("Sprite", spriteNames[i])
		}
	}
	return w
}

// exhaustGenerations makes w's pools as they are after a billion releases, each with a slot
// that is near its last life.
func (w *world) exhaustGenerations() {
	for _, p := range w.pools {
		if serialField(p) != "" {
			requireNoError(w.t, p.Reset(1<<31))
			requireNoError(w.t, p.RestorePerSlotGeneration(pool.Handle{Slot: uint32(min(1, p.Cap()-1)), Generation: 1<<32 - 6}))
		}
	}
}

// serialField returns the field that tells p's objects apart, if it has one.
func serialField(p *pool.Pool) string {
	if p.Type().Name == "Actor" {
		return "custom"
	} else if len(p.Type().Fields) > 0 && p.Type().Fields[0].Name == "serial" {
		return "serial"
	}
	return ""
}

func (p *mutator) mutate(moves int) {
	pools := slices.DeleteFunc(slices.Clone(p.pools), func(p *pool.Pool) bool { return serialField(p) == "" })
	for range moves {
		target := pick(p.Rand, pools)
		burst := 1 + p.IntN(pick(p.Rand, []int{2, 2, 2, min(target.Cap(), 150)}))
		for spawning := p.IntN(5) < 3; burst > 0; burst-- {
			if spawning {
				p.spawnRandom(target)
			} else {
				target.Release(p.pickHandle(target))
			}
		}
	}
}

func (p *mutator) pickHandle(in *pool.Pool) pool.Handle {
	return in.At(uint32(p.IntN(min(in.Cap(), 2*in.Len()+1))))
}

func (p *mutator) spawnRandom(in *pool.Pool) {
	take := in.Take
	if in.Type().NameLength > 0 && p.IntN(2) == 0 {
		take = func() (pool.Handle, error) { return in.TakeNamed(fmt.Sprint("é", p.IntN(500))) }
	}
	if in.Type().Name == "Actor" && in.Len() > 50 {
		return
	}
	if h, err := take(); err == nil {
		if p.fill(object{in, h}); in.ComponentPool() != nil {
			p.fill(object{in, h}.actor())
		}
	}
}

func (p *mutator) fill(o object) {
	memory := o.pool.Object(o.Slot)
	for i := range memory {
		memory[i] = byte(rand.Uint32())
	}
	p.fillRecord(memory, &o.pool.Type().Record)
	p.serial++
	*field[uint32](o, serialField(o.pool)) = p.serial
}

func (p *mutator) fillRecord(memory []byte, r *pool.Record) {
	for _, f := range r.Fields {
		if f.Unsaved {
			continue
		}
		n := f.Values()
		if f.UpTo > 0 {
			n = p.IntN(n + 1)
			binary.LittleEndian.PutUint32(memory[f.LenOffset():], uint32(n))
		}
		for i := range n {
			p.fillValue(item(memory, &f, i), &f)
		}
	}
}

func item(record []byte, f *pool.Field, i int) []byte {
	return record[f.Offset+uintptr(i)*f.Size:][:f.Size]
}

func (p *mutator) fillValue(to []byte, f *pool.Field) {
	bits := p.Uint64() >> p.IntN(64)
	switch f.Kind {
	case pool.KindStruct:
		p.fillRecord(to, f.Record)
		return
	case pool.KindText:
		pool.SetText(to, strings.Repeat(pick(p.Rand, []string{"a", "xyz", "größe"}), p.IntN(4)))
		return
	case pool.KindVec3, pool.KindRect:
		for i := range to {
			to[i] = byte(p.Uint32())
		}
		return
	case pool.KindInt8, pool.KindInt16, pool.KindInt32, pool.KindInt64:
		bits ^= -(p.Uint64() & 1)
	case pool.KindBool:
		bits &= 1
	case pool.KindEnum:
		bits %= uint64(len(f.Enum.Values))
	case pool.KindFlags:
		bits &= 1<<len(f.Enum.Values) - 1
	case pool.KindFloat32:
		bits = uint64(math.Float32bits(float32(p.IntN(400)-100) / 2))
	case pool.KindFloat64:
		bits = math.Float64bits(float64(p.IntN(400)-100) / 2)
	case pool.KindRef:
		h := pool.Handle{}
		if f.Ref == "Sprite" {
			h, _ = p.pool(f.Ref).Find(pick(p.Rand, spriteNames))
		} else {
			h = p.pickHandle(p.pool(f.Ref))
		}
		bits = uint64(h.Slot) | uint64(h.Generation)<<32
	}
	copy(to, binary.LittleEndian.AppendUint64(nil, bits))
}

// A fieldValue is one value in a world, in a form that no safe patch changes.
type fieldValue struct {
	value, initial string
	kind           pool.Kind
}

// valueMap describes a world one value at a time, with none of the code under
// test. A key is a path of ids, such as "T3#17/f5[0]/f2[1]".
type valueMap map[string]fieldValue

func (w *world) getValues() valueMap {
	all := valueMap{}
	for _, p := range w.pools {
		if serialField(p) == "" {
			continue
		}
		for h := range p.Handles() {
			o := object{p, h}
			key := o.identity()
			w.collectValues(all, key, &p.Type().Record, p.Object(h.Slot), defaults(&p.Type().Record))
			if p.Type().NameLength > 0 && len(p.Name(h)) > 0 {
				all[key+"/"+idOf(p.Type().Name)+"named"] = fieldValue{value: string(p.Name(w.find(p.Type().Name, string(p.Name(h))).Handle))}
			}
			if p.ComponentPool() != nil {
				all[key+"/"+idOf(p.Type().Name)+"actor"] = fieldValue{value: o.actor().identity(), initial: "Actor#0"}
			}
		}
	}
	return all
}

func (o object) identity() string {
	return fmt.Sprint(idOf(o.pool.Type().Name), "#", *field[uint32](o, serialField(o.pool)))
}

func defaults(r *pool.Record) []byte {
	if r.Default == nil {
		return make([]byte, r.Size)
	}
	return unsafe.Slice((*byte)(r.Default), r.Size)
}

func (w *world) collectValues(all valueMap, key string, r *pool.Record, memory, initial []byte) {
	for _, f := range r.Fields {
		n, name := f.Values(), f.Name
		if !strings.HasPrefix(key, "Actor") {
			name = idOf(name)
		}
		if f.Unsaved {
			continue
		} else if f.UpTo > 0 {
			n = int(binary.LittleEndian.Uint32(memory[f.LenOffset():]))
		}
		for i := range n {
			key, start := fmt.Sprintf("%s/%s[%d]", key, name, i), item(initial, &f, i)
			if f.Record != nil && f.UpTo > 0 {
				start = defaults(f.Record)
			}
			if f.Record != nil {
				w.collectValues(all, key, f.Record, item(memory, &f, i), start)
			} else {
				all[key] = fieldValue{w.describe(&f, item(memory, &f, i)), w.describe(&f, start), f.Kind}
			}
		}
	}
}

func (w *world) describe(f *pool.Field, value []byte) string {
	bits := binary.LittleEndian.Uint64(append(slices.Clone(value), make([]byte, 8)...))
	switch unused := 64 - 8*min(8, len(value)); f.Kind {
	case pool.KindInt8, pool.KindInt16, pool.KindInt32, pool.KindInt64:
		return fmt.Sprint(int64(bits) << unused >> unused)
	case pool.KindUint8, pool.KindUint16, pool.KindUint32, pool.KindUint64:
		return fmt.Sprint(bits)
	case pool.KindFloat32:
		return new(big.Rat).SetFloat64(float64(math.Float32frombits(uint32(bits)))).RatString()
	case pool.KindFloat64:
		return new(big.Rat).SetFloat64(math.Float64frombits(bits)).RatString()
	case pool.KindText:
		return strings.TrimRight(string(value), "\x00")
	case pool.KindEnum:
		return idOf(f.Enum.Values[bits].Name)
	case pool.KindFlags:
		var set []string
		for i, flag := range f.Enum.Values {
			if bits>>i&1 != 0 {
				set = append(set, idOf(flag.Name))
			}
		}
		return strings.Join(slices.Sorted(slices.Values(set)), " ")
	case pool.KindRef:
		o := object{w.pool(f.Ref), pool.Handle{Slot: uint32(bits), Generation: uint32(bits >> 32)}}
		switch _, live := o.pool.Resolve(o.Handle); {
		case bits == 0:
			return "none"
		case !live:
			return "stale"
		case o.pool.Type().Asset:
			return string(o.pool.Name(o.Handle))
		}
		return o.identity()
	}
	return fmt.Sprintf("%x", value)
}
