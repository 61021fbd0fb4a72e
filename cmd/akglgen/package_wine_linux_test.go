//go:build wine

// make test-windows runs this file, inside scripts/with-wine.

package main

import (
	"archive/zip"
	"bytes"
	"debug/pe"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"
)

func TestWindowsArchivePlaysUnderWine(t *testing.T) {
	archive, err := zip.OpenReader(packageOggGame(t, "windows"))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	directory := t.TempDir()
	if err := os.CopyFS(directory, archive); err != nil {
		t.Fatal(err)
	}
	directory = filepath.Join(directory, "night-flight-0.1.0-windows-amd64")
	assertLicenses(t, directory, "\nlibmingw32\n")
	path := filepath.Join(directory, "night-flight.exe")
	executable := bytes.NewReader(readFile(t, path))

	file, err := pe.NewFile(executable)
	if err != nil {
		t.Fatal(err)
	}
	if subsystem := file.OptionalHeader.(*pe.OptionalHeader64).Subsystem; subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
		t.Errorf("the subsystem is %d, expected a GUI program", subsystem)
	}
	symbols, err := file.ImportedSymbols()
	if err != nil || len(symbols) == 0 {
		t.Fatalf("%d imports: %v", len(symbols), err)
	}
	for _, symbol := range symbols {
		_, library, _ := strings.Cut(strings.ToLower(symbol), ":")
		if !strings.Contains(" gdi32.dll imm32.dll kernel32.dll msvcrt.dll opengl32.dll shell32.dll user32.dll ", " "+library+" ") {
			t.Errorf("it imports %s", symbol)
		}
	}

	resources, err := winres.LoadFromEXE(executable)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := resources.GetIcon(winres.Name("GLFW_ICON")); err != nil {
		t.Errorf("the icon: %v", err)
	}
	assertContains(t, "the manifest", resources.Get(winres.RT_MANIFEST, winres.ID(1), winres.LCIDDefault), "permonitorv2", "asInvoker")
	info, err := version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault))
	if err != nil {
		t.Fatal(err)
	}
	if name := info.Table().GetMainTranslation()[version.ProductName]; !strings.EqualFold(name, "night flight") || info.FileVersion != [4]uint16{0, 1} {
		t.Errorf("the version information is %q, %v", name, info.FileVersion)
	}
	assertPlays(t, "wine", path)
}
