// Package windowed times akgl's frames against Ebitengine's. Each technique
// runs in its own process and window, and is blocked while another is sampled.
// Without a display, each window gets its own Xvfb server, so that no window
// occludes another.
package windowed

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/akgl-go/akgl/bench/harness"
	"github.com/akgl-go/akgl/internal/xvfb"
)

// A Scope is the part of a frame that a row times.
type Scope int

// The scopes. The first two disable Mesa's rasterizer with GALLIUM_NOOP=1.
const (
	DrawCalls              Scope = iota // the drawing calls only
	FrameWithoutRasterizer              // events, drawing and the buffer swap
	WholeFrame                          // the same, with rasterization
)

// A Row is one benchmark.
type Row struct {
	Name      string
	Target    float64
	Scope     Scope
	ItemCount int // the frame time is divided by this
	// Run is akgl's side. It runs frames until its [Timer] returns false, or
	// passes one frame to [WriteScreenshot] if [IsScreenshotRun] is true.
	Run func()
}

// rowVariable names the row for which this process is akgl's side. The prefix
// AKGL_ is reserved for engine properties.
const rowVariable = "BENCH_ROW"

// Main is [harness.Main] for windowed rows. peerPackage is the import path of
// a program that calls ebitengine.Main.
func Main(peerPackage string, rows ...Row) {
	r := runner{peerPackage: peerPackage, useXvfb: os.Getenv("DISPLAY") == "" && runtime.GOOS == "linux"}
	var harnessRows []harness.Row
	for _, row := range rows {
		if row.Name == os.Getenv(rowVariable) {
			row.Run()
			return
		}
		harnessRows = append(harnessRows, harness.Row{
			Name: row.Name, Target: row.Target, SampleCount: 7,
			Setup: func() harness.Comparison { return r.startRow(row) },
		})
	}
	err := harness.RunRows(harnessRows...)
	r.close()
	harness.ExitOnError(err)
}

// A runner owns the child processes and their temporary directory.
type runner struct {
	peerPackage   string
	tempDirectory string
	useXvfb       bool
	displays      []string
	stopServers   []func()
	stopProcesses []func() // of the current row
}

func (r *runner) startRow(row Row) harness.Comparison {
	r.stopRow()
	ourProgram, err := os.Executable()
	r.exitOnError("locating the executable", err)
	if r.tempDirectory == "" {
		r.tempDirectory, err = os.MkdirTemp("", "akgl-bench")
		r.exitOnError("creating a temporary directory", err)
		build := exec.Command("go", "build", "-o", r.tempDirectory, r.peerPackage)
		build.Stderr = os.Stderr
		r.exitOnError("building "+r.peerPackage, build.Run())
	}
	peerProgram := filepath.Join(r.tempDirectory, filepath.Base(r.peerPackage))
	listing, err := r.newCommand(row, 0, peerProgram, row.Name).Output()
	r.exitOnError("listing the techniques of "+row.Name, err)
	techniques := strings.Split(strings.TrimSpace(string(listing)), "\n")

	c := harness.Comparison{Ours: r.startSampler(row, r.newCommand(row, 0, ourProgram))}
	for i, technique := range techniques {
		sampler := r.startSampler(row, r.newCommand(row, 1+i, peerProgram, row.Name, technique))
		c.Peers = append(c.Peers, harness.Peer{Name: technique, Sample: sampler})
	}
	var expected []byte
	c.Verify = func(peerIndex int) (string, error) {
		if expected == nil {
			expected = r.captureScreenshot(r.newCommand(row, 0, ourProgram))
		}
		return compareScreenshots(expected, r.captureScreenshot(r.newCommand(row, 0, peerProgram, row.Name, techniques[peerIndex])))
	}
	return c
}

func (r *runner) newCommand(row Row, displayIndex int, program string, arguments ...string) *exec.Cmd {
	command := exec.Command(program, arguments...)
	command.Env, command.Stderr = append(os.Environ(), rowVariable+"="+row.Name), os.Stderr
	if r.useXvfb {
		for len(r.displays) <= displayIndex {
			stop, err := xvfb.Start()
			r.exitOnError("starting Xvfb", err)
			r.displays, r.stopServers = append(r.displays, os.Getenv("DISPLAY")), append(r.stopServers, stop)
		}
		command.Env = append(command.Env, "DISPLAY="+r.displays[displayIndex])
	}
	return command
}

func (r *runner) captureScreenshot(command *exec.Cmd) (pixels []byte) {
	command.Env = append(command.Env, screenshotVariable+"=1")
	pixels, err := command.Output()
	r.exitOnError("capturing a screenshot from "+command.String(), err)
	return pixels
}

// startSampler starts a process that implements the protocol of [Timer], and
// waits until it is ready.
func (r *runner) startSampler(row Row, command *exec.Cmd) harness.Sampler {
	if row.Scope != WholeFrame {
		command.Env = append(command.Env, "GALLIUM_NOOP=1")
	}
	requests, err := command.StdinPipe()
	r.exitOnError(row.Name, err)
	output, err := command.StdoutPipe()
	r.exitOnError(row.Name, err)
	replies := bufio.NewReader(output)
	r.exitOnError(row.Name, command.Start())
	r.stopProcesses = append(r.stopProcesses, func() {
		if err := errors.Join(requests.Close(), command.Wait()); err != nil {
			log.Printf("%s: %v", command, err)
		}
	})
	_, err = replies.ReadString('\n')
	r.exitOnError("starting "+command.String(), err)
	return func() float64 {
		var drawTime, frameTime float64
		_, err := io.WriteString(requests, "\n")
		if err == nil {
			_, err = fmt.Fscanln(replies, &drawTime, &frameTime)
		}
		r.exitOnError("sampling "+command.String(), err)
		if row.Scope == DrawCalls {
			return drawTime / float64(row.ItemCount)
		}
		return frameTime / float64(row.ItemCount)
	}
}

// exitOnError stops the child processes and exits if err is not nil.
func (r *runner) exitOnError(operation string, err error) {
	if err != nil {
		r.close()
		log.Fatalf("%s: %v", operation, err)
	}
}

func (r *runner) stopRow() {
	for _, stop := range r.stopProcesses {
		stop()
	}
	r.stopProcesses = nil
}

func (r *runner) close() {
	r.stopRow()
	for _, stop := range r.stopServers {
		stop()
	}
	_ = os.RemoveAll(r.tempDirectory) // A leftover temporary directory is harmless.
}
