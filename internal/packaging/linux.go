package packaging

import (
	"debug/elf"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/akgl-go/akgl/internal/semver"
)

var linuxSystem = System{
	name: "linux", goos: "linux", extension: ".tar.gz",
	// DT_RPATH, unlike DT_RUNPATH, also applies to the libraries' own imports.
	linkerFlags:       "-Wl,--disable-new-dtags,-rpath,$ORIGIN/lib",
	getExecutablePath: func(r *release) string { return r.fileName },
	getLicensesPath:   func(*release) string { return licensesFile },
	stage:             stageLinux,
	writeArchive:      writeTarGz,
}

var (
	// linuxSystemLibraryPattern matches the libraries that every desktop has, and
	// that must match its drivers and servers.
	linuxSystemLibraryPattern = regexp.MustCompile(`^(ld-linux.*|lib(c|m|dl|pthread|rt|resolv|stdc\+\+|gcc_s|` +
		`GL|GLX|EGL|OpenGL|vulkan|X\w+|xcb.*|wayland-.*|xkbcommon|asound|pulse.*|udev))\.so`)
	lddLinePattern = regexp.MustCompile(`(?m)^\s*(\S+) => (.+) \(0x\w+\)$`)
)

func stageLinux(b *build) error {
	if b.usesC {
		if err := b.copyLinuxLibraries(); err != nil {
			return err
		}
	}
	return errors.Join(
		b.writeStagedFile(b.fileName+".png", encodeIconPNG(b.icon, 256)),
		b.writeStagedFile(b.fileName+".desktop", []byte(b.formatDesktopEntry())),
	)
}

func (b *build) copyLinuxLibraries() error {
	output, err := b.runTool(nil, "ldd", b.executablePath)
	if err != nil {
		return err
	}
	pathByName := map[string]string{}
	for _, match := range lddLinePattern.FindAllStringSubmatch(output, -1) {
		pathByName[match[1]] = match[2]
	}
	minGlibcVersion := "2"
	_, err = b.copySharedLibraries("lib", func(path string) (imports []string, err error) {
		file, err := elf.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		symbols, _ := file.ImportedSymbols() // A library may have none.
		for _, symbol := range symbols {
			if version, ok := strings.CutPrefix(symbol.Version, "GLIBC_"); ok && semver.IsOlder(minGlibcVersion, version) {
				minGlibcVersion = version
			}
		}
		names, err := file.ImportedLibraries()
		for _, name := range names {
			if linuxSystemLibraryPattern.MatchString(name) {
				continue
			}
			if pathByName[name] == "" {
				return nil, fmt.Errorf("the game needs %s, which ldd does not find; add its directory to LD_LIBRARY_PATH", name)
			}
			imports = append(imports, pathByName[name])
		}
		return imports, err
	})
	if err == nil {
		fmt.Fprintf(b.progress, "  it runs on systems with glibc %s or later\n", minGlibcVersion)
	}
	return err
}

// formatDesktopEntry returns a launcher that finds the executable beside itself,
// also through a symbolic link, so that the directory can be anywhere.
func (r *release) formatDesktopEntry() string {
	script := `exec "$(dirname "$(readlink -f "${1#file://}")")/` + r.fileName + `"`
	quoteArgument := strings.NewReplacer(`"`, `\"`, `$`, `\$`).Replace
	escapeValue := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace
	return fmt.Sprintf("[Desktop Entry]\nType=Application\nName=%s\nExec=%s\nIcon=%s\nTerminal=false\nCategories=Game;\nStartupWMClass=%s\n",
		escapeValue(r.game.Name), escapeValue(`sh -c "`+quoteArgument(script)+`" sh %k`), r.fileName, escapeValue(r.game.URI))
}
