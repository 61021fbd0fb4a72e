package dev_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/internal/devtest"
	"github.com/akgl-go/akgl/internal/maptest"
	"github.com/akgl-go/akgl/internal/testfont"
	"github.com/akgl-go/akgl/internal/xvfb"
)

// A fixture is the game of testdata/game in a new module, with its own display
// and home directory.
type fixture struct {
	*devtest.Command
	t                  testing.TB
	directory, home    string
	akglgen, temporary string
}

func newFixture(t testing.TB) *fixture {
	if testing.Short() {
		t.Skip("builds a game several times")
	}
	stop, err := xvfb.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	root := t.TempDir()
	f := &fixture{t: t, directory: ".", home: filepath.Join(root, "home"), akglgen: filepath.Join(root, "akglgen")}
	if f.temporary, err = os.MkdirTemp("", "dev"); err != nil { // A socket's path must be short.
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(f.temporary) })
	t.Setenv("GOCACHE", f.run("go", "env", "GOCACHE"))
	f.run("go", "build", "-ldflags=-w", "-o", f.akglgen, "../../cmd/akglgen")
	repository := f.run("go", "list", "-m", "-f", "{{.Dir}}")

	f.directory = filepath.Join(root, "my game")
	if err := os.CopyFS(f.directory, os.DirFS("testdata/game")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := fs.ReadFile(os.DirFS(repository), name)
		if err != nil {
			t.Fatal(err)
		}
		f.writeFile(name, data)
	}
	const akgl = "github.com/akgl-go/akgl"
	f.run("go", "mod", "edit", "-module=example.com/devtest", "-require="+akgl+"@v0.0.0", "-replace="+akgl+"="+repository)
	for name, data := range map[string][]byte{
		"hero.png": encodePNG(8, red), "tiles.png": encodePNG(8, blue), "level.tmx": encodeMap("1"), "fill.frag": encodeShader("1, 0, 0"),
		"beep.wav": encodeWAV(0.25), "music.wav": encodeWAV(1), "title.ttf": encodeFont(8), "motto.txt": []byte("first"),
	} {
		f.writeFile("assets/"+name, data)
	}
	return f
}

// startDev runs akglgen dev, and waits for the game's first frame.
func (f *fixture) startDev() {
	cmd := exec.Command(f.akglgen, "dev")
	cmd.Dir = f.directory
	cmd.Env = append(cmd.Environ(), "XDG_DATA_HOME="+filepath.Join(f.home, "data"), "XDG_CACHE_HOME="+filepath.Join(f.home, "cache"),
		"TMPDIR="+f.temporary, "GOWORK=off", "GOPROXY=off")
	f.Command = devtest.Start(f.t, cmd)
	f.WaitFor("akglgen dev: running")
}

func (f *fixture) run(args ...string) string {
	f.t.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = f.directory
	output, err := cmd.CombinedOutput()
	if err != nil {
		f.t.Fatalf("%s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return strings.TrimSpace(string(output))
}

func (f *fixture) writeFile(name string, data []byte) {
	f.t.Helper()
	path := filepath.Join(f.directory, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		f.t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		f.t.Fatal(err)
	}
}

// writeByRename saves a file as many editors do.
func (f *fixture) writeByRename(name string, data []byte) {
	f.t.Helper()
	f.writeFile(name+".tmp123", data)
	if err := os.Rename(filepath.Join(f.directory, name+".tmp123"), filepath.Join(f.directory, name)); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) replaceText(name, oldText, newText string) {
	f.t.Helper()
	data, err := os.ReadFile(filepath.Join(f.directory, name))
	if err != nil || !bytes.Contains(data, []byte(oldText)) {
		f.t.Fatalf("%s does not contain %q: %v", name, oldText, err)
	}
	f.writeByRename(name, bytes.Replace(data, []byte(oldText), []byte(newText), 1))
}

var red, green, blue = color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}

func encodePNG(side int, fill color.Color) []byte {
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(img, img.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, img) // Writing to memory cannot fail.
	return file.Bytes()
}

// encodeMap returns a map with the tile at the bottom left of the screen.
func encodeMap(tile string) []byte {
	return fmt.Appendf(nil, `<map orientation="orthogonal" width="1" height="11" tilewidth="8" tileheight="8">%s</tileset>
<layer name="ground" width="1" height="11"><data encoding="csv">%s%s</data></layer></map>`, maptest.Tileset, strings.Repeat("0,", 10), tile)
}

func encodeShader(rgb string) []byte {
	return fmt.Appendf(nil, "vec4 shade(vec2 uv) { return vec4(%s, 1); }", rgb)
}

// encodeWAV returns silence, in mono at 8 bits and 8 kHz.
func encodeWAV(seconds float64) []byte {
	sampleCount := uint32(seconds * 8000)
	var file []byte
	for _, field := range []any{[]byte("RIFF"), 36 + sampleCount, []byte("WAVEfmt "), []uint32{16, 1<<16 | 1, 8000, 8000, 8<<16 | 1},
		[]byte("data"), sampleCount, bytes.Repeat([]byte{128}, int(sampleCount))} {
		file, _ = binary.Append(file, binary.LittleEndian, field) // Every field has a fixed size.
	}
	return file
}

// encodeFont returns a font whose A is that many pixels wide at size 16.
func encodeFont(width int) []byte {
	return testfont.Build([]testfont.Glyph{{Rune: 'A', Advance: width * testfont.Em / 16, Bounds: image.Rect(0, 0, 100, 100)}})
}
