package main

import (
	"flag"
	"fmt"
	"io"

	"github.com/akgl-go/akgl/internal/atomicfile"
	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/tune"
)

var tuneCommand = command{
	name:    "tune",
	args:    "REPORT...",
	summary: "propose sizes from play reports; -w writes them to the schema",
	help: `Reads the reports that a game writes when run with AKGL_REPORT=play.json, and
proposes each size as its peak plus headroom. A limit that was exhausted is doubled.
Nothing is made smaller than a map needs or than akgl.lock shipped, and what no
report exercised is unchanged.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		path := schemaFlag(flags)
		write := flags.Bool("w", false, "write the proposals into the schema, keeping every other byte")
		headroom := tune.DefaultHeadroom
		flags.Var(&headroom, "headroom", "the `percent` to add to each peak")
		return func(reports []string, stdout io.Writer) error {
			s, err := schema.Load(*path)
			if err != nil {
				return err
			}
			plan, err := tune.FromFiles(s, reports, headroom)
			if err != nil {
				return err
			}
			fmt.Fprintln(stdout, plan)
			switch {
			case len(plan.Changes) == 0:
				fmt.Fprintln(stdout, "Nothing to change.")
			case !*write:
				fmt.Fprintf(stdout, "Run again with -w to write these sizes into %s.\n", s.File)
			default:
				if err := rewriteSchema(s, plan.Changes); err != nil {
					return err
				}
				fmt.Fprintf(stdout, "Wrote %s; now run go generate.\n", s.File)
			}
			if plan.OverBudget != nil {
				fmt.Fprintln(stdout, "warning:", plan.OverBudget)
			}
			return nil
		}
	},
}

func rewriteSchema(s *schema.Schema, changes map[string]int) error {
	src, err := s.Rewrite(changes)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(s.File, src)
}
