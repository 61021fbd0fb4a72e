package save

import (
	"io"
	"time"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/rows"
	"github.com/akgl-go/akgl/internal/atomicfile"
	"github.com/akgl-go/akgl/internal/layout"
)

// Save writes the world to out, 32 KiB at a time. It allocates nothing, and its
// time follows the live objects. It fails with out's own error, [ErrMidTick] or
// [ErrInvalidValue], and what it has written by then does not load.
func (w *World) Save(out io.Writer) error {
	if err := w.checkSavable(); err != nil {
		return err
	}
	return w.SaveUnvalidated(out)
}

func (w *World) checkSavable() error {
	if w.midTick {
		return ErrMidTick
	}
	if err := w.requireConfirmed(); err != nil {
		return err
	}
	if cause := w.validate(w.message[:0]); len(cause) > 0 {
		return newError(ErrInvalidValue, "%s", cause)
	}
	return nil
}

// SaveUnvalidated is [World.Save] for diagnostics: it also writes a world that
// could not be played after loading, such as one with a NaN in a body.
func (w *World) SaveUnvalidated(out io.Writer) error {
	if w.midTick {
		return ErrMidTick
	}
	e := &w.encoder
	e.start(out)
	defer e.start(nil)
	e.write(append(e.buffer[:0], magic...))
	e.writeHeader(time.Now())
	e.endStream()
	e.text(w.text)
	e.writeBody()
	e.endStream()
	return e.err
}

// SaveFile saves to path, whose directory must exist. It returns once the save is
// on the disk. Whatever goes wrong, a kill or a full disk included, path holds
// either the previous save or all of the new one. Errors name the path.
func (w *World) SaveFile(path string) error { return atomicfile.Write(path, w.Save) }

// Hash returns a digest of all that decides the world's future: what a save
// holds, apart from its header. Equal worlds have the same hash on every
// processor. It allocates nothing, and its time follows the live objects.
func (w *World) Hash() uint64 {
	e := &w.encoder
	e.start(nil)
	e.hasher.Reset()
	e.writeBody()
	e.flush()
	return e.hasher.Sum64()
}

// A packer turns the objects of one type into rows.
type packer struct {
	plan   *rows.Plan
	vector *rows.VectorPacker // a faster plan; nil if there is none
	// The fields of a row to canonicalize or check: before it is saved, before it
	// is hashed, and before it is hashed once vector has found nothing unusual.
	toSave, toHash, assetRefs rows.Scan
}

func newPackers(t *tables) []packer {
	planner := rows.NewPlanner(layout.MatchTypes(t.types, t.stored, nil))
	toSave := rows.Scanner{Types: t.index, Select: rows.NeedsCheck}
	toHash := rows.Scanner{Types: t.index, Select: func(f *pool.Field) bool { return f.Kind == pool.KindRef || rows.HoldsFloats(f) }}
	assetRefs := rows.Scanner{Types: t.index, Select: t.isAssetRef}
	getCapacity := func(typeName string) int { return t.types[t.index[typeName]].Capacity }
	packers := make([]packer, len(t.types))
	for i, stored := range t.stored {
		if object, row := &t.types[i].Record, &stored.Record; !stored.Asset {
			packers[i] = packer{planner.Plan(object, row), rows.NewVectorPacker(object, getCapacity), toSave.Scan(row), toHash.Scan(row), assetRefs.Scan(row)}
		}
	}
	return packers
}

// An encoder writes the body of a save, which is also what a hash covers.
type encoder struct {
	chunkWriter
	world    *World
	gathered []byte       // a block of objects that are not contiguous in their pool
	assets   []assetTable // by type
}

// An assetTable numbers the assets of one type as references to them are met,
// so that neither their slots nor the unused ones affect a save.
type assetTable struct {
	entries []assetEntry // by slot
	slots   []uint32     // by number
}

// An assetEntry is an asset's generation and number. It is zero until the first
// reference to the asset.
type assetEntry struct{ generation, number uint32 }

func (e *encoder) init(w *World) {
	e.world, e.assets = w, make([]assetTable, len(w.pools))
	largest := 0
	for i, t := range w.stored {
		largest = max(largest, int(t.Size))
		if capacity := w.pools[i].Cap(); t.Asset {
			e.assets[i] = assetTable{make([]assetEntry, capacity), make([]uint32, 0, capacity)}
		}
	}
	e.chunkWriter.init(largest)
	e.gathered = make([]byte, rows.BlockBytes+rows.VectorOverrun)
}

func (e *encoder) writeBody() {
	for i, p := range e.world.sourcePools() {
		if !p.Type().Asset {
			e.writeSlots(p)
			e.writeLinks(p)
			e.writeObjects(i, p)
		}
	}
	for i, p := range e.world.pools {
		if p.Type().Asset {
			e.writeAssetNames(&e.assets[i], p)
		}
	}
}

// writeAssetNames writes the table, and empties it for next time.
func (e *encoder) writeAssetNames(table *assetTable, p *pool.Pool) {
	e.uint32(uint32(len(table.slots)))
	for _, slot := range table.slots {
		name := p.Name(p.At(slot))
		if len(name) == 0 && e.out != nil && e.err == nil {
			e.err = newError(ErrInvalidValue, "it refers to the %s in slot %d, which has no name to be found by", p.Type().Name, slot)
		}
		e.name(name)
		table.entries[slot] = assetEntry{}
	}
	table.slots = table.slots[:0]
}

func (e *encoder) writeSlots(p *pool.Pool) {
	e.uint32(p.Epoch())
	e.uint32(uint32(p.Len()))
	for lo, hi := range p.Runs() {
		view[run](e.reserve(8))[0] = run{lo, hi - lo}
	}
	for lo, hi := range p.Runs() {
		e.bytes(view[byte](p.Generations(lo, hi)))
	}
	var freeGenerations uint32
	for range p.PerSlotGenerations() {
		freeGenerations++
	}
	e.uint32(freeGenerations)
	for h := range p.PerSlotGenerations() {
		view[pool.Handle](e.reserve(8))[0] = h
	}
}

func (e *encoder) writeLinks(p *pool.Pool) {
	if p.Type().NameLength > 0 {
		for lo, hi := range p.Runs() {
			e.writeNames(p.NameEntries(lo, hi), 1+p.Type().NameLength)
		}
	}
	if p.ComponentPool() != nil {
		for lo, hi := range p.Runs() {
			e.bytes(view[byte](p.ComponentSlots(lo, hi)))
		}
	}
	if p.Type().Recycle {
		for h := range p.BySpawnOrder() {
			e.uint32(h.Slot)
		}
	}
}

// writeNames writes the names in entries, from [pool.Pool.NameEntries].
func (e *encoder) writeNames(entries []byte, stride int) {
	for len(entries) > 0 {
		// A name is no longer than its entry, so one reservation covers a batch.
		batch := entries[:min(len(entries), rows.BlockBytes/stride*stride)]
		entries = entries[len(batch):]
		out, size := e.reserve(len(batch)), 0
		for offset := 0; offset < len(batch); offset += stride {
			length := batch[offset]
			out[size] = length
			if size++; length > 0 {
				size += copy(out[size:], batch[offset+1:][:length])
			}
		}
		e.buffer = e.buffer[:len(e.buffer)-len(out)+size]
	}
}

// writeObjects writes a row for each object. Long runs are packed in place,
// and short ones are first gathered into a block.
func (e *encoder) writeObjects(i int, p *pool.Pool) {
	size := p.Type().Size
	perBlock := rows.PerBlock(max(size, e.world.stored[i].Size))
	done, waiting := 0, 0
	packWaiting := func() {
		e.pack(i, done, e.gathered[:uintptr(waiting)*size])
		done, waiting = done+waiting, 0
	}
	for lo, hi := range p.Runs() {
		for lo < hi {
			n := min(int(hi-lo), perBlock)
			objects, long := p.Objects(lo, lo+uint32(n)), n >= min(perBlock, rows.MinInPlaceRun)
			if long || waiting+n > perBlock {
				packWaiting()
			}
			if long {
				e.pack(i, done, objects)
				done += n
			} else {
				copy(e.gathered[uintptr(waiting)*size:], objects)
				waiting += n
			}
			lo += uint32(n)
		}
	}
	packWaiting()
}

// pack writes a block of type i's objects, which come after done others.
func (e *encoder) pack(i, done int, memory []byte) {
	objectSize, rowSize := e.world.types[i].Size, e.world.stored[i].Size
	if len(memory) == 0 || rowSize == 0 {
		return
	}
	packer, n := &e.world.packers[i], len(memory)/int(objectSize)
	out := e.reserve(n * int(rowSize))
	objects, packed := rows.Of(memory, objectSize, n), rows.Of(out, rowSize, n)
	var valueErr *rows.ValueError
	toHash := packer.toHash
	if !packer.vector.CanPack(memory) {
		valueErr = packer.plan.Run(packed, objects)
	} else if !packer.vector.Pack(out, memory) {
		toHash = packer.assetRefs
	}
	if e.out == nil {
		toHash.Visit(packed, e.canonicalize)
	} else if valueErr != nil || packer.toSave.Visit(packed, e.canonicalize) != nil {
		e.reportInvalidObject(i, done, packed, objects)
	}
}

// reportInvalidObject finds the first object of a block that cannot be saved.
func (e *encoder) reportInvalidObject(i, done int, packed, objects rows.Column) {
	packer, p := &e.world.packers[i], e.world.pools[i]
	for h := range p.Handles() {
		if done--; done >= 0 {
			continue
		}
		k := -1 - done
		if k == objects.Len() || e.err != nil {
			return
		}
		valueErr := packer.plan.Run(packed.Row(k), objects.Row(k))
		if valueErr == nil {
			valueErr = packer.toSave.Visit(packed.Row(k), e.canonicalize)
		}
		if valueErr != nil {
			e.err = wrapValueError(ErrInvalidValue, p.Type().Name, h.Slot, valueErr)
		}
	}
}

// canonicalize checks the values of a packed field, or converts them to their canonical form.
func (e *encoder) canonicalize(step *rows.Step, values rows.Column) *rows.ValueError {
	switch {
	case rows.HoldsFloats(step.Field):
		rows.CanonicalizeNaNs(step.Field, values)
	case step.Kind != pool.KindRef:
		return rows.Check(step.Field, values)
	case e.world.types[step.Target].Asset:
		e.assets[step.Target].renumber(e.world.pools[step.Target], values)
	case int(rows.FindMaxSlot(values)) >= e.world.types[step.Target].Capacity:
		for k := range values.Len() {
			if h := values.Handle(k); h.Slot > 0 && int(h.Slot) >= e.world.types[step.Target].Capacity {
				*h = staleHandle
			}
		}
	}
	return nil
}

// renumber turns references to assets into indexes in the table.
func (t *assetTable) renumber(assets *pool.Pool, refs rows.Column) {
	entries := t.entries
	for k := range refs.Len() {
		ref := refs.Handle(k)
		switch h := *ref; {
		case h == pool.Handle{}:
		case uint(h.Slot) < uint(len(entries)) && entries[h.Slot].generation == h.Generation && h.Generation != 0:
			*ref = pool.Handle{Slot: entries[h.Slot].number, Generation: 1}
		default:
			*ref = t.add(assets, h)
		}
	}
}

// add numbers the asset that h refers to, and returns the reference to store.
func (t *assetTable) add(assets *pool.Pool, h pool.Handle) pool.Handle {
	if _, live := assets.Resolve(h); !live {
		return staleHandle
	}
	number := uint32(len(t.slots))
	t.entries[h.Slot], t.slots = assetEntry{h.Generation, number}, append(t.slots, h.Slot)
	return pool.Handle{Slot: number, Generation: 1}
}
