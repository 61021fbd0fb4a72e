package gen

import (
	"bytes"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/internal/golden"
	"github.com/akgl-go/akgl/schema"
)

const gameBlock = "game: {name: Test, version: 1.0.0, uri: com.example.test}\n"

func mustParse(t testing.TB, src string) *schema.Schema {
	t.Helper()
	s, err := schema.Parse("akgl.yaml", []byte(src), nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// The generated files in the repository are also the emitter's golden files.
func TestCommittedOutputIsFresh(t *testing.T) {
	found := 0
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != FileName {
			return err
		}
		found++
		dir, load := filepath.Dir(path), schema.Builtin
		if filepath.Base(dir) != "generated" {
			load = func() (*schema.Schema, error) { return schema.Load(filepath.Join(dir, schema.FileName)) }
		}
		s, err := load()
		if err == nil && golden.Updating() {
			err = Write(s, dir)
		} else if err == nil {
			err = Check(s, dir)
		}
		if err != nil {
			t.Errorf("%v\n(go test ./gen -run Fresh -update regenerates every one)", err)
		}
		return nil
	})
	if err != nil || found < 3 {
		t.Errorf("found %d generated files: %v", found, err)
	}
}

func runGo(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func TestImports(t *testing.T) {
	for pkg, banned := range map[string]string{
		"../cmd/akglgen":    generatedPkg, // so that it builds when that is broken
		"./internal/ledger": generatedPkg + " " + enginePkg,
	} {
		deps := runGo(t, ".", "list", "-deps", pkg)
		for path := range strings.FieldsSeq(banned) {
			if strings.Contains(deps, path+"\n") {
				t.Errorf("%s imports %s", pkg, path)
			}
		}
	}
}

func TestHotMethodsInline(t *testing.T) {
	out := runGo(t, ".", "build", "-gcflags=-m", "./internal/ledger")
	for _, method := range []string{"Get", "All", "Len"} {
		if !strings.Contains(out, "can inline (*LoanPool)."+method+"\n") {
			t.Errorf("%s cannot be inlined", method)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	comments := []string{"go:generate echo", "+build ignore", "go:build ignore", "*/ func init() { /*", "//line other.go:1", "a\ufeffb\u202ec", "lint:file-ignore all no"}
	s := mustParse(t, "game: {name: '\"); panic(`', version: 1.0.0, uri: \"*/\"}\ntypes:\n  #"+strings.Join(comments, "\n  #")+"\n  Coin: {capacity: 1}")
	src, err := emit(s, &goPackage{name: "game"})
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), FileName, src, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	directivePattern := regexp.MustCompile(`^(/\*|//[^ ]|// *(go:|\+build|lint:))|\x{202e}`)
	for _, group := range file.Comments {
		for _, c := range group.List {
			if directivePattern.MatchString(c.Text) {
				t.Errorf("emitted %s", c.Text)
			}
		}
	}
	for _, expected := range []string{"// */ func init() { /*", `// "+build ignore"`, "\"\\\"); panic(`\""} {
		if !bytes.Contains(src, []byte(expected)) {
			t.Errorf("%s is not in the output", expected)
		}
	}
}

// Tuning may bring a max down to its min, and the game must still compile.
func TestArenaConstantsFollowTheKeys(t *testing.T) {
	src, err := emit(mustParse(t, gameBlock+"arenas: {paths: {min: 8, max: 8}}"), &goPackage{name: "game"})
	if err != nil || !bytes.Contains(src, []byte("PathsArenaMin = 8\n\tPathsArenaMax = 8")) {
		t.Errorf("actual %v\n%s", err, src)
	}
}

// A game written without the count constants may have declared those names itself.
func TestEnumCountYieldsToOtherDeclarations(t *testing.T) {
	pkg := &goPackage{name: "game", declared: map[string]schema.Pos{"TeamCount": {}}}
	src, err := emit(mustParse(t, gameBlock+"enums: {Team: [a], Stat: [count], Kind: [a, b]}"), pkg)
	if actual := fmt.Sprintf("%s", regexp.MustCompile(`const \w+Count = \d+`).FindAll(src, -1)); err != nil || actual != "[const KindCount = 2]" {
		t.Errorf("actual %s, %v; expected only KindCount", actual, err)
	}
}

func TestChunksJoinIntoOneFormattedFile(t *testing.T) {
	text := gameBlock + "types:\n"
	for i := range chunkSize / 4 {
		text += fmt.Sprintf("  T%d: {capacity: 1}\n", i)
	}
	pkg := &goPackage{name: "game", declared: map[string]schema.Pos{"geom": {}}}
	src, err := emit(mustParse(t, text+"  Last: {capacity: 1, fields: {pos: vec2}}"), pkg)
	if formatted, _ := format.Source(src); err != nil || !bytes.Equal(src, formatted) {
		t.Fatalf("actual %v, or not what gofmt gives", err)
	}
	for expected, expectedCount := range map[string]int{"package game\n": 1, `akglgeom "` + geomPkg: 1, ") Spawn() (": chunkSize/4 + 1} {
		if actual := bytes.Count(src, []byte(expected)); actual != expectedCount {
			t.Errorf("%q is there %d times, expected %d", expected, actual, expectedCount)
		}
	}
}

func TestPackageName(t *testing.T) {
	for expected, files := range map[string]map[string]string{
		"mygame": {},
		"before": {FileName: header + "\n\npackage before"},
		"main":   {FileName: header + "\n\npackage before", "main.go": "\ufeffpackage main\r\nfunc main( {"},
		"tested": {"a_test.go": "package tested_test"},
		"built":  {"a.go": "//go:build ignore\n\npackage main", "_b.go": "package other", "c.go": "", "d_windows.go": "package built"},
	} {
		dir := filepath.Join(t.TempDir(), "My-Game")
		writeFiles(t, dir, files)
		if pkg, err := readPackage(dir); err != nil || pkg.name != expected {
			t.Errorf("actual %+v, %v; expected %s", pkg, err, expected)
		}
	}
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, types := range []int{20, 200, 2000} {
		src := gameBlock + "engine: {}\nenums: {Team: [red, blue]}\ntypes:\n"
		for i := range types {
			src += fmt.Sprintf(`  Type%d:
    capacity: 100
    named: true
    actor: true
    fields:
      health: {type: int32, default: 100}
      team: Team
      pos: vec2
      title: string(%d)
      target: ref(Type%d)
      friends: {type: ref(Type%[1]d), up_to: 4}
`, i, 8+i%32, i/2)
		}
		b.Run(fmt.Sprint(types), func(b *testing.B) {
			for b.Loop() {
				if _, err := emit(mustParse(b, src), &goPackage{name: "game"}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// An enum has at most 65,536 values, so the rows are split between two tables.
func BenchmarkGenerateTables(b *testing.B) {
	const table = "{file: t.csv, key: Kind, fields: {health: int32, speed: float32, flies: bool, title: string(16)}}"
	for _, rowCount := range []int{100, 1000, 10_000, 100_000} {
		var keys, sheet bytes.Buffer
		sheet.WriteString("kind,health,speed,flies,title\n")
		for i := range rowCount / 2 {
			fmt.Fprintf(&keys, "kind_%d, ", i)
			fmt.Fprintf(&sheet, "kind_%d,%[1]d,%[1]d.5,TRUE,Enemy %[1]d\n", i)
		}
		src := fmt.Appendf(nil, "%senums: {Kind: [%s]}\ntables: {A: %s, B: %[3]s}", gameBlock, &keys, table)
		b.Run(fmt.Sprint(rowCount), func(b *testing.B) {
			for b.Loop() {
				s, err := schema.Parse("akgl.yaml", src, fstest.MapFS{"t.csv": {Data: sheet.Bytes()}})
				if err == nil {
					_, err = emit(s, &goPackage{name: "game"})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rowCount), "ns/row")
		})
	}
}

func ExampleWrite() {
	s, _ := schema.Parse("akgl.yaml", []byte(gameBlock+"types: {Coin: {capacity: 8, fields: {value: int32}}}"), nil)
	dir, _ := os.MkdirTemp("", "game")
	defer os.RemoveAll(dir)
	if err := Write(s, dir); err != nil {
		fmt.Println(err)
	}
	src, _ := os.ReadFile(filepath.Join(dir, FileName))
	fmt.Printf("%s\n", regexp.MustCompile(`(?s)type Coin struct.*?= 8`).Find(src))
	// Output:
	// type Coin struct {
	// 	Value int32
	// }
	//
	// // CoinCap is the maximum number of live Coin objects.
	// const CoinCap = 8
}
