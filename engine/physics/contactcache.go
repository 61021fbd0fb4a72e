package physics

import (
	"math/bits"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/physics/terrain"
	"github.com/akgl-go/akgl/generated"
)

// A contactCache matches the contacts that a step finds with the records in the
// contact pool. It is rebuilt from the pool in every step, and new contacts enter
// the pool only when the step commits.
//
// A record is referred to by 1 + its slot, so that 0 means none.
type contactCache struct {
	// table is a hash table. An entry is a record, or -1 - an index in pending, or 0.
	table     []int32
	records   []generated.Contact
	states    []recordState   // by slot
	summaries []recordSummary // by slot
	loads     []loadSummary   // by an actor's slot
	filled    bool
	pending   []pendingContact
}

// A recordSummary is the part of a record that most lookups need, in a quarter of its size.
type recordSummary struct {
	lowSlot, highSlot uint32
	load              float32
	isFirstPart       bool
	unreported        bool
}

// A loadSummary describes the loads on a character in the last step.
type loadSummary struct {
	count       uint8 // of its contacts that had one, modulo 256
	bearsWeight bool
}

func (l *loadSummary) add(c *generated.Contact) {
	l.count += toBit[uint8](c.Load > 0)
	l.bearsWeight = l.bearsWeight || c.Bears
}

// A recordState is what this step has found out about a record.
type recordState uint8

const (
	stillTouching recordState = 1 << iota // no end event is due
	retained                              // the solver or sleep needs the record
	beginning                             // it is in pending
)

// A pendingContact is a contact that begins in this step.
type pendingContact struct {
	event  Event
	record int32
}

// A contactKey identifies a contact.
type contactKey struct {
	lowSlot, highSlot uint32 // highSlot is noActor for the terrain
	part              uint32
	tileID
}

func makeContactKey(p, q *body, id tileID, part uint32) contactKey {
	return contactKey{min(p.slot, q.slot), max(p.slot, q.slot), part, id}
}

func getTileID(c *generated.Contact) tileID {
	return tileID{terrain.Cell{Layer: c.Layer, X: c.X, Y: c.Y}, c.Tile}
}

// sortSlots returns the slots of a contact's sides. Loading into a smaller pool
// moves actors, so a may be the higher one.
func sortSlots(a, b generated.ActorHandle) (low, high uint32) {
	if b.Generation == 0 {
		return a.Slot, noActor
	}
	return min(a.Slot, b.Slot), max(a.Slot, b.Slot)
}

// getProbe returns the start and the stride of a key's probe sequence. The start
// follows the slots, so that neighboring bodies use neighboring memory.
func getProbe(lowSlot, highSlot, salt uint32) (start, stride uint32) {
	hash := (lowSlot*0x9e3779b1 ^ highSlot + salt) * 0x85ebca6b
	return (lowSlot+highSlot)*5 + hash>>27, hash>>7 | 1
}

func (id tileID) getSalt() uint32 {
	return uint32(id.cell.X)*0x2545f491 + uint32(id.cell.Y)*0x632be59b + uint32(id.cell.Layer)
}

func (pl *pipeline) allocateContactCache() {
	s, cache := pl.space, &pl.cache
	contacts := s.world.Contact.Core()
	maxPending := min(len(s.events)-s.world.PhysicsEvent.Len(), contacts.Cap())
	cache.records = pool.Items[generated.Contact](contacts)
	cache.table = allocateZeroed[int32](pl, 1<<bits.Len(uint(2*contacts.Len()+maxPending+maxPending/4)))
	cache.states = allocateZeroed[recordState](pl, contacts.Cap())
	cache.loads = allocateZeroed[loadSummary](pl, len(s.actors))
	cache.summaries = allocate[recordSummary](pl, contacts.Cap())
	cache.pending = allocate[pendingContact](pl, maxPending)[:0]
}

// fillContactCache indexes the contact pool, unless it has been in this step.
func (pl *pipeline) fillContactCache(hasCharacters bool) {
	s, cache := pl.space, &pl.cache
	if cache.filled {
		return
	}
	cache.filled = true
	table, mask, anyFrozen := cache.table, uint32(len(cache.table)-1), pl.layers != All || pl.dt < minStepTime
	for handle, c := range s.world.Contact.All() {
		lowSlot, highSlot := sortSlots(c.A, c.B)
		p, q, salt := s.getActor(c.A), s.getActor(c.B), c.Part
		if highSlot == noActor {
			q, salt = p, salt+getTileID(c).getSalt()
		}
		if p == nil || q == nil {
			continue
		}
		summary := &cache.summaries[handle.Slot]
		summary.lowSlot, summary.highSlot, summary.load, summary.isFirstPart, summary.unreported = lowSlot, highSlot, 0, c.Part == 0, c.Unreported
		if isInRange(c.Load) {
			summary.load = clampToPositive(c.Load)
		}
		if highSlot != noActor && hasCharacters {
			cache.loads[lowSlot].add(c)
			cache.loads[highSlot].add(c)
		}
		if anyFrozen && pl.isPairFrozen(p, q) {
			cache.states[handle.Slot] = stillTouching | retained
		}
		index, stride := getProbe(lowSlot, highSlot, salt)
		for table[index&mask] != 0 {
			index += stride
		}
		table[index&mask] = int32(handle.Slot + 1)
	}
}

// isPairFrozen reports whether the layer mask keeps the step from testing a pair.
func (pl *pipeline) isPairFrozen(p, q *generated.Actor) bool {
	isStill := func(actor *generated.Actor) bool {
		return !pl.isStepped(actor) || actor.Body.Kind == generated.BodyKindStatic
	}
	return isStill(p) && isStill(q) && !(pl.isStepped(p) && pl.isStepped(q))
}

// findEntry returns the key's entry in the table, which is 0 if it has none.
func (c *contactCache) findEntry(key *contactKey) *int32 {
	isTile, salt := key.highSlot == noActor, key.part
	if isTile {
		salt += key.getSalt()
	}
	for index, stride := getProbe(key.lowSlot, key.highSlot, salt); ; index += stride {
		entry := &c.table[index&uint32(len(c.table)-1)]
		if *entry > 0 {
			summary, record := &c.summaries[*entry-1], &c.records[*entry-1]
			if summary.lowSlot == key.lowSlot && summary.highSlot == key.highSlot && record.Part == key.part && (!isTile || getTileID(record) == key.tileID) {
				return entry
			}
		} else if *entry == 0 {
			return entry
		} else {
			event := &c.pending[-1-*entry].event
			if low, high := sortSlots(event.A, event.B); low == key.lowSlot && high == key.highSlot && key.part == 0 &&
				(tileID{event.Cell, event.Tile}) == key.tileID {
				return entry
			}
		}
	}
}

// A reportMode says what finding a contact may mean.
type reportMode uint8

const (
	mayBegin    reportMode = 1 << iota // it begins, if it is new
	mayContinue                        // it does not end, if it is old
)

// reportContact records that p touches q, or a piece of terrain. The normal points
// out of q, and time is the fraction of the step that has passed. It returns the
// pair's record, and its event if it begins now.
func (pl *pipeline) reportContact(p, q *body, id tileID, normal vec3, time float32, mode reportMode) (record int32, event *Event) {
	cache, key := &pl.cache, makeContactKey(p, q, id, 0)
	entry := cache.findEntry(&key)
	if record = *entry; record < 0 || !givesEvents(p, q) {
		return max(record, 0), nil
	}
	if record > 0 {
		if state := &cache.states[record-1]; !cache.summaries[record-1].unreported || *state&beginning != 0 {
			*state |= toBit[recordState](mode&mayContinue != 0) * stillTouching
			return record, nil
		}
	}
	if mode&mayBegin == 0 {
		return record, nil
	}
	count := len(cache.pending)
	if count == cap(cache.pending) {
		pl.refuseBeginning()
		return record, nil
	}
	if record > 0 {
		cache.states[record-1] |= beginning | retained
	} else {
		*entry = int32(-1 - count)
	}
	cache.pending = cache.pending[:count+1]
	cache.pending[count].record, event = record, &cache.pending[count].event
	*event = Event{
		Normal: normal.xy(), Speed: clampToPositive(q.vel.add(q.carry).sub(p.vel.add(p.carry)).dot(normal)),
		Time: min(time, 1), Cell: id.cell, Tile: id.tile, Began: true, Sensor: (p.flags|q.flags)&isSensor != 0,
	}
	event.A, event.B = pl.getHandles(&key)
	if p.slot < q.slot {
		event.Normal = event.Normal.Neg()
	}
	return record, event
}

func (pl *pipeline) getHandles(key *contactKey) (a, b generated.ActorHandle) {
	if key.highSlot != noActor {
		b = pl.space.getHandle(key.highSlot)
	}
	return pl.space.getHandle(key.lowSlot), b
}

// refuseBeginning counts a contact that cannot begin in this step against the
// limit that was reached first.
func (pl *pipeline) refuseBeginning() {
	world := pl.space.world
	if contacts := world.Contact.Core(); contacts.Cap()-contacts.Len() < len(pl.space.events)-world.PhysicsEvent.Len() {
		pl.refuseContact()
	} else {
		pl.recordError(world.PhysicsEvent.Core().Counter().Refuse())
	}
}

// getLoad returns the load that a record bore in the last step.
func (c *contactCache) getLoad(record int32) float32 {
	if record == 0 {
		return 0
	}
	return c.summaries[record-1].load
}

// findPairRecord returns the record of the first parts of two actors, or 0. It
// only reads, so workers may call it.
func (c *contactCache) findPairRecord(lowSlot, highSlot uint32) int32 {
	for index, stride := getProbe(lowSlot, highSlot, 0); ; index += stride {
		entry := c.table[index&uint32(len(c.table)-1)]
		if entry == 0 {
			return 0
		}
		if entry > 0 {
			if summary := &c.summaries[entry-1]; summary.lowSlot == lowSlot && summary.highSlot == highSlot && summary.isFirstPart {
				return entry
			}
		}
	}
}
