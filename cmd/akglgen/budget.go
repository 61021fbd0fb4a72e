package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/akgl-go/akgl/internal/footprint"
	"github.com/akgl-go/akgl/schema"
)

var budgetCommand = command{
	name:    "budget",
	summary: "show the bytes of each pool, arena and buffer, and the total",
	help: `Shows a game's fixed memory: the world's pools and arenas, the systems' buffers,
and the copies of the world for loading, autosaves and netplay. It also shows the
padding that another order of fields would save. It exits 1 if the world is
over the schema's budget: key.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		path := schemaFlag(flags)
		asJSON := flags.Bool("json", false, "print JSON, with every size in bytes")
		return func(_ []string, stdout io.Writer) error {
			s, err := schema.Load(*path)
			if err != nil {
				return err
			}
			budget := s.Budget()
			budget.AddBuffers(footprint.Estimate(s, footprint.CountUses(os.DirFS(filepath.Dir(*path)))))
			if *asJSON {
				encoder := json.NewEncoder(stdout)
				encoder.SetIndent("", "  ")
				err = encoder.Encode(budget)
			} else {
				_, err = fmt.Fprint(stdout, budget)
			}
			return errors.Join(err, s.CheckBudget())
		}
	},
}
