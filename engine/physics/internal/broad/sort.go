package broad

import (
	"slices"
)

const (
	maxDigitBits = 11 // bits sorted in one pass
	minRadixKeys = 48 // below this, counting costs more than comparing
)

// Sort sorts the keys in from, in linear time, and returns them in from or in
// to, which is as long. Their high halves have at most width bits, and their low
// halves are already in order.
func Sort(from, to []uint64, width int) []uint64 {
	if len(from) < minRadixKeys {
		slices.Sort(from)
		return from
	}
	passes := (width + maxDigitBits - 1) / maxDigitBits
	digit := (width + passes - 1) / passes
	mask := uint64(1<<digit-1) & (1<<maxDigitBits - 1)
	for pass := range passes {
		shift := uint(32+pass*digit) & 63
		var offsets [1 << maxDigitBits]int32
		for _, key := range from {
			offsets[key>>shift&mask]++
		}
		var sum int32
		for i, count := range offsets[:mask+1] {
			offsets[i], sum = sum, sum+count
		}
		for _, key := range from {
			next := &offsets[key>>shift&mask]
			to[*next] = key
			*next++
		}
		from, to = to, from
	}
	return from
}
