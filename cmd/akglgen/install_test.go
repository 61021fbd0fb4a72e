package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl"
	"github.com/akgl-go/akgl/internal/xvfb"
	"golang.org/x/mod/module"
	modzip "golang.org/x/mod/zip"
)

var release = module.Version{Path: "github.com/akgl-go/akgl", Version: "v" + akgl.Version}

// A cleanInstall has no clone and no network: only a published akgl, and the other
// modules as this machine's cache holds them.
type cleanInstall struct {
	t    *testing.T
	home string
	env  []string
}

func (n *cleanInstall) run(dir string, args ...string) string {
	n.t.Helper()
	return mustRun(n.t, dir, n.env, args...)
}

func (n *cleanInstall) write(name string, data []byte) string {
	n.t.Helper()
	path := filepath.Join(n.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		n.t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		n.t.Fatal(err)
	}
	return path
}

// publishModule puts the working tree in a file proxy and in a tagged git repository.
func (n *cleanInstall) publishModule() (proxy, repo string) {
	var archive bytes.Buffer
	if err := modzip.CreateFromDir(&archive, release, findRepository(n.t)); err != nil {
		n.t.Fatal(err)
	}
	goMod, err := os.ReadFile(filepath.Join(findRepository(n.t), "go.mod"))
	if err != nil {
		n.t.Fatal(err)
	}
	versions := "proxy/" + release.Path + "/@v/"
	n.write(versions+"list", []byte(release.Version+"\n"))
	n.write(versions+release.Version+".info", fmt.Appendf(nil, `{"Version": %q}`, release.Version))
	n.write(versions+release.Version+".mod", goMod)
	files, err := zip.OpenReader(n.write(versions+release.Version+".zip", archive.Bytes()))
	if err != nil {
		n.t.Fatal(err)
	}
	defer files.Close()
	if err := os.CopyFS(filepath.Join(n.home, "git"), files); err != nil {
		n.t.Fatal(err)
	}
	repo = filepath.Join(n.home, "git", release.String())
	// In a linked worktree .git is a file, which the archive includes. With it, the
	// commands below would commit to the developer's own repository.
	if err := os.RemoveAll(filepath.Join(repo, ".git")); err != nil {
		n.t.Fatal(err)
	}
	n.run(repo, "git", "init", "-q")
	n.run(repo, "git", "add", "--force", ".")
	n.run(repo, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Release")
	n.run(repo, "git", "tag", release.Version)
	return filepath.Join(n.home, "proxy"), repo
}

// verifyGame runs the steps that init prints, in a new game.
func (n *cleanInstall) verifyGame(game string) {
	n.t.Helper()
	n.run(game, "go", "generate")
	n.run(game, "go", "tool", "akglgen", "check")
	n.run(game, "go", "mod", "tidy", "-diff") // It fails if go.mod or go.sum lacks anything.

	// The C bindings take minutes to compile. Where this machine's own copies
	// are used, the build cache has them.
	runFunc := "go " + n.run(game, "go", "list", "-m", "-f", "{{.GoVersion}}") + "\nuse .\n" +
		mustRun(n.t, findRepository(n.t), nil, "go", "list", "-m", "-f", `replace {{.Path}} => {{printf "%q" .Dir}}`,
			"github.com/go-gl/gl", "github.com/go-gl/glfw/v3.3/glfw", "github.com/gen2brain/malgo")
	screenshot := filepath.Join(game, "last.png")
	env := append(slices.Clip(n.env), "GOWORK="+n.write(filepath.Base(game)+"/go.work", []byte(runFunc)),
		"AKGL_FRAMES=5", "AKGL_SCREENSHOT="+screenshot, "AKGL_REPORT=play.json")
	mustRun(n.t, game, env, "go", "test", "./...")
	mustRun(n.t, game, env, "go", "run", ".")
	if table := n.run(game, "go", "tool", "akglgen", "tune", "play.json"); !strings.Contains(table, "engine.actors") {
		n.t.Errorf("tune printed\n%s", table)
	}
	if colorCount := countColors(n.t, screenshot); colorCount < 3 {
		n.t.Errorf("the game drew %d colors", colorCount)
	}
}

func countColors(t *testing.T, path string) int {
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	img, err := png.Decode(f)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[[3]uint32]bool{}
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			r, g, b, _ := img.At(x, y).RGBA()
			seen[[3]uint32{r, g, b}] = true
		}
	}
	return len(seen)
}

func TestInitFromEachSource(t *testing.T) {
	if testing.Short() {
		t.Skip("installs akglgen and builds three games")
	}
	stop, err := xvfb.Start()
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	home := t.TempDir()
	base := append(goSettings(t), "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_ALLOW_PROTOCOL=file")

	t.Run("clone", func(t *testing.T) {
		n, game := &cleanInstall{t, home, base}, filepath.Join(home, "My Game")
		n.run(findRepository(t), "go", "run", "./cmd/akglgen", "init", game)
		n.verifyGame(game)
	})

	proxy, repo := (&cleanInstall{t, home, base}).publishModule()
	modules, cached := filepath.Join(home, "modules"), "file://"+filepath.Join(goEnv(t, "GOMODCACHE"), "cache", "download")
	for name, env := range map[string][]string{
		"proxy": {"GOPROXY=file://" + proxy + "," + cached, "GONOPROXY=none"},
		"git": {
			"GOPROXY=" + cached, "GONOPROXY=" + release.Path,
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repo + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + release.Path,
		},
	} {
		t.Run(name, func(t *testing.T) {
			own := []string{"GOMODCACHE=" + modules, "GOBIN=" + filepath.Join(home, "bin"), "GOFLAGS=-modcacherw"}
			n := &cleanInstall{t, home, slices.Concat(base, own, env)}
			// Both sources share one module cache, to share what is compiled from
			// it. Each has to fetch akgl for itself.
			for _, dir := range []string{"github.com/akgl-go", "cache/download/github.com/akgl-go"} {
				if err := os.RemoveAll(filepath.Join(modules, dir)); err != nil {
					t.Fatal(err)
				}
			}
			n.run(home, "go", "install", release.Path+"/cmd/akglgen@latest")
			n.run(home, filepath.Join(home, "bin", "akglgen"), "init", name+"game")
			game := filepath.Join(home, name+"game")
			if goMod := n.run(game, "go", "list", "-m", release.Path); goMod != release.Path+" "+release.Version {
				t.Errorf("the game uses %s", goMod)
			}
			n.verifyGame(game)
		})
	}
}
