package main

import (
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/akgl-go/akgl/gen"
)

var initCommand = command{
	name:    "init",
	args:    "DIR",
	summary: "start a new, playable game in an empty directory",
	help: `Writes a small game, its schema, a test and a go.mod, and runs go mod tidy.
The game uses the akgl that this akglgen came from: a clone, through a
replace line, or the version that go install fetched.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		var o gen.InitOptions
		flags.StringVar(&o.Module, "module", "", "the game's module `path` (default example.com/DIR)")
		flags.StringVar(&o.Clone, "akgl", "", "use the clone of akgl in this `directory`")
		return func(args []string, stdout io.Writer) error {
			if err := gen.Init(args[0], o); err != nil {
				return err
			}
			_, err := fmt.Fprintf(stdout, "Created a new game. To play it:\n\n\tcd %s\n\tgo run .\n\n"+
				"The first build compiles OpenGL and sound bindings, which takes a minute or two.\n"+
				"After a change to akgl.yaml, run go generate.\n", quoteForShell(filepath.Clean(args[0])))
			return err
		}
	},
}

var shellSafeWord = regexp.MustCompile(`^[\pL\pN_./-]+$`)

// quoteForShell quotes path, if it needs it, for pasting into this system's shell.
func quoteForShell(path string) string {
	switch {
	case shellSafeWord.MatchString(filepath.ToSlash(path)):
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
