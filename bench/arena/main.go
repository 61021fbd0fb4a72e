// Command arena times the stack allocator against make.
package main

import (
	"bytes"
	"fmt"
	"log"
	"runtime"
	"slices"
	"time"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/bench/harness"
)

// sink makes each block escape, so that make cannot allocate it on the stack.
var sink []byte

// compareAlloc allocates zeroed blocks of 64, 128 and so on up to 4096 bytes, eight times
// over. The arena is reset after each such round, inside the timing; make's
// blocks are left to the collector, at its default settings.
func compareAlloc() harness.Comparison {
	var sizes []int
	for range 8 {
		for size := 64; size <= 4096; size *= 2 {
			sizes = append(sizes, size)
		}
	}
	a := arena.New(arena.Config{Min: 64 << 10, Max: 64 << 10})
	ours := harness.NewSampler(20*time.Millisecond, len(sizes), func() {
		for _, size := range sizes {
			var err error
			if sink, err = arena.Alloc[byte](a, size); err != nil {
				log.Fatal(err)
			}
		}
		a.Reset()
	})
	peer := harness.NewSampler(20*time.Millisecond, len(sizes), func() {
		for _, size := range sizes {
			sink = make([]byte, size)
		}
	})
	return harness.Comparison{Ours: ours, Peers: []harness.Peer{{Name: "make", Sample: peer}}, Verify: func(int) (string, error) {
		for _, size := range slices.Concat(sizes, sizes) { // Reused memory must be zeroed too.
			a.Reset()
			block := harness.Must(arena.Alloc[byte](a, size))
			if !bytes.Equal(block, make([]byte, size)) {
				return "", fmt.Errorf("the block of %d bytes differs from make's", size)
			}
			block[size-1] = 1
		}
		return "", nil
	}}
}

func main() {
	harness.Main(harness.Row{Name: "arena/alloc", Target: 4, Setup: compareAlloc})
	runtime.KeepAlive(sink)
}
