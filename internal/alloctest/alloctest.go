// Package alloctest finds the heap allocations that code makes.
package alloctest

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// None fails the test if work, which it calls once, allocates. Unlike
// [testing.AllocsPerRun] it neither warms up nor averages, so a first or rare
// allocation is reported. It profiles the whole process: no parallel tests.
func None(t testing.TB, work func()) {
	t.Helper()
	for _, site := range Find(work) {
		t.Error(site)
	}
}

// A Site is a call stack that allocated.
type Site struct {
	Count int64
	Calls []runtime.Frame // innermost first, without the runtime's
}

// String names the first caller outside the standard library, then the call
// stack.
func (s Site) String() string {
	caller := s.Calls[max(0, slices.IndexFunc(s.Calls, isOutsideStandardLibrary))]
	var b strings.Builder
	fmt.Fprintf(&b, "%d heap allocations in %s at %s:%d", s.Count, caller.Function, caller.File, caller.Line)
	for _, call := range s.Calls[:min(len(s.Calls), 8)] {
		fmt.Fprintf(&b, "\n\t%s (%s:%d)", call.Function, call.File, call.Line)
	}
	return b.String()
}

// A module path need not contain a dot, so standard packages are identified by
// their source directory, which they share with package runtime.
func isOutsideStandardLibrary(f runtime.Frame) bool {
	var pc [1]uintptr
	runtime.Callers(0, pc[:])
	runtimeFrame, _ := runtime.CallersFrames(pc[:]).Next()
	root, _, _ := strings.Cut(runtimeFrame.File, "runtime/extern.go")
	return root != "" && !strings.HasPrefix(f.File, root)
}

// Find calls work once and returns where the process allocated meanwhile.
func Find(work func()) []Site {
	var w Watch
	w.Start()
	work()
	return w.Stop()
}

// A Watch records where the process allocates between Start and Stop. It
// excludes the runtime's own allocations, such as those for a new thread.
type Watch struct {
	rate       int // the MemProfileRate to restore
	before     map[stack]int64
	start, end runtime.MemStats
}

// Start begins watching. It takes a few milliseconds.
func (w *Watch) Start() {
	w.rate, runtime.MemProfileRate = runtime.MemProfileRate, 1
	w.before = readProfile()
	runtime.ReadMemStats(&w.start)
}

// Stop returns the sites that allocated, by descending Count.
func (w *Watch) Stop() []Site {
	defer func() { runtime.MemProfileRate = w.rate }()
	if runtime.ReadMemStats(&w.end); w.end.Mallocs == w.start.Mallocs {
		return nil
	}
	var sites []Site
	for stack, count := range readProfile() {
		if count -= w.before[stack]; count > 0 {
			if calls := resolveCallers(stack); len(calls) > 0 {
				sites = append(sites, Site{count, calls})
			}
		}
	}
	slices.SortFunc(sites, func(a, b Site) int { return int(b.Count - a.Count) })
	return sites
}

type stack [32]uintptr

// readProfile returns the allocation count of each call stack so far.
func readProfile() map[stack]int64 {
	runtime.GC() // The profile lags until a collection has finished.
	var records []runtime.MemProfileRecord
	n, ok := runtime.MemProfile(nil, true)
	for !ok {
		records = make([]runtime.MemProfileRecord, n+256)
		n, ok = runtime.MemProfile(records, true)
	}
	counts := make(map[stack]int64, n)
	for _, r := range records[:n] {
		counts[r.Stack0] += r.AllocObjects
	}
	// The tiny allocator packs small objects into blocks, and profiles only a
	// block's first. A collection discards the partly filled blocks.
	runtime.GC()
	return counts
}

func resolveCallers(s stack) []runtime.Frame {
	var calls []runtime.Frame
	frames := runtime.CallersFrames((&runtime.MemProfileRecord{Stack0: s}).Stack())
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		switch name := f.Function; {
		case strings.HasSuffix(name, "/alloctest.readProfile"), name == "runtime.allocm":
			return nil
		case name != "" && !strings.HasPrefix(name, "runtime.") && !strings.HasPrefix(name, "internal/runtime/"):
			calls = append(calls, f)
		}
	}
	return calls
}
