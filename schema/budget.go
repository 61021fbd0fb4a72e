package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"go.yaml.in/yaml/v3"
)

// A Budget is the fixed memory of a game, in bytes.
type Budget struct {
	Pools   []PoolBudget   `json:"pools"`
	Arenas  []ArenaBudget  `json:"arenas"`
	Tables  []TableBudget  `json:"tables,omitempty"`
	Buffers []BufferBudget `json:"buffers,omitempty"`
	Orders  []Order        `json:"orders"`
	// World is the pools, the tables and the arenas, and Total adds the Buffers.
	World int `json:"world"`
	Total int `json:"total"`
	Max   int `json:"max"`             // Total, with every arena grown to its maximum
	Limit int `json:"limit,omitempty"` // the budget: key, which bounds World and the arenas' growth
}

// A BufferBudget is some memory beside the world: a system's buffers, or copies of the world.
type BufferBudget struct {
	Name  string `json:"name"`
	Key   string `json:"key,omitempty"` // the schema key of Count
	Count int    `json:"count"`
	Size  int    `json:"size"` // of each, rounded
	Bytes int    `json:"bytes"`
}

// AddBuffers adds rows to b and to its totals.
func (b *Budget) AddBuffers(rows []BufferBudget) {
	for _, row := range rows {
		b.Buffers, b.Total, b.Max = append(b.Buffers, row), b.Total+row.Bytes, b.Max+row.Bytes
	}
}

// A PoolBudget is the memory of one pool.
type PoolBudget struct {
	Name     string `json:"name"`
	Key      string `json:"key,omitempty"` // the schema key of its capacity
	Capacity int    `json:"capacity"`
	Size     int    `json:"object_size"`
	Objects  int    `json:"objects"`
	Names    int    `json:"names"`
	Slots    int    `json:"slots"`   // generations, occupancy, spawn order and actor links
	Bytes    int    `json:"bytes"`   // Objects + Names + Slots
	Padding  int    `json:"padding"` // the part of Objects that [Budget.Orders] would save
}

// A TableBudget is the memory of one data table.
type TableBudget struct {
	Name     string `json:"name"`
	RowCount int    `json:"rows"`
	RowSize  int    `json:"row_size"`
	Bytes    int    `json:"bytes"`
}

// An Order is an arrangement of a struct's or a type's fields that needs less
// padding than the schema's.
type Order struct {
	Name   string   `json:"name"`
	Fields []string `json:"fields"`
	Saves  int      `json:"saves"` // bytes in each one
}

// An ArenaBudget is the memory of one arena.
type ArenaBudget struct {
	Name  string `json:"name"`
	Key   string `json:"key"`
	Bytes int    `json:"bytes"`
	Max   int    `json:"max"`
}

// Budget computes the memory of a world of s. It has no Buffers.
func (s *Schema) Budget() Budget {
	b := Budget{Pools: []PoolBudget{}, Arenas: []ArenaBudget{}, Orders: []Order{}, Limit: s.budget}
	packedSize := map[*Record]int{}
	hasOwner := slices.ContainsFunc(s.Types, func(t *Type) bool { return t.Actor })
	for _, t := range s.Pools() {
		row := PoolBudget{Name: t.Name, Key: t.Key(), Capacity: t.Capacity, Size: t.Size}
		row.Objects, row.Names, row.Slots = pool.Bytes(t.buildBareTable(), t.Capacity)
		if hasOwner && t.Builtin && t.Name == ActorType {
			row.Slots += pool.OwnerBytes * t.Capacity
		}
		row.Bytes = row.Objects + row.Names + row.Slots
		if !t.Builtin {
			row.Padding = (t.Size - b.computePackedSize(&t.Record, packedSize)) * t.Capacity
		}
		b.Pools = append(b.Pools, row)
		b.Total += row.Bytes
	}
	for _, t := range s.DataTables {
		b.Tables = append(b.Tables, TableBudget{t.Name, len(t.Rows), t.Size, t.Bytes()})
		b.Total += t.Bytes()
	}
	b.Max = b.Total
	for _, a := range s.Arenas {
		b.Arenas = append(b.Arenas, ArenaBudget{a.Name, a.Key(), a.Min, a.Max})
		b.Total += a.Min
		b.Max += a.Max
	}
	b.World = b.Total
	return b
}

// computePackedSize returns r's size with its fields, and its structs' fields, in the
// best order, and adds to b.Orders. sizes caches the results.
func (b *Budget) computePackedSize(r *Record, sizes map[*Record]int) int {
	if size, done := sizes[r]; done {
		return size
	}
	unpadded, packedSize := 0, 0
	for _, f := range r.Fields {
		size, _ := f.measureField()
		unpadded += size
		if f.Kind == pool.KindStruct {
			size, _ = f.measureWithValueSize(b.computePackedSize(f.Record, sizes))
		}
		packedSize += size
	}
	if saves := r.Size - roundUp(unpadded, r.Align); saves > 0 {
		byAlignment := Record{Fields: slices.SortedStableFunc(slices.Values(r.Fields), func(f, g *Field) int {
			_, alignF := f.measureField()
			_, alignG := g.measureField()
			return alignG - alignF
		})}
		b.Orders = append(b.Orders, Order{r.Name, byAlignment.fieldNames(), saves})
	}
	sizes[r] = roundUp(packedSize, r.Align)
	return sizes[r]
}

// readBudget reads the budget: key, and checks the total against maxTotalBytes.
func (p *parser) readBudget(d *document, n *yaml.Node) {
	if n != nil {
		p.schema.budget, p.schema.budgetPos = d.readByteSize(n, "budget"), d.pos(n)
	}
	if b := p.schema.Budget(); b.Max > maxTotalBytes {
		d.reportError(d.root, "pools and arenas need %s, past the limit of %s; the largest are %s",
			FormatBytes(b.Max), FormatBytes(maxTotalBytes), b.describeLargest())
	}
}

// CheckBudget returns [Diagnostics] if the pools and arenas, at their maximum sizes,
// need more than the budget: key allows. [Parse] leaves this check out, so that
// a schema that is over its budget can still be measured and tuned.
func (s *Schema) CheckBudget() error {
	var diagnostics Diagnostics
	if b := s.Budget(); b.Limit > 0 && b.Max > b.Limit {
		diagnostics.Add(s.budgetPos, "pools and arenas need %s, which is %s over the budget of %s; the largest are %s",
			FormatBytes(b.Max), FormatBytes(b.Max-b.Limit), FormatBytes(b.Limit), b.describeLargest())
	}
	return diagnostics.Err()
}

// describeLargest names the three pools or arenas that use the most memory.
func (b Budget) describeLargest() string {
	rows := slices.Clone(b.Arenas)
	for i := range rows {
		rows[i].Name = "arena " + rows[i].Name
	}
	for _, p := range b.Pools {
		rows = append(rows, ArenaBudget{Name: p.Name, Max: p.Bytes})
	}
	for _, t := range b.Tables {
		rows = append(rows, ArenaBudget{Name: "table " + t.Name, Max: t.Bytes})
	}
	slices.SortStableFunc(rows, func(a, b ArenaBudget) int { return cmp.Compare(b.Max, a.Max) })
	var words []string
	for _, row := range rows[:min(3, len(rows))] {
		words = append(words, row.Name+" ("+FormatBytes(row.Max)+")")
	}
	return strings.Join(words, ", ")
}
