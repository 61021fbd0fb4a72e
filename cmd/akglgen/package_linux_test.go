package main

import (
	"bytes"
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/gen"
)

// oggGameMain is the template's main with Ogg music, which fails the start if it does not decode.
const oggGameMain = `package main

import (
	"errors"
	"log"

	"github.com/akgl-go/akgl/engine"
	"github.com/akgl-go/akgl/engine/desktop"
	_ "github.com/akgl-go/akgl/engine/desktop/vorbis"
)

func main() {
	c := config(NewWorld())
	start := c.Start
	c.Start = func(g *engine.Game) error { return errors.Join(start(g), g.PlayMusic(AssetMusicOgg, 0)) }
	if err := desktop.Run(c); err != nil {
		log.Fatal(err)
	}
}
`

// packageOggGame packages a new game for system twice, checks that the archives
// are equal, deletes the source directory, and returns the archive's path.
func packageOggGame(t *testing.T, system string) string {
	// The build cache has the C bindings without -trimpath, and they take minutes to compile.
	for _, setting := range append(goSettings(t), "GOFLAGS=-trimpath=false") {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	repository, source := findRepository(t), filepath.Join(t.TempDir(), "night flight")
	if err := gen.Init(source, gen.InitOptions{Clone: repository}); err != nil {
		t.Fatal(err)
	}
	mustRun(t, source, nil, "cp", filepath.Join(repository, "engine/desktop/vorbis/testdata/stereo.ogg"), "assets/music.ogg")
	if err := os.WriteFile(filepath.Join(source, "main.go"), []byte(oggGameMain), 0o644); err != nil {
		t.Fatal(err)
	}
	runCommand := func(args ...string) {
		var output strings.Builder
		if run(append(args, "-schema", filepath.Join(source, "akgl.yaml")), &output, &output) != 0 || strings.Contains(output.String(), "warning") {
			t.Fatalf("akglgen %s:\n%s", args[0], &output)
		}
	}
	runCommand("generate")

	output := t.TempDir()
	var archives []string
	for _, name := range []string{"first", "second"} {
		runCommand("package", "-os", system)
		mustRun(t, source, nil, "mv", "dist", filepath.Join(output, name))
		paths, _ := filepath.Glob(filepath.Join(output, name, "*"))
		archives = append(archives, paths...)
	}
	if len(archives) != 2 || !bytes.Equal(readFile(t, archives[0]), readFile(t, archives[1])) {
		t.Fatalf("expected two equal archives: %q", archives)
	}
	assertContains(t, "akgl.lock", readFile(t, filepath.Join(source, "akgl.lock")), " 0.1.0\n")
	if err := os.RemoveAll(source); err != nil {
		t.Fatal(err)
	}
	return archives[0]
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func assertContains(t *testing.T, label string, text []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !bytes.Contains(text, []byte(part)) {
			t.Errorf("%s lacks %q", label, part)
		}
	}
}

func assertLicenses(t *testing.T, directory string, additional ...string) {
	t.Helper()
	assertContains(t, licensesName, readFile(t, filepath.Join(directory, licensesName)), append(additional,
		"The akgl authors", "\nGo/LICENSE\n", "Camilla Löwy", "Sam Lantinga", "David Reid", "Bigelow & Holmes", "Khronos",
		"\ngithub.com/gen2brain/malgo/LICENSE\n", "\ngolang.org/x/image/LICENSE\n", "\nlibogg\n", "\nlibvorbis\n", "\nlibvorbisfile\n", "Xiph")...)
}

const licensesName = "LICENSES.txt"

// assertPlays runs a command that starts the game, and checks its last frame.
func assertPlays(t *testing.T, args ...string) {
	t.Helper()
	directory := t.TempDir()
	environment := []string{"AKGL_FRAMES=5", "AKGL_SCREENSHOT=last.png", "AKGL_SOUND_MUTE=true", "AKGL_WINDOW_WIDTH=320", "AKGL_SAVES_FOLDER=saves", "XDG_DATA_HOME=" + directory}
	mustRun(t, directory, environment, args...)
	if colorCount := countColors(t, filepath.Join(directory, "last.png")); colorCount < 3 {
		t.Errorf("the game drew %d colors", colorCount)
	}
}

func TestLinuxArchivePlaysWithoutItsSource(t *testing.T) {
	archive, directory := packageOggGame(t, "linux"), filepath.Join(t.TempDir(), "my $games")
	mustRun(t, "/", nil, "mkdir", directory)
	mustRun(t, directory, nil, "tar", "-xzf", archive, "--strip-components=1")
	executable := filepath.Join(directory, "night-flight")
	assertLicenses(t, directory)
	countColors(t, executable+".png")

	// It loads its own copy of each library that a desktop may lack.
	libraries := []byte(mustRun(t, "/", nil, "ldd", executable))
	assertContains(t, "ldd's output", libraries, directory+"/lib/libvorbisfile.so", directory+"/lib/libvorbis.so", directory+"/lib/libogg.so")
	file, err := elf.Open(executable)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if searchPath, _ := file.DynString(elf.DT_RPATH); !slices.Equal(searchPath, []string{"$ORIGIN/lib"}) {
		t.Errorf("the library search path is %q", searchPath)
	}
	assertPlays(t, "xvfb-run", "-a", executable)

	// The desktop entry is valid, and starts the game through a link from a menu.
	if warnings := mustRun(t, "/", nil, "desktop-file-validate", executable+".desktop"); warnings != "" {
		t.Error(warnings)
	}
	link := filepath.Join(t.TempDir(), "game.desktop")
	mustRun(t, "/", nil, "ln", "-s", executable+".desktop", link)
	_, commandLine, _ := strings.Cut(string(readFile(t, link)), "\nExec=")
	commandLine, _, _ = strings.Cut(commandLine, "\n")
	assertPlays(t, "xvfb-run", "-a", "sh", "-c", strings.NewReplacer(`\\`, `\`, "%k", link).Replace(commandLine))
}
