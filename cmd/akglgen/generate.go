package main

import (
	"flag"
	"io"
	"path/filepath"

	"github.com/akgl-go/akgl/gen"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/lock"
)

var generateCommand = command{
	name:    "generate",
	summary: "write akgl_gen.go from akgl.yaml (the default)",
	help: `Writes akgl_gen.go beside the schema, in the package of the Go files there,
which need not compile. It reports every error in the schema, and refuses a
change that would break the saves of the release recorded in akgl.lock.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		path := schemaFlag(flags)
		builtin := flags.Bool("builtin", false, "write the engine's own package generated into this directory")
		return func([]string, io.Writer) error {
			if *builtin {
				s, err := schema.Builtin()
				if err != nil {
					return err
				}
				return gen.Write(s, ".")
			}
			s, err := schema.Load(*path)
			if err != nil {
				return err
			}
			if err := lock.Check(s); err != nil {
				return err
			}
			return gen.Write(s, filepath.Dir(s.File))
		}
	},
}
