package pool

// OwnerBytes is what each slot of a pool costs once another pool owns its
// objects.
const OwnerBytes = 8

// ownership links each object of one pool to a component in another, such as an
// enemy to its actor. The links are stored outside the objects, so assigning to
// an object cannot corrupt them.
type ownership struct {
	// In a pool of owners:
	componentPool  *Pool
	componentSlots []uint32 // the component's slot, indexed by the owner's slot
	ownerID        uint32   // this pool's 1-based index in componentPool.ownerPools

	// In a pool of components:
	ownerPools []*Pool
	owners     []owner // indexed by the component's slot
}

// owner is zero for a component that has none.
type owner struct{ id, slot uint32 }

// Own makes each object of p own one object of components: [Pool.Take] spawns
// both, and releasing either releases the other. Call it once, while p is
// empty.
func (p *Pool) Own(components *Pool) {
	if components.owners == nil {
		components.owners = make([]owner, components.Cap())
	}
	components.ownerPools = append(components.ownerPools, p)
	p.componentPool, p.componentSlots, p.ownerID = components, make([]uint32, p.Cap()), uint32(len(components.ownerPools))
	p.hasSlotMetadata, components.hasSlotMetadata = true, true
}

// ComponentPool returns the pool given to [Pool.Own], or nil.
func (p *Pool) ComponentPool() *Pool { return p.componentPool }

// Component returns the component that h's object owns, or the zero Handle if h
// is stale.
func (p *Pool) Component(h Handle) Handle {
	slot, ok := p.Resolve(h)
	if !ok {
		return Handle{}
	}
	return p.componentPool.At(p.componentSlots[slot])
}

// Owner returns the object that owns h's object, and its pool. The pool is nil
// if h is stale or has no owner.
func (p *Pool) Owner(h Handle) (*Pool, Handle) {
	slot, ok := p.Resolve(h)
	if !ok || p.owners == nil || p.owners[slot].id == 0 {
		return nil, Handle{}
	}
	o := p.owners[slot]
	owners := p.ownerPools[o.id-1]
	return owners, owners.At(o.slot)
}

func (p *Pool) attachComponent(slot, component uint32) {
	p.componentSlots[slot] = component
	p.componentPool.owners[component] = owner{p.ownerID, slot}
}

// releaseLinkedObjects releases the component or owner of a slot that was just
// freed. The recursion ends when the linked object finds this slot already free.
func (p *Pool) releaseLinkedObjects(slot uint32) {
	if p.componentPool != nil {
		p.componentPool.Release(p.componentPool.At(p.componentSlots[slot]))
	}
	if p.owners != nil && p.owners[slot].id != 0 {
		o := p.owners[slot]
		p.owners[slot] = owner{}
		owners := p.ownerPools[o.id-1]
		owners.Release(owners.At(o.slot))
	}
}
