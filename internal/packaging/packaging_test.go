//go:build unix

package packaging

import (
	"archive/zip"
	"bytes"
	"debug/macho"
	"encoding/binary"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/schema"
)

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path string, data []byte) string {
	t.Helper()
	requireNoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	requireNoError(t, os.WriteFile(path, data, 0o777))
	return path
}

func TestMakeFileName(t *testing.T) {
	for name, expected := range map[string]string{
		"Bob's Cave 2: $(Return)": "bobs-cave-2-return", "../Größe": "größe", "洞窟": "洞窟", "?!": "game", "AUX": "aux-game", "Lib": "lib-game",
		strings.Repeat("é", 300): strings.Repeat("é", maxFileNameRunes),
	} {
		if actual := makeFileName(name); actual != expected {
			t.Errorf("%q became %q, expected %q", name, actual, expected)
		}
	}
}

func TestIsLicenseFile(t *testing.T) {
	for name, expected := range map[string]bool{
		"LICENSE": true, "License.md": true, "licence": true, "LICENSE-APACHE": true, "COPYING.LIB": true, "UNLICENSE": true, "pixel-OFL.txt": true,
		"license.go": false, "notice.png": false, "README": false, "waffle.txt": false,
	} {
		if isLicenseFile(name) != expected {
			t.Errorf("isLicenseFile(%q) is %v", name, !expected)
		}
	}
}

func TestLicensesAreText(t *testing.T) {
	directory := t.TempDir()
	writeFile(t, filepath.Join(directory, "licenses/font.txt"), []byte("\xff\xfeO\x00F\x00L\x00\r\x00\n\x001\x00"))
	assets := fstest.MapFS{"NOTICE.PNG": {Data: []byte("\x89PNG\x00")}, "art/LICENSE": {Data: []byte("\ufeffCC0\r\n1.0")}}
	b := &build{release: &release{ctx: t.Context(), schemaDirectory: directory, assets: schema.Assets{FS: assets}, progress: io.Discard}}
	text, err := b.collectLicenses()
	requireNoError(t, err)
	for part, expected := range map[string]bool{"\nOFL\n1\n": true, "\nCC0\n1.0\n": true, "PNG": false} {
		if bytes.Contains(text, []byte(part)) != expected {
			t.Errorf("the presence of %q is %v, expected %v", part, !expected, expected)
		}
	}
	writeFile(t, filepath.Join(directory, "licenses/music.pdf"), []byte("%PDF\x00"))
	if _, err := b.collectLicenses(); err == nil || !strings.Contains(err.Error(), "music.pdf is not a text file") {
		t.Errorf("actual %v, expected an error that names the PDF", err)
	}
}

func TestScaleIconPadsAndKeepsPixelsSharp(t *testing.T) {
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	icon := image.NewRGBA(image.Rect(0, 0, 2, 1))
	icon.Set(0, 0, red)
	icon.Set(1, 0, blue)
	scaled := scaleIcon(icon, 16)
	for position, expected := range map[image.Point]color.RGBA{{7, 4}: red, {8, 11}: blue, {7, 3}: {}, {8, 12}: {}} {
		if actual := scaled.At(position.X, position.Y); actual != expected {
			t.Errorf("the pixel at %v is %v, expected %v", position, actual, expected)
		}
	}
}

// encodeMachO returns a Mach-O file that does nothing but import libraries.
func encodeMachO(imports ...string) []byte {
	var commands []byte
	for _, name := range imports {
		const headerSize = 24
		padded := append([]byte(name), make([]byte, 8-len(name)%8)...)
		commands, _ = binary.Append(commands, binary.LittleEndian, macho.DylibCmd{Cmd: macho.LoadCmdDylib, Len: uint32(headerSize + len(padded)), Name: headerSize})
		commands = append(commands, padded...)
	}
	header, _ := binary.Append(nil, binary.LittleEndian,
		macho.FileHeader{Magic: macho.Magic64, Cpu: macho.CpuArm64, Type: macho.TypeExec, Ncmd: uint32(len(imports)), Cmdsz: uint32(len(commands))})
	return slices.Concat(header, make([]byte, 4), commands)
}

// Only a Mac can link the executable, so this test supplies one, with a Homebrew
// installation and scripts in place of Apple's tools.
func TestMacOSBundleLayout(t *testing.T) {
	directory := t.TempDir()
	toolLog := filepath.Join(directory, "tools.log")
	for _, tool := range []string{"install_name_tool", "codesign"} {
		writeFile(t, filepath.Join(directory, "bin", tool), []byte("#!/bin/sh\necho "+tool+` "$@" >>"$TOOL_LOG"`))
	}
	t.Setenv("TOOL_LOG", toolLog)
	t.Setenv("PATH", filepath.Join(directory, "bin")+":"+os.Getenv("PATH"))
	ogg := writeFile(t, filepath.Join(directory, "libogg/lib/libogg.0.dylib"), encodeMachO("/usr/lib/libSystem.B.dylib"))
	vorbis := writeFile(t, filepath.Join(directory, "libvorbis/lib/libvorbisfile.3.dylib"), encodeMachO(ogg))
	writeFile(t, filepath.Join(directory, "libogg/COPYING"), []byte("the Ogg license"))
	writeFile(t, filepath.Join(directory, "libvorbis/COPYING"), []byte("the Vorbis license"))

	game := schema.Game{Name: "Cave & Run: <2>", Version: "1.2.3-beta.1", URI: "com.example.cave_run"}
	b := &build{system: &macOSSystem, goarch: "arm64", stagingDirectory: filepath.Join(directory, "stage"), release: &release{
		ctx: t.Context(), game: game, fileName: makeFileName(game.Name), schemaDirectory: directory, icon: image.NewRGBA(image.Rect(0, 0, 8, 8)), progress: io.Discard,
	}}
	b.executablePath = writeFile(t, filepath.Join(b.stagingDirectory, macOSSystem.getExecutablePath(b.release)), encodeMachO(vorbis, "/System/Library/Frameworks/Cocoa"))
	requireNoError(t, b.stageFiles())
	requireNoError(t, b.writeArchive(directory))

	const root = "cave-run-2-1.2.3-beta.1-macos-arm64"
	const contents = root + "/Cave & Run  <2>.app/Contents/"
	archive, err := zip.OpenReader(filepath.Join(directory, root+".zip"))
	requireNoError(t, err)
	defer archive.Close()
	var files []string
	for _, file := range archive.File {
		if !file.Mode().IsDir() {
			files = append(files, file.Mode().String()+" "+strings.TrimPrefix(file.Name, contents))
		}
	}
	expectedFiles := []string{
		"-rw-r--r-- Frameworks/libogg.0.dylib", "-rw-r--r-- Frameworks/libvorbisfile.3.dylib", "-rw-r--r-- Info.plist",
		"-rwxr-xr-x MacOS/cave-run-2", "-rw-r--r-- Resources/LICENSES.txt", "-rw-r--r-- Resources/icon.icns",
	}
	if !slices.Equal(files, expectedFiles) {
		t.Fatalf("the bundle holds %q, expected %q", files, expectedFiles)
	}
	readFile := func(name string) []byte {
		data, err := fs.ReadFile(archive, contents+name)
		requireNoError(t, err)
		return data
	}

	var plist struct {
		Keys   []string `xml:"dict>key"`
		Values []string `xml:"dict>string"`
	}
	requireNoError(t, xml.Unmarshal(readFile("Info.plist"), &plist))
	for key, expected := range map[string]string{
		"CFBundleName": game.Name, "CFBundleExecutable": "cave-run-2", "CFBundleIdentifier": "com.example.cave-run", "CFBundleVersion": "1.2.3", "CFBundleIconFile": "icon.icns",
	} {
		if actual := plist.Values[slices.Index(plist.Keys, key)]; actual != expected {
			t.Errorf("%s is %q, expected %q", key, actual, expected)
		}
	}

	icns := readFile("Resources/icon.icns")
	if string(icns[:4]) != "icns" || int(binary.BigEndian.Uint32(icns[4:])) != len(icns) {
		t.Errorf("the icon's header is %q", icns[:8])
	}
	sideByType := map[string]int{"ic11": 32, "ic12": 64, "ic07": 128, "ic08": 256, "ic09": 512}
	for chunk := icns[8:]; len(chunk) > 0; chunk = chunk[binary.BigEndian.Uint32(chunk[4:]):] {
		if config, err := png.DecodeConfig(bytes.NewReader(chunk[8:])); err != nil || config.Width != sideByType[string(chunk[:4])] {
			t.Errorf("the icon's %s is %d pixels wide: %v", chunk[:4], config.Width, err)
		}
	}

	toolCalls, err := os.ReadFile(toolLog)
	requireNoError(t, err)
	licenses := string(readFile("Resources/LICENSES.txt"))
	for _, test := range []struct{ text, expected string }{
		{licenses, "the Ogg license"},
		{licenses, "the Vorbis license"},
		{string(toolCalls), "-change " + vorbis + " @executable_path/../Frameworks/libvorbisfile.3.dylib"},
		{string(toolCalls), "@executable_path/../Frameworks/libogg.0.dylib " + b.executablePath},
		{string(toolCalls), "codesign --force --sign - " + filepath.Join(b.stagingDirectory, b.getBundleName()) + "\n"},
	} {
		if !strings.Contains(test.text, test.expected) {
			t.Errorf("expected %q in:\n%s", test.expected, test.text)
		}
	}
}
