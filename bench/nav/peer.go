package main

import "math"

// A peerGrid is a textbook search on a typed binary heap, with reused buffers and a
// blocked border, under the same move costs as package nav.
type peerGrid struct {
	width     int32
	costs     []uint8
	distances []uint32
	parents   []int32
	stamps    []uint32 // for A*, so that a search need not clear distances
	stamp     uint32
	heap      []uint64 // a priority above an index
	moves     [8]move
}

type move struct {
	dx, dy int32 // dy is in indices
	weight uint32
}

const (
	indexBits     = 20
	tieBreakBits  = 16
	priorityShift = indexBits + tieBreakBits
)

func newPeerGrid(m *cellMap) *peerGrid {
	const width = side + 2
	p := &peerGrid{
		width: width, costs: make([]uint8, width*width), distances: make([]uint32, width*width),
		parents: make([]int32, width*width), stamps: make([]uint32, width*width),
		moves: [8]move{{1, 0, 5}, {-1, 0, 5}, {0, width, 5}, {0, -width, 5}, {1, width, 7}, {-1, width, 7}, {1, -width, 7}, {-1, -width, 7}},
	}
	for y := range side {
		copy(p.costs[(y+1)*width+1:], m[y][:])
	}
	return p
}

func (p *peerGrid) push(key uint64) {
	p.heap = append(p.heap, key)
	i := len(p.heap) - 1
	for ; i > 0 && p.heap[(i-1)/2] > key; i = (i - 1) / 2 {
		p.heap[i] = p.heap[(i-1)/2]
	}
	p.heap[i] = key
}

func (p *peerGrid) pop() uint64 {
	heap := p.heap
	top, last, i := heap[0], heap[len(heap)-1], 0
	p.heap = heap[:len(heap)-1]
	for child := 1; child < len(p.heap); i, child = child, 2*child+1 {
		if heap[child+1] < heap[child] {
			child++
		}
		if last <= heap[child] {
			break
		}
		heap[i] = heap[child]
	}
	heap[i] = last
	return top
}

func (p *peerGrid) canMove(index int32, m move) bool {
	return p.costs[index+m.dx+m.dy] != 0 && p.costs[index+m.dx] != 0 && p.costs[index+m.dy] != 0
}

func (p *peerGrid) runDijkstra(goal int32) {
	for i := range p.distances {
		p.distances[i] = math.MaxUint32
	}
	p.distances[goal], p.heap = 0, append(p.heap[:0], uint64(goal))
	for len(p.heap) > 0 {
		key := p.pop()
		index, distance := int32(key&(1<<indexBits-1)), uint32(key>>indexBits)
		if distance > p.distances[index] {
			continue
		}
		for _, m := range &p.moves {
			next := index + m.dx + m.dy
			if total := distance + m.weight*uint32(p.costs[next]); total < p.distances[next] && p.canMove(index, m) {
				p.distances[next] = total
				p.push(uint64(total)<<indexBits | uint64(next))
			}
		}
	}
}

// runAStar breaks ties toward the goal, and returns the path's cells in buffer.
func (p *peerGrid) runAStar(start, goal int32, buffer []int32) (path []int32, cost uint32) {
	p.stamp++
	goalX, goalY := goal%p.width, goal/p.width
	estimate := func(index int32) uint32 {
		dx, dy := index%(side+2)-goalX, index/(side+2)-goalY
		dx, dy = max(dx, -dx), max(dy, -dy)
		return uint32(5*max(dx, dy) + 2*min(dx, dy))
	}
	p.stamps[start], p.distances[start], p.heap = p.stamp, 0, append(p.heap[:0], uint64(start))
	for len(p.heap) > 0 {
		key := p.pop()
		index := int32(key & (1<<indexBits - 1))
		distance := p.distances[index]
		if index == goal {
			for path = buffer[:0]; index != start; index = p.parents[index] {
				path = append(path, index)
			}
			return path, distance
		}
		if uint32(key>>priorityShift) > distance+uint32(uint16(key>>indexBits)) {
			continue
		}
		for _, m := range &p.moves {
			next, total := index+m.dx+m.dy, distance+m.weight*uint32(p.costs[index])
			if (p.stamps[next] != p.stamp || total < p.distances[next]) && p.canMove(index, m) {
				p.stamps[next], p.distances[next], p.parents[next] = p.stamp, total, index
				remaining := estimate(next)
				p.push(uint64(total+remaining)<<priorityShift | uint64(remaining)<<indexBits | uint64(next))
			}
		}
	}
	return nil, 0
}
