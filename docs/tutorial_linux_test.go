// Package docs_test follows the tutorial, to keep it true.
package docs_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/internal/devtest"
	"github.com/akgl-go/akgl/internal/xvfb"
)

// The tutorial's blocks are taken in order: a console block is run, a diff is
// applied, and a go or csv block is a new file, named on its first line.
func TestTutorial(t *testing.T) {
	stop, err := xvfb.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	r := newTutorialRunner(t)
	for _, block := range fenced.FindAllStringSubmatch(r.readFile("docs/tutorial.md"), -1) {
		switch kind, body := block[1], block[2]; kind {
		case "console":
			steps := strings.Split("\n"+body, "\n$ ")
			r.followDev(strings.TrimSpace(steps[0]))
			for _, step := range steps[1:] {
				command, expectedOutput, _ := strings.Cut(strings.TrimSpace(step), "\n")
				r.runCommandLine(command, expectedOutput)
			}
		case "diff":
			r.applyDiff(body)
		case "go", "csv":
			name, code, _ := strings.Cut(strings.TrimLeft(body, "/# "), "\n\n")
			r.writeFile(name, code)
		default:
			t.Fatalf("a block of kind %q would go untested:\n%s", kind, body)
		}
	}

	if unformatted := r.run("go", "fmt"); unformatted != "" {
		t.Errorf("the edits leave these unformatted: %s", unformatted)
	}
	if capacity := r.findGroup(r.readFile("akgl.yaml"), `Berry:\s+capacity: (\d+)`); capacity != "64" {
		t.Errorf("Berry's capacity is %s after tuning, expected its min_capacity, 64", capacity)
	}
	if len(r.saves) != 2 {
		t.Fatalf("the game saved %d times, expected once in each version", len(r.saves))
	}
	berries, snacks := r.findGroup(r.saves[0], `"berries": (\d+)`), r.findGroup(r.saves[1], `"snacks": (\d+)`)
	if berries == "0" || snacks != berries {
		t.Errorf("%s berries before the patch became %s snacks", berries, snacks)
	}
}

// windowEnvironment is for the steps that open a real window. A low frame rate
// leaves the processor to the builds, since rendering is in software.
var windowEnvironment = []string{"CGO_ENABLED=1", "AKGL_SOUND_MUTE=true", "AKGL_WINDOW_WIDTH=320", "AKGL_WINDOW_MAX_FPS=10"}

// A tutorialRunner works through the tutorial, with no network.
type tutorialRunner struct {
	*testing.T
	dir            string // the current directory
	temp           string // substitutes for the clone's parent directory and the home directory
	env            []string
	playTestSource string           // the source of the test that substitutes for "go run ."
	dev            *devtest.Command // while akglgen dev runs
	quickSave      string
	saves          []string // as JSON, after each time the game was played
}

func newTutorialRunner(t *testing.T) *tutorialRunner {
	clone, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	r := &tutorialRunner{T: t, dir: clone, temp: t.TempDir()}
	r.playTestSource = r.readFile("docs/testdata/play_test.go")
	// Saves go to a new home, but the go command keeps its own directories.
	if config, err := os.UserConfigDir(); err == nil {
		t.Setenv("XDG_CONFIG_HOME", config)
	}
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOENV"} {
		r.env = append(r.env, name+"="+r.run("go", "env", name))
	}
	r.run("go", "mod", "tidy", "-diff") // It downloads the modules that init needs, if the cache lacks any.
	for _, name := range []string{"HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "AppData"} {
		t.Setenv(name, r.temp)
	}
	directory, err := save.Game{URI: "com.example.mygame"}.Folder()
	if err != nil {
		t.Fatal(err)
	}
	r.quickSave = filepath.Join(directory, "quick.save")
	r.env = append(r.env, "QUICK_SAVE="+r.quickSave, "CGO_ENABLED=0", "GOPROXY=off", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOWORK=off")
	return r
}

// runCommandLine runs a command line. If expectedOutput is set, it must print
// that text, and fail unless it is akglgen dev.
func (r *tutorialRunner) runCommandLine(line, expectedOutput string) {
	words := strings.Fields(line)
	for i, word := range words {
		if name, ok := strings.CutPrefix(word, "../"); ok {
			words[i] = filepath.Join(r.temp, name)
		}
	}
	switch {
	case words[0] == "cd":
		r.dir = words[1]
	case strings.HasSuffix(line, "go run ."):
		r.play(words[:len(words)-3])
	case strings.HasSuffix(line, "akglgen dev"):
		r.startDev(words)
		r.followDev(expectedOutput)
	case strings.HasSuffix(line, "akglgen package"):
		r.packageAndPlay(words)
	case expectedOutput == "":
		r.run(words...)
	default:
		if out, err := r.tryCommand(nil, words); err == nil || !strings.Contains(out, expectedOutput) {
			r.Fatalf("%s: %v\n%s\nexpected a failure that says: %s", line, err, out, expectedOutput)
		}
	}
}

// startDev runs akglgen dev in a window, in the background.
func (r *tutorialRunner) startDev(words []string) {
	r.dev = devtest.Start(r, r.newCommand(windowEnvironment, words))
}

// packageAndPlay makes the archive, unpacks it, and runs the game that it holds.
func (r *tutorialRunner) packageAndPlay(words []string) {
	// The build cache has the C bindings without -trimpath, and they take minutes to compile.
	if out, err := r.tryCommand([]string{"CGO_ENABLED=1", "GOFLAGS=-trimpath=false"}, words); err != nil {
		r.Fatalf("packaging: %v\n%s", err, out)
	}
	name := "mygame-0.1.0-linux-" + runtime.GOARCH
	r.run("tar", "-xf", filepath.Join("dist", name+".tar.gz"), "-C", r.temp)
	if out, err := r.tryCommand(append(windowEnvironment, "AKGL_FRAMES=5"), []string{filepath.Join(r.temp, name, "mygame")}); err != nil {
		r.Fatalf("playing the archive: %v\n%s", err, out)
	}
}

// followDev handles a console line that is not a command: ^C, or output of akglgen dev.
func (r *tutorialRunner) followDev(line string) {
	if line == "^C" {
		r.dev.Stop()
		r.run("go", "tool", "akglgen", "check") // It has kept akgl_gen.go up to date.
	} else if line != "" {
		r.dev.WaitFor("^" + regexp.QuoteMeta(line))
	}
}

// play substitutes for "go run .". Until the game can save, its own test plays it.
func (r *tutorialRunner) play(env []string) {
	if _, err := os.Stat(filepath.Join(r.dir, "save.go")); err != nil {
		r.run("go", "test")
		return
	}
	r.writeFile("play_test.go", r.playTestSource)
	if out, err := r.tryCommand(env, []string{"go", "test", "-run", "TestPlay"}); err != nil {
		r.Fatalf("playing: %v\n%s", err, out)
	}
	r.saves = append(r.saves, r.run("go", "tool", "akglgen", "dump", r.quickSave))
}

// applyDiff makes a diff's changes. "--- " names a file, "@@" separates changes,
// and what each change replaces must be in its file exactly once.
func (r *tutorialRunner) applyDiff(diff string) {
	for _, part := range strings.Split("\n"+strings.TrimSuffix(diff, "\n"), "\n--- ")[1:] {
		name, changes, _ := strings.Cut(part, "\n")
		text := r.readFile(name)
		for change := range strings.SplitSeq(changes, "\n@@\n") {
			before, after := "\n", "\n"
			for line := range strings.SplitSeq(change, "\n") {
				if line[0] != '+' {
					before += line[1:] + "\n"
				}
				if line[0] != '-' {
					after += line[1:] + "\n"
				}
			}
			if n := strings.Count(text, before); n != 1 {
				r.Fatalf("%s holds these lines %d times, expected once:%s", name, n, before)
			}
			text = strings.Replace(text, before, after, 1)
		}
		r.writeFile(name, text)
	}
}

func (r *tutorialRunner) newCommand(env, words []string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = r.dir
	cmd.Env = slices.Concat(cmd.Environ(), r.env, env)
	return cmd
}

func (r *tutorialRunner) tryCommand(env, words []string) (string, error) {
	out, err := r.newCommand(env, words).CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func (r *tutorialRunner) run(words ...string) string {
	out, err := r.tryCommand(nil, words)
	if err != nil {
		r.Fatalf("%s: %v\n%s", strings.Join(words, " "), err, out)
	}
	return out
}

// findGroup returns what the pattern's one group matches in text.
func (r *tutorialRunner) findGroup(text, pattern string) string {
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		r.Fatalf("nothing matches %s in:\n%s", pattern, text)
	}
	return match[1]
}

func (r *tutorialRunner) readFile(name string) string {
	data, err := os.ReadFile(filepath.Join(r.dir, name))
	if err != nil {
		r.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func (r *tutorialRunner) writeFile(name, text string) {
	path := filepath.Join(r.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		r.Fatal(err)
	}
}
