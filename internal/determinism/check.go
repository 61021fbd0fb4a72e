package determinism

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/akgl-go/akgl/internal/atomicfile"
)

// A Finding is one diagnostic of [Analyzer].
type Finding struct {
	Position token.Position
	Category string
	Message  string
	edits    []edit // the suggested fix, if there is one
}

// An edit replaces a range of bytes in a finding's file.
type edit struct {
	start, end int
	text       []byte
}

// Error returns "file:line:column: message", with a path relative to the
// working directory if the file is inside it.
func (f Finding) Error() string {
	if directory, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(directory, f.Position.Filename); err == nil && filepath.IsLocal(relative) {
			f.Position.Filename = relative
		}
	}
	return fmt.Sprintf("%v: %s", f.Position, f.Message)
}

// A Result is the outcome of [Check].
type Result struct {
	Findings []Finding // in order of file and position
	// Incomplete, if set, says why some or all of the code could not be analyzed.
	Incomplete error
}

// Check analyzes the game whose generated code is in directory: that package,
// the packages of its module that import it, and those that they import. It
// needs neither cgo nor code that compiles, and analyzes what type-checks.
// A directory outside any module has no code to analyze.
func Check(directory string) Result {
	if !isInModule(directory) || !hasGameCode(directory) {
		return Result{}
	}
	loaded, err := loadPackages(directory)
	if err != nil {
		return Result{Incomplete: fmt.Errorf("determinism was not checked: %w", err)}
	}
	var result Result
	for _, p := range loaded {
		if len(p.Errors) > 0 && result.Incomplete == nil {
			first, _, _ := strings.Cut(p.Errors[len(p.Errors)-1].Error(), "\n")
			result.Incomplete = fmt.Errorf("determinism was checked only in part, because the game does not compile: %s", first)
		}
		// The checker would otherwise compute facts for the engine and the standard library.
		maps.DeleteFunc(p.Imports, func(_ string, imported *packages.Package) bool { return !slices.Contains(loaded, imported) })
	}
	actions, err := checker.Analyze([]*analysis.Analyzer{Analyzer}, loaded, nil)
	if err != nil {
		return Result{Incomplete: fmt.Errorf("determinism was not checked: %w", err)}
	}
	for _, action := range actions.Roots {
		result.Incomplete = cmp.Or(result.Incomplete, action.Err)
		for _, diagnostic := range action.Diagnostics {
			result.Findings = append(result.Findings, convertDiagnostic(action.Package.Fset, diagnostic))
		}
	}
	slices.SortFunc(result.Findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Position.Filename, b.Position.Filename), a.Position.Offset-b.Position.Offset, strings.Compare(a.Message, b.Message))
	})
	// A package's importers repeat its diagnostics.
	result.Findings = slices.CompactFunc(result.Findings, func(a, b Finding) bool { return a.Position == b.Position && a.Message == b.Message })
	return result
}

func isInModule(directory string) bool {
	directory, err := filepath.Abs(directory)
	for err == nil {
		if _, err := os.Stat(filepath.Join(directory, "go.mod")); err == nil || directory == filepath.Dir(directory) {
			return err == nil
		}
		directory = filepath.Dir(directory)
	}
	return false
}

// hasGameCode reports whether directory has a Go file that akglgen did not
// write, or its generated code is in a package that other code imports.
func hasGameCode(directory string) bool {
	entries, _ := os.ReadDir(directory) // A directory that cannot be listed has no code.
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return strings.HasSuffix(entry.Name(), ".go") && entry.Name() != generatedFileName
	}) {
		return true
	}
	generated, err := os.ReadFile(filepath.Join(directory, generatedFileName))
	return err == nil && !bytes.Contains(generated, []byte("\npackage main"))
}

// loadPackages type-checks the game's packages from source. The engine and all
// other dependencies come from the build cache.
func loadPackages(directory string) ([]*packages.Package, error) {
	// The simulation builds without cgo, and compiling OpenGL's bindings takes a minute.
	config := &packages.Config{Dir: directory, Env: append(os.Environ(), "CGO_ENABLED=0")}
	paths, mayNeedCgo, err := listGamePackages(config)
	if err != nil {
		return nil, err
	}
	config.Mode = packages.LoadSyntax
	loaded, err := packages.Load(config, paths...)
	if err == nil && mayNeedCgo && hasErrors(loaded) && os.Getenv("CGO_ENABLED") != "0" {
		config.Env = nil
		if withCgo, err := packages.Load(config, paths...); err == nil && !hasErrors(withCgo) {
			return withCgo, nil
		}
	}
	return loaded, err
}

func hasErrors(loaded []*packages.Package) bool {
	return slices.ContainsFunc(loaded, func(p *packages.Package) bool { return len(p.Errors) > 0 })
}

// hasCgoFiles reports whether p has a file that is excluded without cgo. Package
// desktop does not count, because it has the same API either way.
func hasCgoFiles(p *packages.Package) bool {
	return p.Module != nil && p.PkgPath != enginePath+"/desktop" && slices.ContainsFunc(p.IgnoredFiles, func(name string) bool {
		source, _ := os.ReadFile(name) // A file that cannot be read cannot be compiled either.
		return bytes.Contains(source, []byte(`import "C"`)) || bytes.Contains(source, []byte("//go:build cgo"))
	})
}

func listGamePackages(config *packages.Config) (paths []string, mayNeedCgo bool, err error) {
	config.Mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	roots, err := packages.Load(config, ".")
	if err != nil {
		message, _, _ := strings.Cut(strings.TrimSpace(err.Error()), "\n")
		return nil, false, errors.New(message)
	} else if len(roots) != 1 || roots[0].Module == nil {
		return nil, false, errors.New("the directory is not a package of a Go module")
	}
	world := roots[0]
	if world.Name != "main" {
		candidates, err := packages.Load(config, world.Module.Path+"/...")
		if err != nil {
			return nil, false, err
		}
		importers := map[string]bool{world.PkgPath: true}
		for p := range packages.Postorder(candidates) {
			for _, imported := range p.Imports {
				importers[p.PkgPath] = importers[p.PkgPath] || importers[imported.PkgPath]
			}
			if importers[p.PkgPath] {
				roots = append(roots, p)
			}
		}
	}
	paths = []string{world.PkgPath}
	for p := range packages.Postorder(roots) {
		if p.Module == nil || !p.Module.Main || isEnginePackage(p.PkgPath) {
			continue
		}
		mayNeedCgo = mayNeedCgo || hasCgoFiles(p) || slices.ContainsFunc(slices.Collect(maps.Values(p.Imports)), hasCgoFiles)
		if !slices.Contains(paths, p.PkgPath) {
			paths = append(paths, p.PkgPath)
		}
	}
	return paths, mayNeedCgo, nil
}

func convertDiagnostic(fileSet *token.FileSet, diagnostic analysis.Diagnostic) Finding {
	finding := Finding{Position: fileSet.PositionFor(diagnostic.Pos, false), Category: diagnostic.Category, Message: diagnostic.Message}
	file := fileSet.File(diagnostic.Pos)
	for _, fix := range diagnostic.SuggestedFixes {
		for _, e := range fix.TextEdits {
			finding.edits = append(finding.edits, edit{file.Offset(e.Pos), file.Offset(e.End), e.NewText})
		}
	}
	return finding
}

// ApplyFixes writes the suggested fixes into the source files, which must not
// have changed since [Check]. It returns the number of findings that it fixed.
func ApplyFixes(findings []Finding) (fixedCount int, err error) {
	editsByFile := map[string][]edit{}
	for _, finding := range findings {
		if len(finding.edits) > 0 {
			editsByFile[finding.Position.Filename] = append(editsByFile[finding.Position.Filename], finding.edits...)
			fixedCount++
		}
	}
	for name, edits := range editsByFile {
		source, err := os.ReadFile(name)
		if err != nil {
			return 0, err
		}
		formatted, _ := format.Source(source) // A file with syntax errors is not formatted.
		wasFormatted := bytes.Equal(formatted, source)
		slices.SortStableFunc(edits, func(a, b edit) int { return b.start - a.start })
		for _, e := range edits {
			source = slices.Replace(source, e.start, e.end, e.text...)
		}
		if formatted, err := format.Source(source); err == nil && wasFormatted {
			source = formatted
		}
		if err := atomicfile.WriteBytes(name, source); err != nil {
			return 0, err
		}
	}
	return fixedCount, nil
}
