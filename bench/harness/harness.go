// Package harness times akgl against its peers and prints one row per benchmark.
//
// Each directory of bench is a program named after the prefix of its rows, so
// that peers with conflicting C symbols are never linked together.
package harness

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/pprof"
	"slices"
	"strings"
	"time"
)

const (
	defaultSampleCount = 15
	// A peer is eliminated when the fastest of its trialSampleCount samples
	// exceeds the fastest peer's by eliminationFactor.
	trialSampleCount  = 2
	eliminationFactor = 1.2
)

// A Sampler runs a workload and returns the nanoseconds per operation.
type Sampler func() float64

// A Peer is one competing implementation or technique.
type Peer struct {
	Name   string
	Sample Sampler
}

// A Comparison is the prepared workload of one row.
type Comparison struct {
	Ours Sampler
	// Peers are the candidates. The fastest determines the ratio.
	Peers []Peer
	// References are printed in the row's notes and do not affect the ratio.
	References []Peer
	// Verify returns an error unless akgl and Peers[peerIndex] compute the same
	// outputs. It runs after sampling, and its note is printed with the row.
	Verify func(peerIndex int) (note string, err error)
}

// A Row is one benchmark.
type Row struct {
	Name        string
	Target      float64           // the minimum expected ratio of the peer's time to ours
	SampleCount int               // per implementation; 0 selects defaultSampleCount
	Setup       func() Comparison // called only if the row is selected
}

// NewSampler returns a Sampler that repeats work, which performs
// operationCount operations, for at least minDuration.
func NewSampler(minDuration time.Duration, operationCount int, work func()) Sampler {
	return func() float64 {
		start := time.Now()
		for callCount := 1; ; callCount++ {
			work()
			if elapsed := time.Since(start); elapsed >= minDuration {
				return float64(elapsed.Nanoseconds()) / float64(callCount*operationCount)
			}
		}
	}
}

// ExitOnError terminates the program if err is not nil.
func ExitOnError(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must returns value, or terminates the program if err is not nil.
func Must[T any](value T, err error) T {
	ExitOnError(err)
	return value
}

// Main is [RunRows] for a program that needs no cleanup.
func Main(rows ...Row) { ExitOnError(RunRows(rows...)) }

// RunRows measures and prints the rows that the command line selects. A row
// that fails verification is not printed, and does not stop the later rows.
func RunRows(rows ...Row) error {
	prefix := flag.String("only", "", "run the rows whose names start with this `prefix`")
	useMinimum := flag.Bool("best", false, "report the minimum sample instead of the median, for tuning on a loaded machine")
	checkOnly := flag.Bool("check", false, "verify the outputs of every candidate peer, and take one sample of each")
	markdown := flag.Bool("markdown", false, "print Markdown table rows instead of tab-separated values")
	documentPath := flag.String("update", "", "replace the measured rows in the tables of this Markdown `file`")
	profilePath := flag.String("cpuprofile", "", "write a CPU profile to this `file`")
	flag.Parse()
	log.SetFlags(0)
	if *profilePath != "" {
		defer startProfile(*profilePath)()
	}
	var failures []error
	for _, row := range rows {
		if !strings.HasPrefix(row.Name, *prefix) {
			continue
		}
		if *checkOnly {
			if err := row.verifyAllPeers(); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", row.Name, err))
			}
			continue
		}
		result, err := row.measure(*useMinimum)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", row.Name, err))
			continue
		}
		if *markdown {
			fmt.Println(result.formatMarkdown())
		} else {
			fmt.Println(result.formatTSV())
		}
		if *documentPath != "" {
			if err := updateDocument(*documentPath, result); err != nil {
				return err
			}
		}
	}
	return errors.Join(failures...)
}

func (r Row) verifyAllPeers() error {
	c := r.Setup()
	ours := c.Ours()
	for _, reference := range c.References {
		reference.Sample()
	}
	for i, peer := range c.Peers {
		nanoseconds := peer.Sample()
		note, err := c.Verify(i)
		if err != nil {
			return fmt.Errorf("%s: %w", peer.Name, err)
		}
		fmt.Printf("ok\t%s\t%s\t%s\t%s\t%s\n", r.Name, formatDuration(ours), peer.Name, formatDuration(nanoseconds), note)
	}
	return nil
}

// measure interleaves the samples of all implementations, so that a change in
// machine load affects each equally.
func (r Row) measure(useMinimum bool) (result, error) {
	c := r.Setup()
	finalists := selectFinalists(c.Peers)
	samplers := []Sampler{c.Ours}
	for _, peerIndex := range finalists {
		samplers = append(samplers, c.Peers[peerIndex].Sample)
	}
	for _, reference := range c.References {
		samplers = append(samplers, reference.Sample)
	}
	if r.SampleCount == 0 {
		r.SampleCount = defaultSampleCount
	}
	samples := make([][]float64, len(samplers))
	for range 1 + r.SampleCount {
		for i, sample := range samplers {
			samples[i] = append(samples[i], sample())
		}
	}
	times := make([]float64, len(samplers))
	for i := range samples {
		sorted := slices.Sorted(slices.Values(samples[i][1:])) // The first sample is the warm-up.
		if times[i] = sorted[len(sorted)/2]; useMinimum {
			times[i] = sorted[0]
		}
	}
	peerTimes, referenceTimes := times[1:1+len(finalists)], times[1+len(finalists):]
	peerTime := slices.Min(peerTimes)
	peerIndex := finalists[slices.Index(peerTimes, peerTime)]
	note, err := c.Verify(peerIndex)
	var notes []string
	for i, reference := range c.References {
		notes = append(notes, reference.Name+": "+formatDuration(referenceTimes[i]))
	}
	if note != "" {
		notes = append(notes, note)
	}
	return result{r.Name, c.Peers[peerIndex].Name, strings.Join(notes, "; "), times[0], peerTime, r.Target}, err
}

// selectFinalists returns the indexes of the peers that may be the fastest.
func selectFinalists(peers []Peer) (indexes []int) {
	if len(peers) == 1 {
		return []int{0}
	}
	times := make([]float64, len(peers))
	for trial := range trialSampleCount {
		for i, peer := range peers {
			if nanoseconds := peer.Sample(); trial == 0 || nanoseconds < times[i] {
				times[i] = nanoseconds
			}
		}
	}
	for i, nanoseconds := range times {
		if nanoseconds <= eliminationFactor*slices.Min(times) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func startProfile(path string) (stop func()) {
	file := Must(os.Create(path))
	ExitOnError(pprof.StartCPUProfile(file))
	return func() {
		pprof.StopCPUProfile()
		ExitOnError(file.Close())
	}
}
