package nav

const (
	// bucketCount buckets, one for each distance, span the costliest move.
	bucketCount = 128
	_           = uint(bucketCount - 1 - diagonalWeight*MaxCost)

	chunkCapacity = 256
	// maxReserved is how many cells fit in the chunk that reserve returns.
	maxReserved = 4
)

// A chunk is a part of a bucket's list of cell indices.
type chunk struct {
	cells  [chunkCapacity]int32
	length uint32
	next   *chunk
}

// A bucketQueue is the priority queue of Dial's algorithm: a ring of buckets, made of
// chunks from a fixed pool. Every bucket has at least one.
type bucketQueue struct {
	heads [bucketCount]*chunk
	free  *chunk
}

// init allows for each cell twice: a straight move can improve on a diagonal one.
func (q *bucketQueue) init(cellCount int) {
	chunks := make([]chunk, 2*cellCount/(chunkCapacity-maxReserved)+bucketCount+2)
	for i := range chunks {
		q.release(&chunks[len(chunks)-1-i])
	}
	for bucket := range q.heads {
		q.addChunk(uint32(bucket))
	}
}

// reserve returns the chunk to which the cells at a distance are appended.
func (q *bucketQueue) reserve(distance uint32) *chunk {
	if q.heads[distance%bucketCount].length > chunkCapacity-maxReserved {
		q.addChunk(distance % bucketCount)
	}
	return q.heads[distance%bucketCount]
}

func (q *bucketQueue) push(index int, distance uint32) {
	c := q.reserve(distance)
	c.cells[c.length] = int32(index)
	c.length++
}

func (q *bucketQueue) addChunk(bucket uint32) {
	c := q.free
	q.free, c.next, c.length, q.heads[bucket] = c.next, q.heads[bucket], 0, c
}

// popChunk empties the first chunk of a bucket, and reports whether the bucket has another.
func (q *bucketQueue) popChunk(distance uint32) (hasMore bool) {
	c := q.heads[distance%bucketCount]
	if c.length = 0; c.next == nil {
		return false
	}
	q.heads[distance%bucketCount] = c.next
	q.release(c)
	return true
}

func (q *bucketQueue) release(c *chunk) { c.next, q.free = q.free, c }
