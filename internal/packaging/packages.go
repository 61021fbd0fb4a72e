package packaging

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// A goPackage is part of the output of go list.
type goPackage struct {
	ImportPath, Name, Dir string
	Standard              bool
	CgoFiles, Deps        []string
	Module                *struct {
		Path string
		Main bool
	}
}

// getModuleDirectory also works for a vendored module, for which go list gives none.
func (p goPackage) getModuleDirectory() string {
	return strings.TrimSuffix(p.Dir, filepath.FromSlash(strings.TrimPrefix(p.ImportPath, p.Module.Path)))
}

// listPackages runs go list in directory.
func (r *release) listPackages(environment []string, directory string, args ...string) ([]goPackage, error) {
	args = append([]string{"list", "-C", directory, "-buildvcs=false", "-json=ImportPath,Name,Dir,Standard,CgoFiles,Deps,Module"}, args...)
	output, err := r.runTool(environment, "go", args...)
	if err != nil {
		return nil, err
	}
	var packages []goPackage
	for decoder := json.NewDecoder(strings.NewReader(output)); ; {
		var p goPackage
		if err := decoder.Decode(&p); err == io.EOF && len(packages) > 0 {
			return packages, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the output of go list in %s: %w", directory, err)
		}
		packages = append(packages, p)
	}
}

// findPackage returns a package that the game imports.
func (b *build) findPackage(importPath string) goPackage {
	return b.packages[slices.IndexFunc(b.packages, func(p goPackage) bool { return p.ImportPath == importPath })]
}

func (r *release) findMainDirectory() (string, error) {
	packages, err := r.listPackages(nil, r.schemaDirectory, ".")
	if err != nil {
		return "", err
	}
	schemaPackage := packages[0]
	if schemaPackage.Name == "main" {
		return r.schemaDirectory, nil
	}
	if packages, err = r.listPackages(nil, schemaPackage.getModuleDirectory(), "-e", "./..."); err != nil {
		return "", err
	}
	var directories []string
	for _, p := range packages {
		if p.Name == "main" && slices.Contains(p.Deps, schemaPackage.ImportPath) {
			directories = append(directories, p.Dir)
		}
	}
	if len(directories) != 1 {
		return "", fmt.Errorf("%d main packages import %s; expected one, so pass the game's directory with -main\n%s",
			len(directories), schemaPackage.ImportPath, strings.Join(directories, "\n"))
	}
	return directories[0], nil
}
