package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"

	"github.com/akgl-go/akgl/engine/save"
)

var diffCommand = command{
	name:    "diff",
	args:    "SAVE SAVE",
	summary: "print the objects and fields that differ between two saves",
	help: `Prints a line for each value that differs: its type, object and field, and then
the first save's value and the second's. It needs no schema, and prints nothing
for saves of equal worlds.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		exitCode := flags.Bool("exit-code", false, "exit 1 if the saves differ")
		return func(args []string, stdout io.Writer) error {
			differences, err := save.DiffFiles(args[0], args[1])
			if err != nil {
				return err
			}
			out, count := bufio.NewWriter(stdout), 0
			for difference := range differences {
				if _, err := fmt.Fprintln(out, difference); err != nil {
					return err
				}
				count++
			}
			if err := out.Flush(); err != nil || count == 0 || !*exitCode {
				return err
			}
			return fmt.Errorf("%s and %s have %d differences", args[0], args[1], count)
		}
	},
}
