// Package workers runs the independent tasks of a physics step on persistent
// goroutines, without allocating.
//
// The caller takes tasks too, so it never waits for a worker that has not
// started one. Workers spin between the jobs of a step and park between steps.
package workers

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// A Job is a set of tasks that write disjoint memory.
type Job func(task, worker int)

// A Pool is a set of workers. Worker 0 is the goroutine that calls Run.
type Pool struct {
	count int
	wake  chan struct{}
	awake atomic.Bool
	// available packs the number of workers that may take part, in the high half,
	// with the number of tasks not yet claimed.
	available  atomic.Uint64
	unfinished atomic.Int64
	job        Job
	taskCount  int
}

// New starts count-1 goroutines, which hold no reference to a job once Run returns.
func New(count int) *Pool {
	p := &Pool{count: count, wake: make(chan struct{}, count-1)}
	if count > 1 {
		warmScheduler()
	}
	for worker := 1; worker < count; worker++ {
		go p.serve(worker, p.wake)
	}
	return p
}

// warmScheduler fills the runtime's per-processor caches of wait records. A worker
// takes one to park, and the runtime allocates it if the cache is empty.
var warmScheduler = sync.OnceFunc(func() {
	const recordsPerProcessor = 128
	var started, finished sync.WaitGroup
	release := make(chan struct{})
	for range recordsPerProcessor * runtime.GOMAXPROCS(0) {
		started.Add(1)
		finished.Go(func() {
			started.Done()
			<-release
			// Staying busy for a moment spreads the goroutines over the processors.
			for start := time.Now(); time.Since(start) < 10*time.Microsecond; {
			}
		})
	}
	started.Wait()
	close(release)
	finished.Wait()
})

// Count returns the number of workers, including the caller.
func (p *Pool) Count() int { return p.count }

// Close stops the goroutines. The caller then runs every task itself.
func (p *Pool) Close() {
	if p.count > 1 {
		p.count = 1
		p.Park()
		close(p.wake)
	}
}

// Wake makes the workers spin until Park, ready for jobs.
func (p *Pool) Wake() {
	if p.count == 1 || p.awake.Swap(true) {
		return
	}
	for range p.count - 1 {
		select {
		case p.wake <- struct{}{}:
		default:
		}
	}
}

// Park lets the workers sleep.
func (p *Pool) Park() {
	if p.awake.Load() {
		p.awake.Store(false)
	}
}

// Run calls job once for each task below taskCount, on workers below
// maxWorkers, and returns when all have finished. Worker 0 runs task 0.
func (p *Pool) Run(taskCount, maxWorkers int, job Job) {
	if min(taskCount, maxWorkers, p.count) <= 1 {
		for task := range taskCount {
			job(task, 0)
		}
		return
	}
	p.job, p.taskCount = job, taskCount
	p.unfinished.Store(int64(taskCount - 1))
	p.available.Store(uint64(maxWorkers)<<32 | uint64(taskCount-1))
	p.Wake()
	job(0, 0)
	for spinCount := 0; p.unfinished.Load() > 0; spinCount++ {
		p.runTaskOrYield(0, spinCount)
	}
	p.job = nil
}

func (p *Pool) serve(worker int, wake <-chan struct{}) {
	for range wake {
		for spinCount := 0; p.awake.Load(); spinCount++ {
			p.runTaskOrYield(worker, spinCount)
		}
	}
}

// runTaskOrYield runs one task if there is one. Otherwise it sometimes yields,
// in case the goroutine that it waits for has no processor.
func (p *Pool) runTaskOrYield(worker, spinCount int) {
	const yieldInterval = 1 << 16
	state := p.available.Load()
	if remaining := int(uint32(state)); remaining == 0 || worker >= int(state>>32) {
		if spinCount%yieldInterval == yieldInterval-1 {
			runtime.Gosched()
		}
	} else if p.available.CompareAndSwap(state, state-1) {
		p.job(p.taskCount-remaining, worker)
		p.unfinished.Add(-1)
	}
}
