package main

import (
	"fmt"
	"sync"
	"testing"
)

// BenchmarkContactWorkers times Contact on overlapping pairs of every shape
// type, divided between goroutines that each have a Tester. make timings runs it.
func BenchmarkContactWorkers(b *testing.B) {
	const passCount = 16
	pairs := family{"all", allTypes, allTypes}.generatePairs(true)
	passes := []func(){newPass(queryContact, pairs, true), newPass(queryContact, pairs, true)}
	for _, workerCount := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workerCount), func(b *testing.B) {
			for b.Loop() {
				var group sync.WaitGroup
				for _, runPass := range passes[:workerCount] {
					group.Go(func() {
						for range passCount / workerCount {
							runPass()
						}
					})
				}
				group.Wait()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*passCount*len(pairs)), "ns/query")
		})
	}
}
