package main

import (
	"flag"
	"fmt"
	"io"

	"github.com/akgl-go/akgl/schema"
	"github.com/akgl-go/akgl/schema/lock"
)

var lockCommand = command{
	name:    "lock",
	summary: "record the layout being shipped in akgl.lock",
	help: `Adds this version's save layout, and the names of its levels, map layers,
tilesets, sprites, characters and shapes, to akgl.lock beside the schema. Run it
for each release, and commit the file. From then on generate and check refuse a
change that could not load that release's saves, and say what to write.`,
	setUp: func(flags *flag.FlagSet) runFunc {
		path := schemaFlag(flags)
		return func(_ []string, stdout io.Writer) error {
			s, err := schema.Load(*path)
			if err != nil {
				return err
			}
			changed, err := lock.Record(s)
			if err != nil {
				return err
			}
			if changed {
				fmt.Fprintf(stdout, "Recorded version %s in %s; commit that file.\n", s.Game.Version, lock.Path(s))
			} else {
				fmt.Fprintf(stdout, "%s has version %s already.\n", lock.Path(s), s.Game.Version)
			}
			return nil
		}
	},
}
