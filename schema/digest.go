package schema

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
)

// SchemaDigest returns a hash of the game's own declarations that can change a
// simulation: types, defaults, capacities, enums, layers, controls and the
// engine limits that it sets. Comments, the game's identity, former names,
// bindings, assets and the rows of tables are left out.
func (s *Schema) SchemaDigest() uint64 {
	h, builder := sha256.New(), newTableBuilder()
	for _, enum := range s.Enums {
		fmt.Fprintln(h, "enum", enum.Name, enum.Flags, enum.names)
	}
	for _, r := range s.Records() {
		fmt.Fprintln(h, "record", r.Name)
		for _, f := range r.Fields {
			fmt.Fprintln(h, f.Name, f.ValueType(), f.Count, f.UpTo, f.Unsaved, f.Layers)
		}
		if r.HasDefaults {
			fmt.Fprintf(h, "defaults %x\n", defaultBytes(builder.buildRecord(r)))
		}
	}
	for _, t := range s.Types {
		fmt.Fprintln(h, "type", t.Name, t.Capacity, t.NameLength, t.Actor, t.Update, t.Recycle, t.Level)
		if t.Profile {
			fmt.Fprintln(h, "profile")
		}
	}
	for _, t := range s.DataTables {
		fmt.Fprintln(h, "table", t.Name, t.Key.Name)
	}
	fmt.Fprintln(h, "layers", s.LayerNames(), "players", s.Input.Map.Players)
	for _, action := range s.Input.Actions {
		fmt.Fprintln(h, "action", action.Name)
	}
	for _, axis := range s.Input.Axes {
		fmt.Fprintln(h, "axis", axis.Name)
	}
	if s.Engine != nil {
		for _, limit := range s.Engine.Limits {
			if limit.Set {
				fmt.Fprintln(h, "limit", limit.Name, limit.Value)
			}
		}
	}
	return truncateDigest(h)
}

// TablesDigest returns a hash of the values in the data tables, or 0 if there
// are none. It does not depend on how the sheets were saved.
func (s *Schema) TablesDigest() uint64 {
	if len(s.DataTables) == 0 {
		return 0
	}
	h := sha256.New()
	h.Write(s.EncodeDataTables())
	return truncateDigest(h)
}

func truncateDigest(h hash.Hash) uint64 { return binary.BigEndian.Uint64(h.Sum(nil)) }
