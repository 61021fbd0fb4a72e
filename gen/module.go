package gen

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/akgl-go/akgl"
	"golang.org/x/mod/modfile"
)

// An origin says where a new game gets akgl: from a clone, or as a module.
type origin struct {
	clone   string // an absolute path, or ""
	version string
}

// findOrigin returns the akgl that this program was built from, or the one in
// the directory clone if that is set.
func findOrigin(clone string) (origin, error) {
	fromClone := func(dir string) (origin, error) {
		dir, err := filepath.Abs(dir)
		return origin{clone: dir, version: "v" + akgl.Version}, err
	}
	if clone != "" {
		if !isClone(clone) {
			return origin{}, fmt.Errorf("%s is not a clone of akgl: it has no go.mod for %s", clone, modulePath)
		}
		return fromClone(clone)
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == modulePath && info.Main.Sum != "" && info.Main.Replace == nil {
		return origin{version: info.Main.Version}, nil
	}
	// With -trimpath there is no source path, but go run starts inside the clone.
	_, source, _, _ := runtime.Caller(0)
	workingDir, _ := os.Getwd()
	for _, dir := range []string{filepath.Dir(source), workingDir} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if isClone(dir) {
				return fromClone(dir)
			}
		}
	}
	return origin{}, errors.New("cannot find the clone of akgl that this akglgen was built from; name it with -akgl DIR")
}

func isClone(dir string) bool {
	goMod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return modfile.ModulePath(goMod) == modulePath
}

// goVersion is the go line of a new game's go.mod.
const goVersion = "1.27.0"

// formatGoMod returns the go.mod of a new module that requires only akgl.
// [tidyModule] adds the indirect requirements.
func (o origin) formatGoMod(path string) ([]byte, error) {
	goMod := new(modfile.File)
	err := errors.Join(goMod.AddModuleStmt(path), goMod.AddGoStmt(goVersion),
		goMod.AddTool(modulePath+"/cmd/akglgen"), goMod.AddRequire(modulePath, o.version))
	if o.clone != "" {
		err = errors.Join(err, goMod.AddReplace(modulePath, "", filepath.ToSlash(o.clone), ""))
	}
	return modfile.Format(goMod.Syntax), err
}

// tidyModule runs go mod tidy in dir, which completes go.mod and writes go.sum.
func tidyModule(dir string) error {
	cmd := exec.Command("go", "mod", "tidy")
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go mod tidy failed in %s; it needs the go command in PATH, and akgl's dependencies from GOPROXY or the module cache: %w\n%s",
			dir, err, bytes.TrimSpace(output))
	}
	return nil
}
