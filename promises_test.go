package akgl_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/akgl-go/akgl/"

func runGoCommand(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), environment...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// layers lists the directories from the top down. A package may import from its
// own layer and those below.
var layers = []string{"examples", "gen/template", "cmd", "gen", "schema", "engine/desktop", "engine", "generated", "narrowphase", "arena"}

func findLayer(path string) int {
	return slices.IndexFunc(layers, func(directory string) bool { return strings.HasPrefix(path+"/", module+directory+"/") })
}

func TestImportsPointDownAndTheRuntimeHasNoReflection(t *testing.T) {
	for line := range strings.Lines(runGoCommand(t, nil, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		own := findLayer(paths[0])
		for _, imported := range paths[1:] {
			if other := findLayer(imported); other >= 0 && other < own {
				t.Errorf("%s imports %s, from a layer above", paths[0], imported)
			}
			if imported == "reflect" && own >= slices.Index(layers, "engine/desktop") {
				t.Errorf("%s imports reflect", paths[0])
			}
			if imported == "C" && own != slices.Index(layers, "engine/desktop") {
				t.Errorf("%s uses cgo", paths[0])
			}
		}
	}
}

// partImports lists the parts of Game, each with the parts that it may depend
// on, directly or not. The tick's parts never reach those of the view.
var partImports = map[string][]string{
	"asset":      {},
	"metrics":    {},
	"recorder":   {},
	"simulation": {"asset"},
	"level":      {"asset"},
	"scene":      {"asset", "level", "simulation"},
	"rollback":   {"asset", "simulation"},
	"netplay":    {"asset", "rollback", "simulation"},
	"overlay":    {"metrics"},
}

func TestThePartsOfGameDependOnlyOnTheirInputs(t *testing.T) {
	for part, allowed := range partImports {
		for _, dependency := range strings.Fields(runGoCommand(t, nil, "list", "-f", `{{join .Deps " "}}`, "./engine/"+part)) {
			name := strings.TrimPrefix(dependency, module+"engine/")
			if _, isPart := partImports[name]; dependency == module+"engine" || isPart && !slices.Contains(allowed, name) {
				t.Errorf("engine/%s depends on %s; expected only the parts %q", part, dependency, allowed)
			}
		}
	}
}

func TestTheGeneratorBuildsWithoutItsOwnOutput(t *testing.T) {
	if deps := strings.Fields(runGoCommand(t, nil, "list", "-deps", "./cmd/akglgen")); slices.Contains(deps, module+"generated") {
		t.Error("akglgen depends on package generated, so it cannot repair it")
	}
}

// Processors that fuse a multiply and an add round differently from those that
// do not, and Go fuses wherever it may on arm64.
func TestTheSimulationNeverFusesArithmetic(t *testing.T) {
	listing := runGoCommand(t, []string{"GOARCH=arm64", "CGO_ENABLED=0"}, "build", "-gcflags=-S",
		"./narrowphase/...", "./engine", "./engine/asset", "./engine/level", "./engine/nav", "./engine/physics/...", "./engine/input", "./engine/place", "./engine/tiled", "./engine/tilemap", "./engine/tween", "./gen/template",
		"./examples/bullets/pattern")
	if !strings.Contains(listing, "FMULS") {
		t.Fatal("the compiler printed no arithmetic")
	}
	drawing := regexp.MustCompile(`/engine/(draw|text|overlay)/`)
	for _, fused := range regexp.MustCompile(`\((\S+)\)\s+FN?M(ADD|SUB)[SD]`).FindAllStringSubmatch(listing, -1) {
		if !drawing.MatchString(fused[1]) {
			t.Errorf("%s fuses; convert the product, as in float32(a*b)+c", fused[1])
		}
	}
}

// go mod tidy follows imports under every build tag, tools.go's included.
func TestTheLinterStaysOutOfAGamesModule(t *testing.T) {
	if deps := runGoCommand(t, nil, "list", "-e", "-tags", "tools", "-deps", "."); strings.Contains(deps, "honnef.co/") {
		t.Error("the root package imports the linter, so go mod tidy would add it to every game")
	}
}
