package main

import (
	"flag"
	"fmt"
	"io"

	"github.com/akgl-go/akgl"
)

var versionCommand = command{
	name:    "version",
	summary: "print akgl's version",
	help:    "Prints the version of akgl that this akglgen belongs to.",
	setUp: func(*flag.FlagSet) runFunc {
		return func(_ []string, stdout io.Writer) error {
			_, err := fmt.Fprintln(stdout, "akglgen", akgl.Version)
			return err
		}
	},
}
