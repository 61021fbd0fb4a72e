package dev_test

import (
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// waitForStatus waits for a status line that has every one of the "name=value"
// fields, in their printed order, and returns the game's process ID.
func (f *fixture) waitForStatus(fields ...string) (pid string) {
	f.t.Helper()
	pattern := `^status pid=(\d+)`
	for _, field := range fields {
		pattern += `.* ` + regexp.QuoteMeta(field)
	}
	return f.WaitFor(pattern)[1]
}

// waitForBuild waits until akglgen has started go build.
func (f *fixture) waitForBuild() {
	f.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if matches, _ := filepath.Glob(filepath.Join(f.temporary, "akgldev*", "build*")); len(matches) > 0 {
			return
		}
	}
	f.t.Fatal("no build started within a minute")
}

func (f *fixture) findWindow() string {
	f.t.Helper()
	windows := strings.Fields(f.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Dev Test$"))
	if len(windows) != 1 {
		f.t.Fatalf("the game has the windows %v, expected one", windows)
	}
	return windows[0]
}

func (f *fixture) pressKey(key string) {
	f.run("xdotool", "windowfocus", "--sync", f.findWindow(), "key", key)
}

func (f *fixture) getWindowGeometry() string {
	_, geometry, _ := strings.Cut(f.run("xdotool", "getwindowgeometry", f.findWindow()), "\n")
	return geometry
}

func assertSameProcess(t *testing.T, actual, expected string) {
	t.Helper()
	if actual != expected {
		t.Errorf("the game restarted as process %s, expected a reload in process %s", actual, expected)
	}
}

// The steps share one run, in order. The player starts at x=40 and moves to
// x=57, which each step then expects.
func TestChangesApplyToTheRunningWorld(t *testing.T) {
	t.Setenv("AKGL_WINDOW_MAX_FPS", "20") // Software rendering would otherwise take most of the test's CPU time.
	f := newFixture(t)
	f.startDev()
	f.run("xdotool", "windowmove", "--sync", f.findWindow(), "123", "77", "windowsize", "--sync", f.findWindow(), "480", "270")
	geometry := f.getWindowGeometry()
	f.pressKey("Right")
	pid := f.waitForStatus("code=1", "x=57", "health=10", "hero=ff0000", "tile=0000ff", "shader=ff0000", "sound=0.25", "font=8", "music=1", "panel=false")

	t.Log("assets and tables reload in place")
	for _, change := range []struct {
		file     string
		data     []byte
		expected string
	}{
		{"assets/hero.png", encodePNG(8, green), "hero=00ff00"},
		{"assets/hero.png", encodePNG(12, blue), "hero=0000ff"},
		{"data/stats.csv", []byte("Kind;Health\r\nBat;25\r\n"), "health=25"},
		{"assets/fill.frag", encodeShader("0, 1, 0"), "shader=00ff00"},
		{"assets/beep.wav", encodeWAV(0.5), "sound=0.5"},
		{"assets/music.wav", encodeWAV(2), "music=2"}, // The voice's number
		{"assets/title.ttf", encodeFont(12), "font=12"},
		{"data/strings.csv", []byte("key,en\ntitle,Edited\nextra,Added\n"), "title=Edited"},
		{"assets/tiles.png", encodePNG(8, green), "tile=00ff00"},
		{"assets/level.tmx", encodeMap("0"), "tile=000000"},
	} {
		f.writeByRename(change.file, change.data)
		assertSameProcess(t, f.waitForStatus("x=57", change.expected, "panel=false"), pid)
	}

	t.Log("a bad file is shown over the last good version, until it is fixed")
	for _, change := range []struct {
		file                 string
		bad, good            []byte
		message, kept, fixed string
	}{
		{"assets/hero.png", encodePNG(12, red)[:40], encodePNG(12, red), "hero.png: ", "hero=0000ff", "hero=ff0000"},
		{"assets/fill.frag", encodeShader("oops"), encodeShader("0, 0, 1"), "fill.frag:1", "shader=00ff00", "shader=0000ff"},
		{"assets/level.tmx", encodeMap("1")[:90], encodeMap("1"), "level.tmx:", "tile=000000", "tile=00ff00"},
		{"data/stats.csv", []byte("kind,health\nbat,lots"), []byte("kind,health\nbat,30"), "stats.csv:2:2: ", "health=25", "health=30"},
		{"data/stats.csv", []byte("kind,health\nbat,-1"), []byte("kind,health\nbat,35"), "the health is negative", "health=-1", "health=35"},
	} {
		f.writeFile(change.file, change.bad)
		f.waitForStatus("x=57", change.kept, "panel=true")
		f.writeFile(change.file, change.good)
		assertSameProcess(t, f.waitForStatus("x=57", change.fixed, "panel=false"), pid)
		if !strings.Contains(f.Transcript(), change.message) {
			t.Errorf("expected %q in:\n%s", change.message, f.Transcript())
		}
	}

	t.Log("a burst ends with its last version")
	for i := range 50 {
		f.writeFile("assets/hero.png", encodePNG(12, color.RGBA{R: uint8(i + 1), A: 255}))
	}
	assertSameProcess(t, f.waitForStatus("x=57", "hero=320000", "panel=false"), pid)

	t.Log("a file that the game reads for itself restarts it, with the edited sheets")
	f.writeFile("assets/motto.txt", []byte("second"))
	f.waitForStatus("x=57", "health=35", "title=Edited", "motto=second", "starts=1")

	t.Log("a change to the code, saved again while it builds")
	f.replaceText("main.go", "codeVersion = 1", "codeVersion = 9")
	f.waitForBuild()
	f.replaceText("main.go", "codeVersion = 9", "codeVersion = 2")
	f.waitForStatus("code=2", "x=57", "health=35", "hero=320000", "starts=1")
	f.WaitFor("restarted in the same world")

	t.Log("a change to the schema migrates the world")
	f.replaceText("akgl.yaml", "lives: {type: int16, default: 3}", "mana: {type: uint8, default: 7}\n      hearts: {type: int64, was: lives}")
	pid = f.waitForStatus("code=2", "x=57", "player={Mana:7 Hearts:3}")
	f.WaitFor("restarted in the same world")

	t.Log("a compile error")
	f.replaceText("main.go", "codeVersion = 2", "codeVersion = three")
	f.WaitFor(`main.go:\d+:\d+: undefined: three`)
	assertSameProcess(t, f.waitForStatus("code=2", "x=57", "panel=true"), pid)
	f.pressKey("Right")
	f.waitForStatus("code=2", "x=74", "panel=true")
	f.replaceText("main.go", "codeVersion = three", "codeVersion = 3")
	pid = f.waitForStatus("code=3", "x=74", "panel=false")
	f.WaitFor("restarted in the same world")
	if actual := f.getWindowGeometry(); actual != geometry {
		t.Errorf("the window is at\n%s\nexpected\n%s", actual, geometry)
	}

	t.Log("after a panic or a hang, the next change continues from the last restart")
	for health, message := range map[string]string{"666": "the game failed", "777": "hanging"} {
		f.writeFile("data/stats.csv", []byte("kind,health\nbat,"+health))
		f.WaitFor(message)
		f.writeFile("data/stats.csv", []byte("kind,health\nbat,40"))
		pid = f.waitForStatus("code=3", "x=74", "health=40")
		f.WaitFor("restarted in the same world")
	}

	t.Log("a schema that cannot load the world leaves the old build running, until Enter")
	f.replaceText("akgl.yaml", "mana: {type: uint8, default: 7}", "mana: bool")
	f.WaitFor("does not load into the new build")
	assertSameProcess(t, f.waitForStatus("x=74", "panel=true"), pid)
	f.pressKey("Right")
	f.waitForStatus("x=91", "panel=true")
	io.WriteString(f.Stdin, "\n")
	f.waitForStatus("x=40", "player={Mana:false Hearts:0}", "starts=2", "panel=false")
	f.WaitFor("started a new world")

	t.Log("slots are apart from the player's, and quitting leaves nothing behind")
	f.pressKey("F5")
	f.WaitFor("saved a slot")
	f.pressKey("Escape")
	f.WaitForExit()
	for pattern, expectedCount := range map[string]int{
		filepath.Join(f.home, "data/*/*.save"): 0, filepath.Join(f.home, "cache/akglgen/*/quick.save"): 1, filepath.Join(f.temporary, "*"): 0,
		filepath.Join(f.directory, "portable"): 0, filepath.Join(f.home, "cache/akglgen/*/early.save"): 1, filepath.Join(f.home, "cache/akglgen/*/*/early.save"): 1,
	} {
		if matches, _ := filepath.Glob(pattern); len(matches) != expectedCount {
			t.Errorf("%s matches %v, expected %d files", pattern, matches, expectedCount)
		}
	}
	f.run(f.akglgen, "check")

	t.Log("the game ends even if akglgen is killed")
	f.startDev()
	f.Process.Kill()
	f.WaitForExit() // The game shares the output, so this waits for it too.

	t.Log("a release build has none of the dev code")
	release := filepath.Join(f.temporary, "release")
	f.run("go", "build", "-ldflags=-w", "-o", release, ".")
	symbols := f.run("go", "tool", "nm", release)
	devSymbol := regexp.MustCompile(`akgl-go/.*(devlink|devSession|hotreload|Reload|\.reload|SwapProgram).*|encoding/gob.*`)
	if found := devSymbol.FindAllString(symbols, 5); len(found) > 0 || !strings.Contains(symbols, "asset.(*Loader).Sprite") {
		t.Errorf("the release build has the symbols %q, expected the asset loader and no dev code", found)
	}
}

// Each row is the time from a file's first change notification until the game has presented a frame
// with the change. For code, overhead-ms excludes go build's own time.
func BenchmarkSaveToFrame(b *testing.B) {
	f := newFixture(b)
	f.startDev()
	for _, row := range []struct {
		name, file string
		encode     func(version int) []byte
	}{
		{"image", "assets/hero.png", func(i int) []byte { return encodePNG(1024, color.Gray{uint8(i)}) }},
		{"map", "assets/level.tmx", func(i int) []byte { return encodeMap(fmt.Sprint(i % 2)) }},
		{"shader", "assets/fill.frag", func(i int) []byte { return encodeShader(fmt.Sprintf("0.%d, 0, 0", i)) }},
		{"sound", "assets/beep.wav", func(i int) []byte { return encodeWAV(float64(1 + i%2)) }},
		{"table", "data/stats.csv", func(i int) []byte { return fmt.Appendf(nil, "kind,health\nbat,%d", i) }},
		{"code", "extra.go", func(int) []byte {
			return fmt.Appendf(nil, "package main\n\nfunc init() { println(%d) }\n", time.Now().UnixNano())
		}},
	} {
		b.Run(row.name, func(b *testing.B) {
			var totalMillis, buildMillis int
			for i := 0; b.Loop(); i++ {
				f.writeByRename(row.file, row.encode(i))
				match := f.WaitFor(`^akglgen dev: re(?:loaded|started) .* in (\d+) ms(?:, of which go build took (\d+) ms)?$`)
				total, _ := strconv.Atoi(match[1])
				build, _ := strconv.Atoi(match[2]) // It is 0 for a reload.
				totalMillis, buildMillis = totalMillis+total, buildMillis+build
			}
			b.ReportMetric(0, "ns/op") // It would include encoding the file.
			b.ReportMetric(float64(totalMillis)/float64(b.N), "ms")
			if buildMillis > 0 {
				b.ReportMetric(float64(totalMillis-buildMillis)/float64(b.N), "overhead-ms")
			}
		})
	}
}
