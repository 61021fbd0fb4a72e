package determinism_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/gen"
	"github.com/akgl-go/akgl/internal/determinism"
	"github.com/akgl-go/akgl/schema"
)

// copyGame copies testdata/game to a new package of this module, generates its
// code, and returns its directory.
func copyGame(t *testing.T) string {
	t.Helper()
	directory, err := os.MkdirTemp("testdata", "copy")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(directory) })
	if err := os.CopyFS(directory, os.DirFS("testdata/game")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"main.go", "arithmetic.go"} {
		editFile(t, filepath.Join(directory, name), "testdata/game", filepath.ToSlash(directory))
	}
	s, err := schema.Load(filepath.Join(directory, "akgl.yaml"))
	if err == nil {
		err = gen.Write(s, directory)
	}
	if err != nil {
		t.Fatal(err)
	}
	return directory
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func editFile(t *testing.T, name, oldText, newText string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(strings.ReplaceAll(readFile(t, name), oldText, newText)), 0o666); err != nil {
		t.Fatal(err)
	}
}

// assertFindings compares findings with the "expect:" comments in directory,
// apart from those of fixedCategory.
func assertFindings(t *testing.T, directory string, findings []determinism.Finding, fixedCategory string) {
	t.Helper()
	var expected []string
	for _, name := range []string{"main.go", "arithmetic.go", "steering/steering.go"} {
		for i, line := range strings.Split(readFile(t, filepath.Join(directory, name)), "\n") {
			_, categories, _ := strings.Cut(line, "// expect:")
			for category := range strings.FieldsSeq(categories) {
				if category != fixedCategory {
					expected = append(expected, fmt.Sprintf("%s:%d %s", filepath.Base(name), i+1, category))
				}
			}
		}
	}
	for _, finding := range findings {
		if i := slices.Index(expected, fmt.Sprintf("%s:%d %s", filepath.Base(finding.Position.Filename), finding.Position.Line, finding.Category)); i >= 0 {
			expected = slices.Delete(expected, i, i+1)
		} else {
			t.Errorf("unexpected: %v", finding)
		}
	}
	if len(expected) > 0 {
		t.Errorf("not reported: %q", expected)
	}
}

// engineStubs declares what arithmetic.go uses of the engine and the generated code.
const engineStubs = `
type (
	World       struct{}
	EnemyHandle struct{}
	Enemy       struct{ Speed float32; Pos, Vel geom.Vec2 }
	Game        struct{ dt float32 }
)

func (g *Game) DT() float32 { return g.dt }
`

// findFusedLines returns the lines of directory's arithmetic.go that the arm64 compiler
// fuses. Stubs replace the engine, which takes a minute to compile for another processor.
func findFusedLines(t *testing.T, directory string) (lines []string) {
	t.Helper()
	source := strings.NewReplacer(`"github.com/akgl-go/akgl/engine"`, "", "engine.Game", "Game").Replace(readFile(t, filepath.Join(directory, "arithmetic.go")))
	directory = filepath.Join(directory, "stubbed")
	if err := os.CopyFS(directory, fstest.MapFS{"arithmetic.go": {Data: []byte(source + engineStubs)}}); err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(directory)
	command := exec.Command("go", "list", "-export", "-gcflags=-S", ".") // Unlike go build, it does not link.
	command.Dir, command.Env = directory, append(os.Environ(), "GOARCH=arm64", "GOOS=linux", "CGO_ENABLED=0")
	listing, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, listing)
	}
	return slices.DeleteFunc(strings.Split(string(listing), "\n"), func(line string) bool {
		return !strings.Contains(line, "MADD") && !strings.Contains(line, "MSUB") || !strings.Contains(line, "\tF")
	})
}

func TestFindingsAndFixes(t *testing.T) {
	directory := copyGame(t)
	result := determinism.Check(directory)
	if result.Incomplete != nil {
		t.Fatal(result.Incomplete)
	}
	assertFindings(t, directory, result.Findings, "")

	if _, err := determinism.ApplyFixes(result.Findings); err != nil {
		t.Fatal(err)
	}
	if result = determinism.Check(directory); result.Incomplete != nil {
		t.Fatal(result.Incomplete)
	}
	assertFindings(t, directory, result.Findings, "fusion")
	for _, expected := range []string{
		"e.Pos.Y -= float32(a*b*dt) - float32(b*3)", "e.Vel.X = float32(e.Vel.X * (a - b))", "a + T((b-a)*t)", "meters(meters(a)*meters(b)) + 1",
	} {
		if !strings.Contains(readFile(t, filepath.Join(directory, "arithmetic.go")), expected) {
			t.Errorf("the fixed code lacks %q", expected)
		}
	}
}

// The compiler is the reference: after the fixes, it must fuse nothing.
func TestFixedCodeIsNotFused(t *testing.T) {
	directory := copyGame(t)
	editFile(t, filepath.Join(directory, "arithmetic.go"), "akgl:ignore", "")
	if len(findFusedLines(t, directory)) == 0 {
		t.Fatal("the compiler fuses nothing before the fixes")
	}
	if _, err := determinism.ApplyFixes(determinism.Check(directory).Findings); err != nil {
		t.Fatal(err)
	}
	if lines := findFusedLines(t, directory); len(lines) > 0 {
		t.Errorf("still fused:\n%s", strings.Join(lines, "\n"))
	}
}

func TestCodeThatDoesNotCompileIsAnalyzed(t *testing.T) {
	directory := copyGame(t)
	editFile(t, filepath.Join(directory, "main.go"), "_ = s.sprite", "unknown.x[1] *= missing(&s.none, a*b+c); s.absent.y++; _ = T{f: func() {}}; clear(); delete()")
	result := determinism.Check(directory)
	if result.Incomplete == nil || !strings.Contains(result.Incomplete.Error(), "main.go") {
		t.Errorf("Incomplete is %v, expected a compile error", result.Incomplete)
	}
	assertFindings(t, directory, result.Findings, "")
}

func TestTemplateAndExamplesHaveNoFindings(t *testing.T) {
	directories := []string{"../../gen/template"}
	err := filepath.WalkDir("../../examples", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "akgl_gen.go" && !strings.Contains(name, "testdata") {
			directories = append(directories, filepath.Dir(name))
		}
		return err
	})
	if err != nil || len(directories) < 4 {
		t.Fatalf("found only %q: %v", directories, err)
	}
	for _, directory := range directories {
		result := determinism.Check(directory)
		if result.Incomplete != nil {
			t.Errorf("%s: %v", directory, result.Incomplete)
		}
		for _, finding := range result.Findings {
			t.Error(finding)
		}
	}
}
