package packaging

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// installCommands holds the command that installs something on each kind of host.
type installCommands struct{ debian, fedora, arch, macOS, windows string }

var (
	installCompiler = installCommands{
		"sudo apt-get install gcc libc6-dev", "sudo dnf install gcc", "sudo pacman -S gcc", "xcode-select --install", "pacman -S mingw-w64-ucrt-x86_64-gcc",
	}
	installCrossCompiler = installCommands{
		debian: "sudo apt-get install gcc-mingw-w64-x86-64", fedora: "sudo dnf install mingw64-gcc", arch: "sudo pacman -S mingw-w64-gcc", macOS: "brew install mingw-w64",
	}
	installPkgConfig = installCommands{
		"sudo apt-get install pkg-config", "sudo dnf install pkgconf", "sudo pacman -S pkgconf", "brew install pkgconf", "pacman -S mingw-w64-ucrt-x86_64-pkgconf",
	}
	installVorbis = installCommands{
		"sudo apt-get install libvorbis-dev", "sudo dnf install libvorbis-devel", "sudo pacman -S libvorbis", "brew install libvorbis", "pacman -S mingw-w64-ucrt-x86_64-libvorbis",
	}
	installWindowHeaders = installCommands{
		debian: "sudo apt-get install libgl-dev libx11-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev",
		fedora: "sudo dnf install libglvnd-devel libX11-devel libXcursor-devel libXrandr-devel libXinerama-devel libXi-devel libXxf86vm-devel",
		arch:   "sudo pacman -S libglvnd libx11 libxcursor libxrandr libxinerama libxi libxxf86vm",
	}
)

// getInstruction returns the instruction for this host.
func (c installCommands) getInstruction() string {
	command := c.debian
	switch {
	case runtime.GOOS == "darwin":
		command = c.macOS
	case runtime.GOOS == "windows":
		return "in MSYS2, install it with: " + c.windows
	case isFile("/etc/fedora-release"):
		command = c.fedora
	case isFile("/etc/arch-release"):
		command = c.arch
	}
	if command == "" {
		return "build it from source, and install it where the C compiler finds it"
	}
	return "install it with: " + command
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func requireTool(name, instruction string) error {
	if _, err := exec.LookPath(name); err != nil {
		return fmt.Errorf("%s is not installed; %s", name, instruction)
	}
	return nil
}

// checkTools reports each missing tool or library of a build that uses C.
func (b *build) checkTools() error {
	isCrossBuild := b.system.goos != runtime.GOOS
	install := installCompiler
	if isCrossBuild {
		install = installCrossCompiler
	}
	compilerErr := requireTool(b.splitCompiler()[0], install.getInstruction())
	switch {
	case !b.importsPackage(vorbisPackage):
		return compilerErr
	case b.system.goos != "windows":
		err := requireTool("pkg-config", installPkgConfig.getInstruction())
		if err == nil && b.newCommand(nil, "pkg-config", "--exists", "vorbisfile").Run() != nil {
			err = fmt.Errorf("libvorbis is not installed; %s", installVorbis.getInstruction())
		}
		return errors.Join(compilerErr, err)
	case compilerErr != nil || b.findCompilerFile("libvorbisfile.a") != "":
		return compilerErr
	}
	if install = installVorbis; isCrossBuild {
		script := filepath.Join(b.findPackage(vorbisPackage).getModuleDirectory(), "scripts", "system-packages")
		install = installCommands{debian: "sh '" + strings.ReplaceAll(script, "'", `'\''`) + "' windows"}
	}
	return fmt.Errorf("a static libvorbis for Windows is not installed; %s", install.getInstruction())
}

var missingWindowFilePattern = regexp.MustCompile(`(X11|GL)/[\w/]+\.h: No such file|cannot find -l(GL|X\w+)\b`)

// explainBuildFailure returns the fix for a failed build, or nil if none is known.
func explainBuildFailure(output []byte) error {
	if missingWindowFilePattern.Match(output) {
		return fmt.Errorf("an X11 or OpenGL development package is not installed; %s", installWindowHeaders.getInstruction())
	}
	return nil
}

// splitCompiler returns the C compiler's command and arguments.
func (b *build) splitCompiler() []string {
	if isFile(b.compiler) { // The path may contain spaces.
		return []string{b.compiler}
	}
	return strings.Fields(cmp.Or(strings.TrimSpace(b.compiler), "cc"))
}

// findCompilerFile returns the path of a file in the C compiler's library
// directories, or "".
func (b *build) findCompilerFile(name string) string {
	compiler := b.splitCompiler()
	path, err := b.runTool(nil, compiler[0], append(compiler[1:], "-print-file-name="+name)...)
	if err != nil || !filepath.IsAbs(path) {
		return ""
	}
	return path
}

// newCommand returns a command that runs in the schema's directory, with
// additional environment variables.
func (r *release) newCommand(environment []string, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(r.ctx, name, args...)
	command.Dir, command.Env = r.schemaDirectory, append(os.Environ(), environment...)
	return command
}

// runTool runs a command and returns its trimmed output.
func (r *release) runTool(environment []string, name string, args ...string) (string, error) {
	output, err := r.newCommand(environment, name, args...).Output()
	if exitError, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s%s %s failed: %w", exitError.Stderr, name, args[0], err)
	}
	return strings.TrimSpace(string(output)), err
}
