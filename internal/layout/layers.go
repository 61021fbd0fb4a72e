package layout

import (
	"cmp"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
)

// LayersName is what a schema and a layout call the collision layers.
const LayersName = "layers"

// NameLayers makes every field of layers in types a set of flags with the given
// names, which may be nil, so that its bits are matched by name as others are.
// It replaces the tables rather than change them: the engine's serve every game.
func NameLayers(types []Type, layers *pool.Enum) {
	n := layerNamer{cmp.Or(layers, &pool.Enum{Name: LayersName}), map[*pool.Record]*pool.Record{}}
	for i, t := range types {
		if record := n.nameRecord(&t.Record); record != &t.Record {
			named := *t.Type
			named.Record, types[i].Type = *record, &named
		}
	}
}

type layerNamer struct {
	layers *pool.Enum
	done   map[*pool.Record]*pool.Record
}

// nameRecord returns r itself if it has no layers, at any depth.
func (n layerNamer) nameRecord(r *pool.Record) *pool.Record {
	if n.done[r] != nil {
		return n.done[r]
	}
	named := r
	for i, f := range r.Fields {
		switch {
		case f.Layers:
			f.Kind, f.Enum = pool.KindFlags, n.layers
		case f.Record != nil && n.nameRecord(f.Record) != f.Record:
			f.Record = n.nameRecord(f.Record)
		default:
			continue
		}
		if named == r {
			clone := *r
			clone.Fields, named = slices.Clone(r.Fields), &clone
		}
		named.Fields[i] = f
	}
	n.done[r] = named
	return named
}
