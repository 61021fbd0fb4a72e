package metrics

import (
	"math"
	"time"
)

// A histogram counts durations in buckets under 1% wide. A bucket is the
// exponent and the top seven mantissa bits of the nanoseconds as a float32.
type histogram struct {
	buckets [40 << 7]uint32 // up to 2^40 ns, about 18 minutes
	total   int
	max     time.Duration
}

const (
	bucketShift = 23 - 7
	firstBucket = 127 << 7 // that of 1 ns
)

func (h *histogram) add(d time.Duration) {
	bucket := int(math.Float32bits(float32(max(d, 1)))>>bucketShift) - firstBucket
	h.buckets[min(bucket, len(h.buckets)-1)]++
	h.total++
	h.max = max(h.max, d)
}

// getPercentile returns the nearest-rank pth percentile of the added durations.
func (h *histogram) getPercentile(p int) time.Duration {
	rank := (h.total*p + 99) / 100
	for bucket, count := range &h.buckets {
		if rank -= int(count); rank <= 0 {
			midpoint := math.Float32frombits(uint32(bucket+firstBucket)<<bucketShift | 1<<(bucketShift-1))
			return min(time.Duration(midpoint), h.max)
		}
	}
	return h.max
}
