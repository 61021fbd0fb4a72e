package pool

// FindUsedRange returns the first range of slots at or after from that may hold
// live objects, or lo == hi if there is none. from is 0 or an earlier hi. The range
// may include free slots, but no aligned group of 64 that is entirely free; a
// slot is live if its entry in [Pool.Generations] is odd.
func (p *Pool) FindUsedRange(from uint32) (lo, hi uint32) {
	first := p.findUsedWord(int(from+63) >> 6)
	end := first
	for end < len(p.words) && p.words[end].occupied != 0 {
		end++
	}
	return uint32(min(first<<6, p.Cap())), uint32(min(end<<6, p.Cap()))
}
