package broad

// OverlapsAny reports whether a box that may match filter overlaps or touches area.
func (ix *Index) OverlapsAny(area Box, classifier *Classifier, filter Filter) (found bool) {
	const allRoles = ^uint8(0)
	if ix.starts != nil {
		ix.Query(area, classifier.Select(allRoles, filter), func(int32) { found = true })
		return found
	}
	for i := range ix.boxes {
		if ix.boxes[i].Overlaps(area) && classifier.Select(allRoles, filter)>>ix.classes[i]&1 != 0 {
			return true
		}
	}
	return false
}

// Query calls visit once with the ID of each box of the given classes that
// overlaps or touches area. It takes logarithmic time for each row that area crosses.
func (ix *Index) Query(area Box, classes ClassSet, visit func(id int32)) {
	if ix.starts == nil {
		for i := range ix.boxes {
			if ix.boxes[i].Overlaps(area) && classes>>ix.classes[i]&1 != 0 {
				visit(int32(i))
			}
		}
		return
	}
	if !ix.linked {
		ix.linkEntries()
	}
	s := span{ix.clampToGrid(area.Min.X), ix.clampToGrid(area.Max.X), ix.clampToGrid(area.Min.Y), ix.clampToGrid(area.Max.Y)}
	for class := range ix.classCount {
		if classes>>class&1 == 0 {
			continue
		}
		for unwrapped, last := ix.getRows(s); unwrapped <= last; unwrapped++ {
			row := unwrapped & ix.wrap
			entries := ix.getList(row, class)
			for i := findLastEntry(entries, s.right); i >= 0; {
				e := &entries[i]
				if e.right < s.left {
					i = int(e.wider)
					continue
				}
				if max(e.top, s.top)>>(ix.shift&31)&ix.wrap == row && ix.boxes[e.id].Overlaps(area) {
					visit(e.id)
				}
				i--
			}
		}
	}
}

// clampToGrid is roundToGrid for any number.
func (ix *Index) clampToGrid(x float32) int32 {
	switch {
	case x > MaxCoordinate:
		return gridLimit
	case x >= -MaxCoordinate:
		return roundToGrid(x, ix.scale)
	}
	return -gridLimit
}

// findLastEntry returns the last entry whose left edge is at most x, or -1.
func findLastEntry(entries []entry, x int32) int {
	last := -1
	for n := len(entries); n > 0; n >>= 1 {
		half := (n + 1) >> 1
		last += half & int((entries[last+half].left-x-1)>>31)
	}
	return last
}

func (ix *Index) linkEntries() {
	for list := range len(ix.starts) - 1 {
		entries := ix.entries[ix.starts[list]:ix.starts[list+1]]
		for i := range entries {
			wider := int32(i - 1)
			for wider >= 0 && entries[wider].right <= entries[i].right {
				wider = entries[wider].wider
			}
			entries[i].wider = wider
		}
	}
	ix.linked = true
}
