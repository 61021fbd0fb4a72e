package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/akgl-go/akgl/internal/packaging"
	"github.com/akgl-go/akgl/schema"
)

var packageCommand = command{
	name:    "package",
	summary: "write archives to upload, in dist/",
	help: `Runs check, builds the game for release, records the version in akgl.lock, and
writes an archive for each system in dist/, beside the schema. Each holds the
executable with its icon, the libraries that it needs and all their licenses.
Windows can be built on any system, and Linux and macOS only on their own.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		runCheck := checkCommand.setUp(flags) // It declares -schema.
		var options packaging.Options
		flags.Func("os", "a comma-separated `list` of linux, windows and macos (default this system)", func(list string) (err error) {
			options.Systems, err = packaging.ParseSystems(list)
			return err
		})
		flags.StringVar(&options.MainDirectory, "main", "", "the `directory` of the game's main package, if several import the schema's")
		return func(args []string, stdout io.Writer) (err error) {
			if options.Systems == nil {
				if options.Systems, err = packaging.ParseSystems(""); err != nil {
					return err
				}
			}
			schemaPath := flags.Lookup("schema").Value.String()
			fmt.Fprintln(stdout, "Checking", schemaPath)
			if err := runCheck(args, stdout); err != nil {
				return err
			}
			s, err := schema.Load(schemaPath)
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			options.Progress = stdout
			return packaging.Write(ctx, s, options)
		}
	},
}
