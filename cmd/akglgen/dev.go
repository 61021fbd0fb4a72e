package main

import (
	"bufio"
	"context"
	"flag"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/akgl-go/akgl/internal/dev"
)

var devCommand = command{
	name:    "dev",
	summary: "run the game; reload assets, tables and code as they are saved",
	help: `Builds and runs the game, and applies each change as it is saved. Assets and
sheets reload in place. A change to the Go code or the schema rebuilds the game,
which continues in the same world. An error is shown over the game, which keeps
running on the last good version. Save slots are kept apart from the real ones.

Press Enter to restart in a new world, and Ctrl+C to quit.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		path, o := schemaFlag(flags), dev.Options{Stderr: os.Stderr}
		flags.StringVar(&o.MainDirectory, "main", ".", "the `directory` of the game's main package")
		flags.Func("arg", "pass this `argument` to the game; repeat it for several", func(argument string) error {
			o.Arguments = append(o.Arguments, argument)
			return nil
		})
		return func(_ []string, stdout io.Writer) error {
			ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			o.SchemaFile, o.Stdout, o.NewWorld = *path, stdout, notifyLines(os.Stdin)
			return dev.Run(ctx, o)
		}
	},
}

// notifyLines returns a channel that delivers once for each line of input.
func notifyLines(input io.Reader) <-chan struct{} {
	lines := make(chan struct{})
	go func() {
		for scanner := bufio.NewScanner(input); scanner.Scan(); {
			lines <- struct{}{}
		}
	}()
	return lines
}
