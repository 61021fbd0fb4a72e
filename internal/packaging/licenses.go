package packaging

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/engine/assetfs"
)

const (
	licensesFile = "LICENSES.txt"
	// extraLicensesDirectory, beside the schema, holds the licenses that the game adds itself.
	extraLicensesDirectory = "licenses"
)

var licenseNamePattern = regexp.MustCompile(`(?i)^(.*[-_. ])?((un)?licen[sc]e|copying|copyright|notice|patents|ofl)([-_. ].*)?$`)

func isLicenseFile(name string) bool {
	switch extension := strings.ToLower(path.Ext(name)); {
	case !licenseNamePattern.MatchString(name):
		return false
	case extension == ".txt" || extension == ".md" || extension == ".rst":
		return true
	}
	// COPYING.LIB is a license, and license.go or notice.png is not.
	return strings.ToUpper(name) == name || !strings.Contains(name, ".")
}

// embeddedNotices lists, by import path, the notices of third-party work that a
// package contains without a license file.
var embeddedNotices = map[string]struct {
	title, file string
	pattern     *regexp.Regexp
}{
	"github.com/gen2brain/malgo":               {"miniaudio", "miniaudio.h", regexp.MustCompile(`(?s)This software is available as a choice.*?\*/`)},
	"github.com/go-gl/gl/v4.1-core/gl":         {"OpenGL API", "package.go", regexp.MustCompile(`(?s)// Copyright.*?\n\n`)},
	"github.com/go-gl/glfw/v3.3/glfw":          {"SDL_GameControllerDB", "glfw/src/mappings.h", regexp.MustCompile(`(?s)// All gamepad mappings.*?source\s+(//\s+)?distribution\.`)},
	"golang.org/x/image/font/gofont/goregular": {"Go fonts", "../ttfs/README", regexp.MustCompile(`(?s).+`)},
}

// A licenseSet holds license texts by title.
type licenseSet map[string][]byte

// addFiles adds each file of directory that match accepts, under titlePrefix,
// and returns their count. A directory that does not exist has none.
func (s licenseSet) addFiles(titlePrefix string, directory fs.FS, isRecursive bool, match func(name string) bool) (count int, err error) {
	err = fs.WalkDir(directory, ".", func(name string, file fs.DirEntry, err error) error {
		switch {
		case name == "." && os.IsNotExist(err):
			return nil
		case err != nil:
			return err
		case file.IsDir() && name != "." && (!isRecursive || file.Name() == "testdata"):
			return fs.SkipDir
		case !file.IsDir() && match(file.Name()):
			count++
			s[path.Join(titlePrefix, name)], err = assetfs.ReadText(directory, name)
		}
		return err
	})
	return count, err
}

// collectLicenses returns the licenses of all that the archive contains.
func (b *build) collectLicenses() ([]byte, error) {
	licenses := licenseSet{}
	isVisible := func(name string) bool { return !strings.HasPrefix(name, ".") }
	if _, err := licenses.addFiles("", os.DirFS(filepath.Join(b.schemaDirectory, extraLicensesDirectory)), true, isVisible); err != nil {
		return nil, err
	}
	extraNames := slices.Sorted(maps.Keys(licenses))
	for _, name := range extraNames {
		if isBinary(licenses[name]) {
			return nil, fmt.Errorf("%s is not a text file, so %s cannot include it; save it as plain text", filepath.Join(extraLicensesDirectory, name), licensesFile)
		}
	}
	extraTitles := strings.Join(extraNames, "\n")
	warnMissing := func(name string) {
		if !strings.Contains(extraTitles, name) {
			b.warn("no license was found for %s; put it in %s", name, filepath.Join(extraLicensesDirectory, name+".txt"))
		}
	}
	if b.assets.FS != nil {
		if _, err := licenses.addFiles("assets", b.assets.FS, true, isLicenseFile); err != nil {
			return nil, err
		}
	}
	if err := b.addGoLicenses(licenses, warnMissing); err != nil {
		return nil, err
	}
	for _, library := range b.cLibraries {
		name, _, _ := strings.Cut(filepath.Base(library), ".")
		if text := b.readLibraryLicense(library, name); text != nil {
			licenses[name] = text
		} else if !isMinGWImportLibrary(library) {
			warnMissing(name)
		}
	}
	return licenses.format(b.game.Name), nil
}

// addGoLicenses adds the license files of each package's directory and its
// parents in the module. A cgo package's subdirectories may hold C sources, so
// theirs count too.
func (b *build) addGoLicenses(licenses licenseSet, warnMissing func(name string)) error {
	goRoot, err := b.runTool(nil, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	if count, err := licenses.addFiles("Go", os.DirFS(goRoot), false, isLicenseFile); err != nil {
		return err
	} else if count == 0 {
		if licenses["Go"] = b.readLibraryLicense(filepath.Join(goRoot, "src", "runtime", "proc.go"), "golang"); licenses["Go"] == nil {
			warnMissing("Go")
		}
	}
	countByModule := map[string]int{}
	for _, p := range b.packages {
		if p.Module == nil {
			continue
		}
		isRecursive := len(p.CgoFiles) > 0
		for importPath, directory := p.ImportPath, p.Dir; strings.HasPrefix(importPath, p.Module.Path); {
			count, err := licenses.addFiles(importPath, os.DirFS(directory), isRecursive, isLicenseFile)
			if err != nil {
				return err
			}
			if !p.Module.Main {
				countByModule[p.Module.Path] += count
			}
			importPath, directory, isRecursive = path.Dir(importPath), filepath.Dir(directory), false
		}
		if notice, ok := embeddedNotices[p.ImportPath]; ok {
			source, _ := os.ReadFile(filepath.Join(p.Dir, notice.file)) // A vendored module may lack the file.
			if licenses[notice.title] = notice.pattern.Find(source); licenses[notice.title] == nil {
				warnMissing(notice.title)
			}
		}
	}
	for _, module := range slices.Sorted(maps.Keys(countByModule)) {
		if countByModule[module] == 0 {
			warnMissing(module)
		}
	}
	return nil
}

// readLibraryLicense returns the license of the C library at libraryPath, or nil.
func (b *build) readLibraryLicense(libraryPath, name string) []byte {
	if resolved, err := filepath.EvalSymlinks(libraryPath); err == nil {
		libraryPath = resolved
	}
	// Debian keeps it by package name, and may list /usr/lib as /lib.
	owners, _ := b.runTool(nil, "dpkg-query", "--search", libraryPath, strings.TrimPrefix(libraryPath, "/usr"))
	if owner, _, ok := strings.Cut(owners, ":"); ok {
		if text, err := os.ReadFile(filepath.Join("/usr/share/doc", owner, "copyright")); err == nil {
			return text
		}
	}
	// Others keep it under the library's prefix: Fedora, Arch and MSYS2 by
	// project name, and Homebrew at the top.
	libraryDirectory := filepath.Dir(libraryPath)
	prefix, project := filepath.Dir(libraryDirectory), strings.TrimSuffix(name, "file") // libvorbisfile is part of libvorbis.
	if name == "libmingw32" {
		project = "crt"
	}
	for _, directory := range []string{filepath.Join(prefix, "share", "licenses", project), libraryDirectory, prefix} {
		found := licenseSet{}
		if count, err := found.addFiles("", os.DirFS(directory), false, isLicenseFile); err == nil && count > 0 {
			var texts [][]byte
			for _, title := range slices.Sorted(maps.Keys(found)) {
				texts = append(texts, found[title])
			}
			return bytes.Join(texts, []byte("\n"))
		}
	}
	return nil
}

var (
	// compilerRuntimePattern matches libraries whose license exempts compiled programs.
	compilerRuntimePattern = regexp.MustCompile(`^lib(gcc|gcc_eh|stdc\+\+|clang_rt\..*)\.a$`)
	glibcStubPattern       = regexp.MustCompile(`^lib(c_nonshared|pthread|dl|rt)\.a$`)
	// minGWLibraryPattern matches the import libraries of Windows that akgl and Go
	// link, and the parts of MinGW's runtime that libmingw32's license covers.
	minGWLibraryPattern = regexp.MustCompile(`^lib(\w+32|msvcrt|ucrt|m|mingwex|moldname)\.a$`)
)

// isToolchainLibrary reports whether the static library at path needs no license in the archive.
func isToolchainLibrary(goos, path string) bool {
	return compilerRuntimePattern.MatchString(filepath.Base(path)) || goos == "linux" && glibcStubPattern.MatchString(filepath.Base(path))
}

func isMinGWImportLibrary(path string) bool {
	return filepath.Base(path) != "libmingw32.a" && minGWLibraryPattern.MatchString(filepath.Base(path))
}

func isBinary(data []byte) bool { return bytes.IndexByte(data, 0) >= 0 }

// format returns each distinct text once, under all of its titles. It omits
// binary files that are only named like a license, such as NOTICE.PNG.
func (s licenseSet) format(gameName string) []byte {
	var texts []string
	titlesByText := map[string][]string{}
	for _, title := range slices.Sorted(maps.Keys(s)) {
		text := strings.TrimSpace(string(s[title]))
		if text != "" && !isBinary(s[title]) && titlesByText[text] == nil {
			texts = append(texts, text)
		}
		titlesByText[text] = append(titlesByText[text], title)
	}
	out := fmt.Appendf(nil, "%s contains the following work, under these licenses.\n", gameName)
	rule := strings.Repeat("=", 79)
	for _, text := range texts {
		out = fmt.Appendf(out, "\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, strings.Join(titlesByText[text], "\n"), text)
	}
	return out
}
