package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"

	"github.com/akgl-go/akgl/gen"
	"github.com/akgl-go/akgl/internal/determinism"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/levels"
	"github.com/akgl-go/akgl/schema/lock"
)

var checkCommand = command{
	name:    "check",
	summary: "exit 1 if the output is stale, or saves or maps do not fit",
	help: `Changes nothing. Exits 1 if akgl_gen.go is not what generate would write, if
the schema would break the saves of the release recorded in akgl.lock, or if a
map among the assets spawns objects that do not fit their pools or fields.
Also exits 1 if a translation is missing, has other placeholders than the
fallback language, or uses a character that no font has. A finding of
"akglgen determinism" is an error if the schema has a netplay block, and
otherwise a warning.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		path := schemaFlag(flags)
		return func(_ []string, stdout io.Writer) error {
			s, err := schema.Load(*path)
			if err != nil {
				return err
			}
			maps, mapErr := levels.Check(s)
			for _, warning := range maps.Warnings {
				fmt.Fprintln(stdout, "warning:", warning)
			}
			result := determinism.Check(filepath.Dir(s.File))
			errs := []error{gen.Check(s, filepath.Dir(s.File)), lock.Check(s), mapErr, s.CheckStrings()}
			for _, finding := range result.Findings {
				if s.Netplay.Players > 0 {
					errs = append(errs, finding)
				} else {
					fmt.Fprintln(stdout, "warning:", finding)
				}
			}
			if result.Incomplete != nil {
				fmt.Fprintln(stdout, "note:", result.Incomplete)
			}
			return errors.Join(errs...)
		}
	},
}
