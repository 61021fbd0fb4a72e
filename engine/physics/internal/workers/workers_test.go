package workers

import (
	"sync/atomic"
	"testing"
)

func TestEachTaskRunsOnceOnAnAllowedWorker(t *testing.T) {
	pool := New(4)
	defer pool.Close()
	for round := range 300 {
		taskCount, maxWorkers := round%17, 1+round%5
		runCounts := make([]int, taskCount)
		var busy [4]atomic.Bool
		pool.Run(taskCount, maxWorkers, func(task, worker int) {
			if worker >= maxWorkers || task == 0 && worker != 0 || busy[worker].Swap(true) {
				t.Errorf("task %d ran on worker %d of %d, or while that was busy", task, worker, maxWorkers)
			}
			runCounts[task]++
			busy[worker].Store(false)
		})
		for task, count := range runCounts {
			if count != 1 {
				t.Fatalf("round %d: task %d ran %d times, expected 1", round, task, count)
			}
		}
		if round%3 == 0 {
			pool.Park()
		}
		if round == 250 {
			pool.Close()
		}
	}
}
