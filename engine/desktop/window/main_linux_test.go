//go:build cgo

package window

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/internal/xvfb"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// childVariable is set in a process that runs one test on its parent's display.
const childVariable = "AKGL_WINDOW_TEST_CHILD"

const timeout = 20 * time.Second

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		stop, err := startDesktop()
		if err != nil {
			log.Fatal(err)
		}
		defer stop()
	}
	m.Run()
}

// startDesktop adds a window manager to Xvfb, since it is the manager that
// minimizes, closes and gives the focus.
func startDesktop() (stop func(), err error) {
	configPath, err := filepath.Abs("testdata/openbox.xml") // Openbox ignores a relative path.
	if err != nil {
		return nil, err
	}
	stopServer, err := xvfb.Start()
	if err != nil {
		return nil, err
	}
	manager := exec.Command("openbox", "--sm-disable", "--config-file", configPath, "--startup", "xprop -root -f READY 8s -set READY yes")
	if err := manager.Start(); err != nil {
		stopServer()
		return nil, fmt.Errorf("%w; make test installs it", err)
	}
	stop = func() {
		_ = manager.Process.Kill() // It may have exited already.
		_ = manager.Wait()
		stopServer()
	}
	for deadline := time.Now().Add(timeout); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if out, _ := exec.Command("xprop", "-root", "READY").Output(); strings.Contains(string(out), "yes") {
			return stop, nil
		}
	}
	stop()
	return nil, fmt.Errorf("openbox did not start, or xprop is missing; make test installs both")
}

// runInChildProcess reports whether this is the child process. In the parent, it
// first runs the calling test in a child with the additional variables.
func runInChildProcess(t *testing.T, variables ...string) bool {
	t.Helper()
	if os.Getenv(childVariable) != "" {
		return true
	}
	child := exec.Command(os.Args[0], "-test.v", "-test.timeout=2m", "-test.run=^"+t.Name()+"$")
	child.Env = append(append(os.Environ(), childVariable+"=1"), variables...)
	if out, err := child.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
		t.Errorf("%v\n%s", err, out)
	}
	return false
}

func runCommand(t *testing.T, command string, args ...string) string {
	t.Helper()
	out, err := exec.Command(command, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", command, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// A fixture is a window that has the focus, with the State of its latest tick.
type fixture struct {
	*Window
	t     *testing.T
	id    string
	state input.State
}

const jump input.Action = 0

func openFixture(t *testing.T, config Config) *fixture {
	t.Helper()
	var err error
	config.Width, config.Height = cmp.Or(config.Width, 320), cmp.Or(config.Height, 200)
	config.Input, err = input.New(input.Config{Map: input.Map{
		Players: 2,
		Actions: []input.ActionDef{{Name: "jump", Bindings: []string{"space", "pad_a"}}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	w, err := Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	f := &fixture{Window: w, t: t, id: fmt.Sprint(w.glfw.GetX11Window())}
	f.waitUntil("the window has the focus", func() bool { return w.glfw.GetAttrib(glfw.Focused) != 0 && f.state.Focused() })
	return f
}

// runXdotool runs xdotool, with the window's id in place of ID.
func (f *fixture) runXdotool(command string) {
	f.t.Helper()
	runCommand(f.t, "xdotool", strings.Fields(strings.ReplaceAll(command, "ID", f.id))...)
}

func (f *fixture) runFrame() {
	f.Poll()
	f.input.Tick(&f.state)
	f.Swap()
	f.Pace()
}

func (f *fixture) waitUntil(description string, condition func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(timeout); time.Now().Before(deadline); {
		if f.runFrame(); condition() {
			return
		}
	}
	f.t.Fatalf("timed out waiting until %s", description)
}

func (f *fixture) waitUntilSize(width, height int) {
	f.t.Helper()
	f.waitUntil(fmt.Sprintf("the size was %d by %d", width, height), func() bool {
		w, h := f.FramebufferSize()
		return w == width && h == height
	})
}
