package broad

// maxLinearSearch is the maximum number of boxes that are tested one by one,
// without rows.
const maxLinearSearch = 6

// A Pair is the IDs of two boxes, the lower first.
type Pair struct{ A, B int32 }

// A Batch buffers the pairs for one call to the visitor of [Index.FindPairs].
type Batch [256]Pair

// FindPairs passes visit every pair of boxes that overlap or touch and whose
// classes the matrix allows, once, a batch at a time.
func (ix *Index) FindPairs(matrix *Matrix, batch *Batch, visit func([]Pair)) {
	ix.FindPairsInPart(0, 1, matrix, batch, visit)
}

// FindPairsInPart is [Index.FindPairs] for one of partCount ranges of rows. The
// parts, in order, give the same sequence of pairs. They may run concurrently.
func (ix *Index) FindPairsInPart(part, partCount int, matrix *Matrix, batch *Batch, visit func([]Pair)) {
	if ix.starts == nil {
		if part == 0 {
			visit(ix.findPairsLinear(matrix, batch))
		}
		return
	}
	count, rowCount := 0, int(ix.wrap)+1
	for row := int32(rowCount * part / partCount); row < int32(rowCount*(part+1)/partCount); row++ {
		for classA := range ix.classCount {
			listA := ix.getList(row, classA)
			for classB := classA; classB < ix.classCount && len(listA) > 0; classB++ {
				if matrix[classA]>>classB&1 == 0 {
					continue
				}
				if classB == classA {
					count = ix.sweepList(listA, row, batch, count, visit)
				} else if listB := ix.getList(row, classB); len(listB) > 0 {
					count = ix.sweepLists(listA, listB, 0, row, batch, count, visit)
					count = ix.sweepLists(listB, listA, 1, row, batch, count, visit)
				}
			}
		}
	}
	visit(ix.keepExactPairs(batch[:count]))
}

func (ix *Index) findPairsLinear(matrix *Matrix, batch *Batch) []Pair {
	pairs := batch[:0]
	for b, classB := range ix.classes {
		for a, classA := range ix.classes[:b] {
			if classA != Excluded && matrix[classA]>>classB&1 != 0 {
				pairs = append(pairs, Pair{int32(a), int32(b)})
			}
		}
	}
	return ix.keepExactPairs(pairs)
}

// countPair returns 1 if a and b, which overlap along X, are a pair of this row,
// and otherwise 0. Two boxes may share several rows: the pair belongs to the one
// where the lower box starts. The result is hard to predict, so it has no branch.
func countPair(a, b *entry, row, wrap int32, shift uint) int {
	otherRow := max(a.top, b.top)>>(shift&31)&wrap ^ row
	return int(uint32(^((a.bottom - b.top) | (b.bottom - a.top) | -otherRow)) >> 31)
}

// sweepList adds the pairs within a list to the count pairs of the batch, and
// returns the new count.
func (ix *Index) sweepList(list []entry, row int32, batch *Batch, count int, visit func([]Pair)) int {
	shift, wrap := ix.shift, ix.wrap
	for i := range list {
		a := &list[i]
		for j := i + 1; j < len(list) && list[j].left <= a.right; j++ {
			batch[uint8(count)] = Pair{a.id, list[j].id}
			if count += countPair(a, &list[j], row, wrap, shift); count == len(batch) {
				visit(ix.keepExactPairs(batch[:]))
				count = 0
			}
		}
	}
	return count
}

// sweepLists is sweepList for the pairs in which the entry of others starts at
// least minOffset grid steps right of the entry of list.
func (ix *Index) sweepLists(list, others []entry, minOffset, row int32, batch *Batch, count int, visit func([]Pair)) int {
	shift, wrap, first := ix.shift, ix.wrap, 0
	for i := range list {
		a := &list[i]
		for others[first].left < a.left+minOffset {
			if first++; first == len(others) {
				return count
			}
		}
		for j := first; j < len(others) && others[j].left <= a.right; j++ {
			batch[uint8(count)] = Pair{a.id, others[j].id}
			if count += countPair(a, &others[j], row, wrap, shift); count == len(batch) {
				visit(ix.keepExactPairs(batch[:]))
				count = 0
			}
		}
	}
	return count
}

// keepExactPairs drops the pairs that overlap only on the grid.
func (ix *Index) keepExactPairs(pairs []Pair) []Pair {
	count := 0
	for _, p := range pairs {
		a, b := &ix.boxes[p.A], &ix.boxes[p.B]
		pairs[count] = Pair{min(p.A, p.B), max(p.A, p.B)}
		count += toInt(a.Min.X <= b.Max.X) & toInt(b.Min.X <= a.Max.X) & toInt(a.Min.Y <= b.Max.Y) & toInt(b.Min.Y <= a.Max.Y)
	}
	return pairs[:count]
}

func toInt(b bool) int {
	if b {
		return 1
	}
	return 0
}
