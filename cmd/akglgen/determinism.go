package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"

	"github.com/akgl-go/akgl/internal/determinism"
)

var determinismCommand = command{
	name:    "determinism",
	summary: "exit 1 if a tick can differ between runs or processors",
	help: `Analyzes the game's code that a tick can reach. It reports arithmetic that a
processor may fuse, inexact math functions, map iteration, clocks, math/rand,
and mutable state or handles outside the pools. The comment //akgl:ignore
silences one line.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		path := schemaFlag(flags)
		fix := flags.Bool("fix", false, "rewrite the expressions that may be fused")
		return func(_ []string, stdout io.Writer) error {
			directory := filepath.Dir(*path)
			result := determinism.Check(directory)
			if *fix {
				fixedCount, err := determinism.ApplyFixes(result.Findings)
				if err != nil {
					return err
				}
				fmt.Fprintf(stdout, "Expressions rewritten: %d.\n", fixedCount)
				result = determinism.Check(directory)
			}
			var errs []error
			for _, finding := range result.Findings {
				errs = append(errs, finding)
			}
			return errors.Join(append(errs, result.Incomplete)...)
		}
	},
}
