// Package packaging builds a game's release archives, for akglgen package.
//
// For each system it builds the executable into a staging directory, adds the
// libraries, metadata and licenses that go with it, and archives the directory.
// The same inputs and toolchain give the same bytes.
package packaging

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/internal/atomicfile"
	"github.com/akgl-go/akgl/internal/suggest"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/lock"
)

// OutputDirectory receives the archives. It is beside the schema.
const OutputDirectory = "dist"

// A System is an operating system that a game can be packaged for.
type System struct {
	name, goos  string
	extension   string
	linkerFlags string // for the C linker
	// getExecutablePath returns a path relative to the staging directory.
	getExecutablePath func(*release) string
	// stage adds all but the executable and the licenses to the staging directory.
	stage func(*build) error
	// getLicensesPath returns a path relative to the staging directory.
	getLicensesPath func(*release) string
	// sign, unless it is nil, runs when the staging directory is complete.
	sign         func(*build) error
	writeArchive func(out io.Writer, entries []entry) error
}

var systems = []*System{&linuxSystem, &windowsSystem, &macOSSystem}

// ParseSystems reads a list such as "linux,windows". An empty list is this system.
func ParseSystems(list string) ([]*System, error) {
	names := strings.Fields(strings.ReplaceAll(strings.ToLower(list), ",", " "))
	if len(names) == 0 {
		names = []string{runtime.GOOS}
	}
	var selected []*System
	for _, name := range names {
		i := slices.IndexFunc(systems, func(s *System) bool { return name == s.name || name == s.goos })
		if i < 0 {
			return nil, fmt.Errorf("unknown system %q; %s", name, new(suggest.SpellChecker).Suggest(name, []string{"linux", "windows", "macos"}))
		}
		if !slices.Contains(selected, systems[i]) {
			selected = append(selected, systems[i])
		}
	}
	return selected, nil
}

// Options configure [Write].
type Options struct {
	Systems []*System
	// MainDirectory holds the game's main package. If empty, it is the schema's
	// directory, or else that of the only main package that imports it.
	MainDirectory string
	// Progress receives a line for each step, and warnings.
	Progress io.Writer
}

// A release is what all of a game's archives have in common.
type release struct {
	ctx             context.Context
	game            schema.Game
	assets          schema.Assets
	schemaDirectory string
	mainDirectory   string
	// fileName is the game's name in lower case, with only letters, digits and hyphens.
	fileName string
	goFlags  string
	icon     image.Image
	progress io.Writer
}

func (r *release) warn(format string, args ...any) {
	fmt.Fprintf(r.progress, "warning: "+format+"\n", args...)
}

// Write builds an archive of s's game for each system, and records the release
// in the lock. If a tool is missing or a build fails, it changes no file.
func Write(ctx context.Context, s *schema.Schema, options Options) error {
	r, err := newRelease(ctx, s, options)
	if err != nil {
		return err
	}
	temporaryDirectory, err := os.MkdirTemp("", "akgl-package-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temporaryDirectory)

	// Report every missing tool before the first long build.
	var builds []*build
	var errs []error
	for _, system := range options.Systems {
		b, err := newBuild(r, system, filepath.Join(temporaryDirectory, system.name))
		builds, errs = append(builds, b), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for _, b := range builds {
		if err := b.fillStagingDirectory(); err != nil {
			return err
		}
	}

	outputDirectory := filepath.Join(filepath.Dir(s.File), OutputDirectory)
	if err := os.MkdirAll(outputDirectory, 0o777); err != nil {
		return err
	}
	// The lock comes first, so that no archive exists without its record.
	if changed, err := lock.Record(s); err != nil {
		return err
	} else if changed {
		fmt.Fprintf(r.progress, "Recorded version %s in %s; commit that file.\n", s.Game.Version, lock.Path(s))
	}
	for _, b := range builds {
		if err := b.writeArchive(outputDirectory); err != nil {
			return err
		}
	}
	return nil
}

func newRelease(ctx context.Context, s *schema.Schema, options Options) (r *release, err error) {
	r = &release{ctx: ctx, game: s.Game, assets: s.Assets, fileName: makeFileName(s.Game.Name), progress: options.Progress}
	if err := requireTool("go", "see https://go.dev/doc/install"); err != nil {
		return nil, err
	}
	if r.schemaDirectory, err = filepath.Abs(filepath.Dir(s.File)); err != nil {
		return nil, err
	}
	if r.goFlags, err = r.runTool(nil, "go", "env", "GOFLAGS"); err != nil {
		return nil, err
	}
	if strings.Contains(r.goFlags, "akgldev") {
		return nil, fmt.Errorf("GOFLAGS is %q; a release must not have the tag akgldev, so remove it", r.goFlags)
	}
	if options.MainDirectory != "" {
		r.mainDirectory, err = filepath.Abs(options.MainDirectory)
	} else {
		r.mainDirectory, err = r.findMainDirectory()
	}
	if err != nil {
		return nil, err
	}
	r.icon, err = r.readIcon()
	return r, err
}

func (b *build) writeArchive(outputDirectory string) error {
	name := fmt.Sprintf("%s-%s-%s-%s", b.fileName, b.game.Version, b.system.name, b.goarch)
	entries, err := listEntries(b.stagingDirectory, name, b.executablePath)
	if err != nil {
		return err
	}
	path := filepath.Join(outputDirectory, name+b.system.extension)
	if err := atomicfile.Write(path, func(out io.Writer) error { return b.system.writeArchive(out, entries) }); err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err == nil {
		fmt.Fprintf(b.progress, "Wrote %s (%.1f MiB)\n", path, float64(info.Size())/(1<<20))
	}
	return err
}
