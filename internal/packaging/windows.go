package packaging

import (
	"bytes"
	"debug/pe"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

var windowsSystem = System{
	name: "windows", goos: "windows", extension: ".zip",
	linkerFlags:       "-static -Wl,--no-insert-timestamp",
	getExecutablePath: func(r *release) string { return r.fileName + ".exe" },
	getLicensesPath:   func(*release) string { return licensesFile },
	stage:             stageWindows,
	writeArchive:      writeZip,
}

func stageWindows(b *build) error {
	if b.usesC {
		if _, err := b.copySharedLibraries(".", b.listDLLs); err != nil {
			return err
		}
	}
	resources, err := b.createWindowsResources()
	if err != nil {
		return err
	}
	executable, err := os.ReadFile(b.executablePath)
	if err != nil {
		return err
	}
	var patched bytes.Buffer
	if err := resources.WriteToEXE(&patched, bytes.NewReader(executable)); err != nil {
		return fmt.Errorf("adding resources to %s: %w", filepath.Base(b.executablePath), err)
	}
	return os.WriteFile(b.executablePath, patched.Bytes(), 0o777)
}

func (r *release) createWindowsResources() (*winres.ResourceSet, error) {
	var images []image.Image
	for _, side := range []int{16, 32, 48, 64, 256} {
		images = append(images, scaleIcon(r.icon, side))
	}
	icon, err := winres.NewIconFromImages(images)
	if err != nil {
		return nil, err
	}
	resources := new(winres.ResourceSet)
	if err := resources.SetIcon(winres.Name("GLFW_ICON"), icon); err != nil { // GLFW gives this one to the window class.
		return nil, err
	}

	var info version.Info
	for key, value := range map[string]string{
		version.ProductName: r.game.Name, version.FileDescription: r.game.Name,
		version.InternalName: r.fileName, version.OriginalFilename: r.fileName + ".exe",
	} {
		if err := info.Set(version.LangDefault, key, value); err != nil {
			return nil, fmt.Errorf("game.name %q: %w", r.game.Name, err)
		}
	}
	info.SetFileVersion(r.game.Version)
	info.SetProductVersion(r.game.Version)
	resources.SetVersionInfo(info)
	resources.SetManifest(winres.AppManifest{
		Compatibility: winres.Win10AndAbove, DPIAwareness: winres.DPIPerMonitorV2, LongPathAware: true, UseCommonControlsV6: true,
	})
	return resources, nil
}

// listDLLs returns the paths of the DLLs that the file at path imports and
// Windows does not have.
func (b *build) listDLLs(path string) (dllPaths []string, err error) {
	file, err := pe.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	symbols, err := file.ImportedSymbols()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, symbol := range symbols {
		_, name, _ := strings.Cut(symbol, ":")
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if dllPath := b.findDLL(name); dllPath != "" {
			dllPaths = append(dllPaths, dllPath)
		} else if !b.isSystemDLL(strings.ToLower(name)) {
			return nil, fmt.Errorf("%s needs %s, which is not part of Windows; copy it to %s", filepath.Base(path), name, b.mainDirectory)
		}
	}
	return dllPaths, nil
}

func (b *build) findDLL(name string) string {
	if path := filepath.Join(b.mainDirectory, name); isFile(path) {
		return path
	}
	return b.findCompilerFile(name)
}

// isSystemDLL relies on MinGW having an import library for each DLL of Windows.
func (b *build) isSystemDLL(name string) bool {
	return strings.HasPrefix(name, "api-ms-win-") || b.findCompilerFile("lib"+strings.TrimSuffix(name, filepath.Ext(name))+".a") != ""
}
