package pool

// NameEntries returns the names of the slots from lo up to hi, to read. Each
// entry is 1 + NameLength bytes: a name's length, and then its bytes.
func (p *Pool) NameEntries(lo, hi uint32) []byte {
	return p.names.text[int(lo)*p.names.stride : int(hi)*p.names.stride]
}

// ComponentSlots returns, to read, the slot of the component that each live
// object from lo up to hi owns.
func (p *Pool) ComponentSlots(lo, hi uint32) []uint32 { return p.componentSlots[lo:hi] }
