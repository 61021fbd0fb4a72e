// Akglgen turns a game's akgl.yaml into typed pools, and maintains that
// schema across the game's releases.
//
// A game runs it with this line in one of its Go files:
//
//	//go:generate go tool akglgen
//
// Run "akglgen -h" for the commands. It exits with 0 on success, 1 if the work
// failed and 2 if the command line is wrong.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/internal/suggest"
	"github.com/akgl-go/akgl/schema"
)

// A command is one subcommand. Each has a file of its own.
type command struct {
	name    string
	args    string // what follows the flags: "", one word such as "DIR", or "REPORT..."
	summary string // one line, for the list of commands
	help    string // a paragraph, for the command's -h
	// setUp declares the command's flags, and returns the work to do once they
	// have been parsed.
	setUp func(flags *flag.FlagSet) runFunc
}

// A runFunc runs a command on the arguments that are not flags.
type runFunc func(args []string, stdout io.Writer) error

// commands are in the order of the help. The first is the default.
var commands = []command{
	generateCommand,
	initCommand,
	devCommand,
	checkCommand,
	determinismCommand,
	budgetCommand,
	tuneCommand,
	lockCommand,
	packageCommand,
	dumpCommand,
	diffCommand,
	versionCommand,
}

func main() {
	// A run is short and its heap small, so trade memory for fewer collections.
	debug.SetGCPercent(300)
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	switch {
	case len(args) == 1 && slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]):
		printCommands(stdout)
		return 0
	case len(args) == 1 && strings.TrimLeft(args[0], "-") == versionCommand.name:
		args = []string{versionCommand.name}
	case len(args) == 2 && args[0] == "help":
		args = []string{args[1], "-h"}
	case len(args) == 0 || strings.HasPrefix(args[0], "-"):
		args = append([]string{commands[0].name}, args...)
	}
	var names []string
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(args[1:], stdout, stderr)
		}
		names = append(names, c.name)
	}
	fmt.Fprintf(stderr, "akglgen: unknown command %q; %s\n", args[0], new(suggest.SpellChecker).Suggest(args[0], names))
	return 2
}

func printCommands(w io.Writer) {
	fmt.Fprint(w, "akglgen turns akgl.yaml into typed pools for a game.\n\nUsage: akglgen [COMMAND] [flags] [arguments]\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-16s %s\n", c.name+" "+c.args, c.summary)
	}
	fmt.Fprint(w, "\nRun \"akglgen COMMAND -h\" for a command's flags.\n")
}

// run parses the command's arguments, does its work and returns the exit code.
func (c command) run(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	execute := c.setUp(flags)
	usage := strings.TrimSpace("Usage: akglgen " + c.name + " [flags] " + c.args)
	args, err := c.parse(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(stdout, "%s\n\n%s\n\n", usage, c.help)
		flags.SetOutput(stdout)
		flags.PrintDefaults()
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "akglgen %s: %v\n%s\nRun \"akglgen %[1]s -h\" for more.\n", c.name, err, usage)
		return 2
	}
	if err := execute(args, stdout); err != nil {
		fmt.Fprintln(stderr, err) // Each line starts with its file, for editors.
		return 1
	}
	return 0
}

// parse reads flags at any position, and returns the other arguments.
func (c command) parse(flags *flag.FlagSet, args []string) ([]string, error) {
	var rest []string
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			break
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
	names, isVariadic := strings.CutSuffix(c.args, "...")
	switch expected := len(strings.Fields(c.args)); {
	case len(rest) < expected:
		return nil, fmt.Errorf("%s is missing", strings.Fields(names)[len(rest)])
	case len(rest) > expected && !isVariadic:
		return nil, fmt.Errorf("unexpected argument %q", rest[expected])
	}
	return rest, nil
}

// schemaFlag declares the flag that says where the schema is.
func schemaFlag(flags *flag.FlagSet) *string {
	return flags.String("schema", schema.FileName, "the schema `file`; the output, the lock and the assets are beside it")
}
