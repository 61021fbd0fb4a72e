package packaging

import (
	"bytes"
	"cmp"
	"debug/macho"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"regexp"
	"strings"
)

var macOSSystem = System{
	name: "macos", goos: "darwin", extension: ".zip",
	linkerFlags:       "-Wl,-headerpad_max_install_names",
	getExecutablePath: func(r *release) string { return r.getBundlePath("MacOS", r.fileName) },
	getLicensesPath:   func(r *release) string { return r.getBundlePath("Resources", licensesFile) },
	stage:             stageMacOS,
	sign:              signBundle,
	writeArchive:      writeZip,
}

var (
	unsafeBundleNamePattern = regexp.MustCompile(`[/:\\\p{Cc}]+`)
	unsafeBundleIDPattern   = regexp.MustCompile(`[^A-Za-z0-9.-]+`)
)

// getBundleName returns the bundle's directory name, which Finder shows to the player.
func (r *release) getBundleName() string {
	return cmp.Or(strings.Trim(truncateName(unsafeBundleNamePattern.ReplaceAllString(r.game.Name, " ")), ". "), r.fileName) + ".app"
}

// getBundlePath returns a path inside the bundle's Contents, relative to the staging directory.
func (r *release) getBundlePath(elements ...string) string {
	return filepath.Join(r.getBundleName(), "Contents", filepath.Join(elements...))
}

func stageMacOS(b *build) error {
	return errors.Join(
		b.writeStagedFile(b.getBundlePath("Info.plist"), b.formatInfoPlist()),
		b.writeStagedFile(b.getBundlePath("Resources", "icon.icns"), encodeICNS(b.icon)),
		b.copyDylibs(),
	)
}

// copyDylibs copies each library that macOS lacks into the bundle, and redirects
// the references to it.
func (b *build) copyDylibs() error {
	frameworks := b.getBundlePath("Frameworks")
	copied, err := b.copySharedLibraries(frameworks, listDylibs)
	if err != nil || len(copied) == 0 {
		return err
	}
	instruction := installCompiler.getInstruction()
	if err := errors.Join(requireTool("install_name_tool", instruction), requireTool("codesign", instruction)); err != nil {
		return err
	}
	var changes, files []string
	for _, path := range copied {
		changes = append(changes, "-change", path, "@executable_path/../Frameworks/"+filepath.Base(path))
		files = append(files, filepath.Join(b.stagingDirectory, frameworks, filepath.Base(path)))
	}
	for _, file := range append(files, b.executablePath) {
		if _, err := b.runTool(nil, "install_name_tool", append(changes, file)...); err != nil {
			return err
		}
	}
	// The edits invalidate the linker's ad hoc signatures, without which Apple
	// silicon runs nothing. The bundle is signed once it is complete.
	_, err = b.runTool(nil, "codesign", append([]string{"--force", "--sign", "-"}, files...)...)
	return err
}

// signBundle gives the bundle an ad hoc signature. With only the linker's
// signature of the executable, Gatekeeper reports a download as corrupt.
func signBundle(b *build) error {
	if err := requireTool("codesign", installCompiler.getInstruction()); err != nil {
		return err
	}
	_, err := b.runTool(nil, "codesign", "--force", "--sign", "-", filepath.Join(b.stagingDirectory, b.getBundleName()))
	return err
}

// listDylibs returns the libraries that the file at path imports and macOS lacks.
func listDylibs(path string) (imports []string, err error) {
	file, err := macho.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	names, err := file.ImportedLibraries()
	for _, name := range names {
		switch {
		case strings.HasPrefix(name, "/usr/lib/") || strings.HasPrefix(name, "/System/"):
		case filepath.IsAbs(name):
			imports = append(imports, name)
		default:
			return nil, fmt.Errorf("%s imports %s; expected an absolute install name, which install_name_tool -id sets", filepath.Base(path), name)
		}
	}
	return imports, err
}

func (r *release) formatInfoPlist() []byte {
	numericVersion := r.game.Version[:strings.IndexAny(r.game.Version+"-", "-+")]
	out := bytes.NewBufferString(xml.Header +
		`<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">` + "\n<plist version=\"1.0\">\n<dict>\n")
	for _, property := range [][2]string{
		{"CFBundleDisplayName", r.game.Name},
		{"CFBundleExecutable", r.fileName},
		{"CFBundleIconFile", "icon.icns"},
		{"CFBundleIdentifier", unsafeBundleIDPattern.ReplaceAllString(r.game.URI, "-")},
		{"CFBundleInfoDictionaryVersion", "6.0"},
		{"CFBundleName", r.game.Name},
		{"CFBundlePackageType", "APPL"},
		{"CFBundleShortVersionString", numericVersion},
		{"CFBundleVersion", numericVersion},
		{"LSApplicationCategoryType", "public.app-category.games"},
	} {
		fmt.Fprintf(out, "\t<key>%s</key>\n\t<string>", property[0])
		_ = xml.EscapeText(out, []byte(property[1])) // A bytes.Buffer does not fail.
		out.WriteString("</string>\n")
	}
	out.WriteString("\t<key>NSHighResolutionCapable</key>\n\t<true/>\n</dict>\n</plist>\n")
	return out.Bytes()
}

// encodeICNS returns an Apple icon file: nested chunks of a type, a length that
// includes the 8-byte header, and data.
func encodeICNS(icon image.Image) []byte {
	appendChunk := func(out []byte, chunkType string, data []byte) []byte {
		return append(binary.BigEndian.AppendUint32(append(out, chunkType...), uint32(8+len(data))), data...)
	}
	var chunks []byte
	for i, chunkType := range []string{"ic11", "ic12", "ic07", "ic08", "ic09"} { // 32 to 512 pixels
		chunks = appendChunk(chunks, chunkType, encodeIconPNG(icon, 32<<i))
	}
	return appendChunk(nil, "icns", chunks)
}
