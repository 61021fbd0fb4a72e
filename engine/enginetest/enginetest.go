// Package enginetest runs a game in its own tests: headless, with scripted
// input, and failing on any allocation in a frame or any engine limit reached.
//
//	func TestPlay(t *testing.T) {
//		play := enginetest.Start(t, config(NewWorld()))
//		play.Devices.SetAxis(0, AxisMoveX, 1)
//		play.Frames(600, nil)
//	}
//
// Allocations are the whole process's, so these tests must not be parallel.
package enginetest

import (
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/akgl-go/akgl/arena/limit"
	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/report"
	"github.com/akgl-go/akgl/engine/ui/host"
	"github.com/akgl-go/akgl/internal/alloctest"
)

// A Play is a game under test.
type Play struct {
	*engine.Game

	t        testing.TB
	world    engine.World
	ui       host.Layer[*engine.Game]
	watch    alloctest.Watch
	watching bool
	sites    []alloctest.Site
	reached  *limit.Counter
}

// Start starts a game, and closes it when the test ends. Its save slots are in
// a temporary directory, unless config names one; a profile outside the temporary
// directories is read but never written. Of the environment it reads only
// AKGL_RECORD and AKGL_REPORT, whose file covers all of a package's tests.
func Start(t testing.TB, config engine.Config) *Play {
	t.Helper()
	p := &Play{t: t, world: config.World, ui: config.UI}
	if config.Environment == nil {
		config.Environment = []string{"AKGL_RECORD=" + os.Getenv("AKGL_RECORD")}
	}
	if config.Properties.SaveFolder == "" {
		config.Properties.SaveFolder = t.TempDir()
	}
	onLimit, onLoading := config.OnLimit, config.OnLoading
	config.OnLimit = func(g *engine.Game, c *limit.Counter) {
		if p.reached = c; onLimit != nil {
			onLimit(g, c)
		}
	}
	config.OnLoading = func(g *engine.Game, loading bool) {
		if loading && p.watching {
			p.stopWatch()
		}
		if onLoading != nil {
			onLoading(g, loading)
		}
		if !loading && p.watching {
			p.watch.Start()
		}
	}
	var err error
	if p.Game, err = engine.New(config); err != nil {
		t.Fatalf("starting the game: %v", err)
	}
	t.Cleanup(func() {
		if err := errors.Join(p.Close(), p.addToReport()); err != nil {
			t.Errorf("closing the game: %v", err)
		}
	})
	return p
}

// combinedReport is the report of every game that this process has closed.
var combinedReport struct {
	sync.Mutex
	report.Report
}

func (p *Play) addToReport() error {
	path := os.Getenv("AKGL_REPORT")
	if path == "" {
		return nil
	}
	combinedReport.Lock()
	defer combinedReport.Unlock()
	run := p.Report()
	run.Allocations = 0 // The process's count includes the test's own.
	for _, site := range p.sites {
		run.Allocations += uint64(site.Count)
	}
	combinedReport.Add(run)
	return combinedReport.WriteFile(path)
}

// Replay starts a game and plays a recorded file to its end, as [Play.Frames]
// would. It fails the test at the first tick that differs from the recording.
func Replay(t testing.TB, config engine.Config, path string) *Play {
	t.Helper()
	config.Properties.Replay = path
	p := Start(t, config)
	p.Frames(math.MaxInt, nil)
	return p
}

// Frames plays n frames of one tick's time each, or fewer if the game quits.
// Before each it calls script, unless that is nil, with the number of the frame
// from 0; the script feeds the game's Devices.
//
// It stops the test if a frame fails, if one of the engine's limits refuses
// something, or if anything allocates outside [engine.Game.Loading] and the
// writing of autosaves. It then names the function and the line.
func (p *Play) Frames(n int, script func(frame int)) {
	p.t.Helper()
	p.playAndCheck(n, func(frame int) bool {
		if script != nil {
			script(frame)
		}
		return false
	})
}

// Until plays as [Play.Frames] does until done, which it calls before each
// frame, reports true. It stops the test if that takes more than n frames.
func (p *Play) Until(n int, done func() bool) {
	p.t.Helper()
	finished := false
	p.playAndCheck(n, func(int) bool {
		finished = done()
		return finished
	})
	if !finished && !done() {
		p.t.Fatalf("frame %d: still waiting after %d frames", p.Game.Frames(), n)
	}
}

func (p *Play) playAndCheck(n int, stop func(frame int) bool) {
	p.t.Helper()
	err := p.playWatched(n, stop)
	if err != nil && !errors.Is(err, engine.ErrQuit) {
		p.t.Fatalf("frame %d: %v", p.Game.Frames(), err)
	}
	if p.reached != nil {
		p.t.Fatalf("frame %d: %s", p.Game.Frames(), p.reached.AppendMessage(nil))
	}
	for _, site := range p.sites {
		p.t.Errorf("a frame must not allocate, but there were %v", site)
	}
	if len(p.sites) > 0 {
		p.t.FailNow()
	}
}

func (p *Play) playWatched(n int, stop func(frame int) bool) (err error) {
	p.watching = true
	p.watch.Start()
	defer func() {
		p.stopWatch()
		p.watching = false
	}()
	for frame := 0; frame < n && err == nil && p.reached == nil && !stop(frame); frame++ {
		err = p.Advance(p.TickDuration())
	}
	return err
}

func (p *Play) stopWatch() {
	p.sites = append(p.sites, slices.DeleteFunc(p.watch.Stop(), writesAutosave)...)
}

// writesAutosave reports a site on the goroutine that writes autosaves, which
// is no part of a frame.
func writesAutosave(s alloctest.Site) bool {
	return strings.Contains(s.Calls[len(s.Calls)-1].Function, "/engine/save.")
}
