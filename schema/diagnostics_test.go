package schema_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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

func getDiagnostics(t *testing.T, src string, dir fs.FS) string {
	t.Helper()
	_, err := schema.Parse("akgl.yaml", []byte(src), dir)
	if !errors.As(err, new(schema.Diagnostics)) {
		t.Fatalf("actual %v, expected Diagnostics", err)
	}
	return err.Error() + "\n"
}

// Each schema in testdata/diagnostics is rejected with the diagnostics in its .txt file, however
// its editor saved it.
func TestDiagnostics(t *testing.T) {
	files, _ := filepath.Glob("testdata/diagnostics/*.yaml")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			src, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			actual := getDiagnostics(t, string(src), nil)
			golden.Check(t, strings.TrimSuffix(file, ".yaml")+".txt", []byte(actual))
			if windows := getDiagnostics(t, "\ufeff"+strings.ReplaceAll(string(src), "\n", "\r\n"), nil); windows != actual {
				t.Errorf("with a BOM and CRLF:\n%s", windows)
			}
		})
	}
}

// repeatFormat joins format, filled with i and i+1, for each i below n.
func repeatFormat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("$i", fmt.Sprint(i), "$next", fmt.Sprint(i+1)).Replace(format))
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	for expected, src := range map[string]string{
		"over the limit of 4 MiB":            strings.Repeat("# padding\n", 500_000),
		"limit of 1048576 keys and values":   "a0: &a0 [x]\n" + repeatFormat(40, "a$next: &a$next [*a$i, *a$i, *a$i]\n"),
		"with its aliases expanded":          "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 100) + "]",
		"keys and values":                    "a: &a\n  # " + strings.Repeat("x", 1<<20) + "\n  b: c\nd: [" + strings.Repeat("*a, ", 100) + "]",
		"limit of 1024 fields":               "structs:\n  S:\n" + repeatFormat(1025, "    f$i: bool\n"),
		"limit of 64 levels":                 "types: " + strings.Repeat("[", 100) + strings.Repeat("]", 100),
		"nest past the limit":                "a0: &a0 {}\n" + repeatFormat(100, "a$next: &a$next {<<: *a$i}\n"),
		"not valid YAML":                     "types: " + strings.Repeat("[", 20_000),
		"akgl.yaml:400003:1: not valid YAML": "a:\n" + strings.Repeat("- abcdefg\n", 400_000) + "b\nc: d\n" + repeatFormat(100, "e$i: 1\n"),
		"structs past the limit of 16":       "structs:\n" + repeatFormat(17, "  S$i: {a: S$next}\n") + "  S17: {a: bool}",
		"S17.a nests structs past":           "structs:\n  S0: {a: bool}\n" + repeatFormat(17, "  S$next: {a: S$i}\n"),
		"limit of 1 MiB for one object":      "structs:\n  S0: {a: int64}\n" + repeatFormat(15, "  S$next: {a: {type: S$i, count: 65535}}\n"),
		"passes the limit of 64 MiB":         "structs:\n" + repeatFormat(200, "  S$i: {a: {type: int64, count: 65535, default: 1}}\n"),
		"and the limit is 100000":            "enums:\n  A: &a [" + repeatFormat(50_000, "v$i, ") + "]\n  B: *a",
		"65 values, and the limit is 64":     "flags: {F: [" + repeatFormat(65, "f$i, ") + "]}",
		"33 layers, and the limit is 32":     "layers: [" + repeatFormat(33, "l$i, ") + "]",
		"a128 is one more than the limit":    "engine:\ninput:\n  actions:\n" + repeatFormat(129, "    a$i: space\n"),
		"is over the limit of 64 bytes":      "layers: [" + strings.Repeat("x", 65) + "]",
		`unknown type "Missing4999" for fi`:  "structs:\n" + repeatFormat(5000, "  Present$i: {a: Missing$i}\n"),
	} {
		if actual := getDiagnostics(t, gameBlock+src, nil); !strings.Contains(actual, expected) {
			t.Errorf("expected %q, actual %.300s", expected, actual)
		}
	}
}

func TestAssetDiagnostics(t *testing.T) {
	for expected, dir := range map[string]fstest.MapFS{
		`"assets" does not exist; did you mean "Assets"?`: {"Assets/a.png": {}},
		"is a file, not a directory":                      {"assets": {}},
		"differ only in letter case":                      {"assets/hero.png": {}, "assets/hero.PNG": {}},
		"is in another module":                            {"assets/go.mod": {}},
		`"assets/a.png" is a link`:                        {"assets/a.png": {Mode: fs.ModeSymlink}},
		`"assets/it's.png" has a name that Go cannot`:     {"assets/it's.png": {}},
		`asset "a_b.png" and asset "a-b.png"`:             {"assets/a-b.png": {}, "assets/a_b.png": {}},
	} {
		if actual := getDiagnostics(t, gameBlock+"engine:\nassets: assets", dir); !strings.Contains(actual, expected) {
			t.Errorf("expected %q, actual %s", expected, actual)
		}
	}
}

// Whatever the text, Parse returns diagnostics with positions or a schema that can be used.
func FuzzParse(f *testing.F) {
	files, _ := filepath.Glob("testdata/diagnostics/*.yaml")
	for _, file := range append(files, "testdata/everything.yaml") {
		src, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		s, err := schema.Parse("akgl.yaml", src, sampleAssets)
		if err != nil {
			for _, p := range err.(schema.Diagnostics) {
				if p.Pos.Line < 1 || p.Pos.Col < 1 || strings.Contains(p.Message, "\n") {
					t.Fatalf("%v: %q", p.Pos, p.Message)
				}
			}
			return
		}
		if len(s.Tables()) != len(s.Budget().Pools) {
			t.Fatal("tables and budget disagree")
		}
		minValues := map[string]int{}
		for _, setting := range s.Settings() {
			minValues[setting.Key] = setting.Min
		}
		if _, err := s.Rewrite(minValues); err != nil && !strings.Contains(err.Error(), "is unchanged") {
			t.Fatal(err)
		}
	})
}
