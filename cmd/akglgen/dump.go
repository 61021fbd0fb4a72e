package main

import (
	"flag"
	"io"

	"github.com/akgl-go/akgl/engine/save"
)

var dumpCommand = command{
	name:    "dump",
	args:    "SAVE",
	summary: "print a save as JSON; needs no schema",
	help: `Prints the header and every object of a save file as JSON, an object to a line.
A save describes itself, so it may be from any game or version.`,
	setUp: func(*flag.FlagSet) runFunc {
		return func(args []string, stdout io.Writer) error { return save.DumpFile(stdout, args[0]) }
	},
}
