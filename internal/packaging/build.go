package packaging

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	windowPackage = "github.com/akgl-go/akgl/engine/desktop/window"
	vorbisPackage = "github.com/akgl-go/akgl/engine/desktop/vorbis"

	// progressInterval is the interval between progress lines during a build.
	progressInterval = 10 * time.Second
)

// A build is the work for one system.
type build struct {
	*release
	system           *System
	goarch           string
	compiler         string   // the C compiler's command line
	environment      []string // for the go command
	packages         []goPackage
	usesC            bool
	stagingDirectory string
	executablePath   string
	// cLibraries holds the paths of the C libraries that the archive contains,
	// linked statically or copied.
	cLibraries []string
}

// newBuild lists the game's packages for system, and checks for the tools that they need.
func newBuild(r *release, system *System, stagingDirectory string) (*build, error) {
	b := &build{release: r, system: system, goarch: runtime.GOARCH, stagingDirectory: stagingDirectory}
	b.executablePath = filepath.Join(stagingDirectory, system.getExecutablePath(r))
	switch {
	case system.goos == runtime.GOOS:
		compiler, err := r.runTool(nil, "go", "env", "CC")
		if err != nil {
			return nil, err
		}
		b.compiler = compiler
	case system.goos == "windows":
		b.goarch, b.compiler = "amd64", cmp.Or(os.Getenv("CC_FOR_windows_amd64"), "x86_64-w64-mingw32-gcc")
		b.environment = []string{"CXX=" + cmp.Or(os.Getenv("CXX_FOR_windows_amd64"), "x86_64-w64-mingw32-g++")}
	default:
		return nil, fmt.Errorf("-os %s needs that system's own libraries, and this is %s; run akglgen package on %[1]s", system.name, runtime.GOOS)
	}
	b.environment = append(b.environment, "GOOS="+system.goos, "GOARCH="+b.goarch, "CGO_ENABLED=1", "CC="+b.compiler)

	var err error
	if b.packages, err = r.listPackages(b.environment, r.mainDirectory, "-deps", "."); err != nil {
		return nil, err
	}
	if main := b.packages[len(b.packages)-1]; main.Name != "main" {
		return nil, fmt.Errorf("%s holds package %s; expected package main, so pass its directory with -main", r.mainDirectory, main.Name)
	}
	b.usesC = slices.ContainsFunc(b.packages, func(p goPackage) bool { return !p.Standard && len(p.CgoFiles) > 0 })
	if !b.usesC {
		b.environment = append(b.environment, "CGO_ENABLED=0")
		return b, nil
	}
	return b, b.checkTools()
}

func (b *build) importsPackage(importPath string) bool {
	return slices.ContainsFunc(b.packages, func(p goPackage) bool { return p.ImportPath == importPath })
}

func (b *build) fillStagingDirectory() error {
	if err := b.compileExecutable(); err != nil {
		return err
	}
	return b.stageFiles()
}

// stageFiles adds all that goes with the executable.
func (b *build) stageFiles() error {
	if err := b.system.stage(b); err != nil {
		return err
	}
	licenses, err := b.collectLicenses()
	if err != nil {
		return err
	}
	if err := b.writeStagedFile(b.system.getLicensesPath(b.release), licenses); err != nil || b.system.sign == nil {
		return err
	}
	return b.system.sign(b)
}

var (
	// staticLibraryPattern matches a line of the linker's trace that names an
	// archive or one of its members.
	staticLibraryPattern = regexp.MustCompile(`(?m)^(.+\.a)(\(.*\))?\r?$`)
	tracedFilePattern    = regexp.MustCompile(`(?m)^\S+\.(o|a|so[.\d]*|dylib|tbd)(\(.*\))?\r?\n`)
)

func (b *build) compileExecutable() error {
	fmt.Fprintf(b.progress, "Building %s %s for %s/%s\n", b.game.Name, b.game.Version, b.system.name, b.goarch)
	linkerFlags := "-s -w"
	if b.system.goos == "windows" && b.importsPackage(windowPackage) {
		linkerFlags += " -H windowsgui"
	}
	if b.usesC {
		// -t makes the linker list its input files.
		linkerFlags += " -extldflags '-Wl,-t " + b.system.linkerFlags + "'"
	}
	// A version control stamp would change when the lock does.
	args := []string{"build", "-buildvcs=false", "-ldflags", linkerFlags, "-o", b.executablePath}
	if !strings.Contains(b.goFlags, "-trimpath") {
		args = append(args, "-trimpath")
	}

	command := b.newCommand(b.environment, "go", args...)
	// An interrupted build leaves its temporary files, so they go where Write removes them.
	command.Dir, command.Env = b.mainDirectory, append(command.Env, "GOTMPDIR="+filepath.Dir(b.stagingDirectory))
	stop := b.reportElapsedTime()
	output, err := command.CombinedOutput()
	stop()
	if err != nil {
		return errors.Join(fmt.Errorf("%sthe build for %s failed: %w", tracedFilePattern.ReplaceAll(output, nil), b.system.name, err), explainBuildFailure(output))
	}
	for _, match := range staticLibraryPattern.FindAllSubmatch(output, -1) {
		if path := filepath.Clean(string(match[1])); !isToolchainLibrary(b.system.goos, path) && !slices.Contains(b.cLibraries, path) {
			b.cLibraries = append(b.cLibraries, path)
		}
	}
	return nil
}

// reportElapsedTime prints a line at each progressInterval until stop returns.
func (b *build) reportElapsedTime() (stop func()) {
	start, stopped := time.Now(), make(chan struct{})
	go func() {
		note := "; the first release build compiles every package, which takes a few minutes"
		for {
			select {
			case <-time.After(progressInterval):
				fmt.Fprintf(b.progress, "  still building after %v%s\n", time.Since(start).Round(time.Second), note)
				note = ""
			case stopped <- struct{}{}:
				return
			}
		}
	}()
	return func() { <-stopped }
}

// writeStagedFile writes a file at a path relative to the staging directory.
func (b *build) writeStagedFile(path string, data []byte) error {
	path = filepath.Join(b.stagingDirectory, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// copySharedLibraries copies the libraries that the executable imports, directly
// or not, into a subdirectory of the staging directory. listImports returns the
// paths of those that the file at path needs and the player's system lacks.
func (b *build) copySharedLibraries(subdirectory string, listImports func(path string) ([]string, error)) (copied []string, err error) {
	for queue := []string{b.executablePath}; len(queue) > 0; queue = queue[1:] {
		imports, err := listImports(queue[0])
		if err != nil {
			return nil, err
		}
		for _, path := range imports {
			if slices.Contains(copied, path) {
				continue
			}
			data, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			if err := b.writeStagedFile(filepath.Join(subdirectory, filepath.Base(path)), data); err != nil {
				return nil, err
			}
			copied, queue = append(copied, path), append(queue, path)
		}
	}
	b.cLibraries = append(b.cLibraries, copied...)
	return copied, nil
}
