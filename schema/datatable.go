package schema

import (
	"maps"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
	"go.yaml.in/yaml/v3"
)

var dataTableKeys = []string{"file", "key", "fields", "decimal_separator"}

// A DataTable is a sheet compiled into one row for each value of an enum.
type DataTable struct {
	Record       // the type of a row
	Key    *Enum // its values index Rows
	// Rows holds each row's fields in the order of Fields, nil where one takes its default.
	Rows [][]*Value
}

// Bytes returns the size of all of t's rows.
func (t *DataTable) Bytes() int { return t.Size * len(t.Rows) }

// A dataTableSource holds what is needed to read a table's rows after its
// fields are resolved.
type dataTableSource struct {
	table            *DataTable
	file             *yaml.Node
	decimalSeparator byte // 0 unless the schema sets it
}

// declareDataTables reads the tables: block, except for the sheets.
func (p *parser) declareDataTables(d *document, n *yaml.Node) (sources []dataTableSource) {
	entries := d.readEntries(n, "tables")
	if len(entries) > 0 {
		tables := Decl{Go: "Tables", Pos: d.pos(entries[0].key)}
		if p.global.claim(tables, "", "the struct of the data tables") {
			p.world.claim(tables, "", "the data tables")
		}
	}
	for _, e := range entries {
		t := &DataTable{Record: Record{Decl: d.readDecl(e.key, e.value, "a table", "")}}
		subject := "table " + t.Name
		if p.global.claim(t.Decl, "", "the row type of "+subject) {
			p.global.claim(t.Decl, "Table", subject)
		}
		p.schema.DataTables = append(p.schema.DataTables, t)

		errorCount := len(p.diagnostics)
		b := d.readBlock(e.value, subject, dataTableKeys)
		p.readFields(d, &t.Record, block{"fields": b["fields"]}, subject, newScope(&p.diagnostics, t.Go+"."))
		if len(p.diagnostics) == errorCount && (b["file"] == nil || b["key"] == nil || len(t.Fields) == 0) {
			d.reportError(e.key, "%s needs a file, a key and fields, as in {file: data/enemies.csv, key: EnemyKind, fields: {health: int32}}", subject)
		}
		for _, f := range t.Fields {
			if f.Unsaved || len(f.Was) > 0 {
				p.diagnostics.Add(f.Pos, "field %s.%s has saved or was, but tables are never saved; remove that key", t.Name, f.Name)
			}
		}
		t.Key = p.findKeyEnum(d, b["key"], subject)
		source := dataTableSource{table: t, file: b["file"]}
		if separator := b["decimal_separator"]; separator != nil {
			source.decimalSeparator = map[string]byte{"point": '.', "comma": ','}[d.readChoice(separator, "decimal_separator", "point", "comma")]
		}
		sources = append(sources, source)
	}
	return sources
}

func (p *parser) findKeyEnum(d *document, n *yaml.Node, subject string) *Enum {
	if n == nil {
		return nil
	}
	if enum := p.symbols[n.Value].enum; enum != nil && !enum.Flags {
		return enum
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(p.symbols)), func(name string) bool {
		return p.symbols[name].enum == nil || p.symbols[name].enum.Flags
	})
	d.reportError(n, "the key of %s is %s, which is not under enums:; %s", subject, describeNode(n), p.spellChecker.Suggest(n.Value, names))
	return nil
}

// readDataTables reads each table's sheet. With errors in the schema it does
// nothing, since a sheet is checked against the schema's types.
func (p *parser) readDataTables(d *document, sources []dataTableSource) {
	if len(p.diagnostics) > 0 {
		return
	}
	totalBytes := 0
	for _, source := range sources {
		t := source.table
		if totalBytes += t.Size * len(t.Key.Values); totalBytes > maxTableBytes {
			p.diagnostics.Add(t.Pos, "with table %s, the tables need %s; the limit is %s", t.Name, FormatBytes(totalBytes), FormatBytes(maxTableBytes))
			return
		}
		if sheet, file := p.readSheet(d, source.file, listColumnNames(&t.Record)); sheet != nil {
			reader := newTableReader(p, source, sheet, file)
			t.Rows = reader.readRows()
		}
	}
}

// nameEnumCounts names each enum's count constant, unless the schema uses
// that name for something else, such as a value named count.
func (p *parser) nameEnumCounts() {
	for _, enum := range p.schema.Enums {
		if _, taken := p.global.idents[enum.Go+"Count"]; !taken && !enum.Flags {
			enum.CountName = enum.Go + "Count"
		}
	}
}

// EncodeDataTables returns the memory of the emitted Tables struct, with zero
// in its padding.
func (s *Schema) EncodeDataTables() []byte {
	builder := newTableBuilder()
	var memory []byte
	align := 1
	for _, t := range s.DataTables {
		offset, rowField := roundUp(len(memory), t.Align), &Field{Kind: pool.KindStruct, Record: &t.Record}
		memory = append(memory, make([]byte, offset+t.Bytes()-len(memory))...)
		for i, row := range t.Rows {
			builder.store(memory[offset+i*t.Size:][:t.Size], rowField, &Value{Items: row})
		}
		align = max(align, t.Align)
	}
	return append(memory, make([]byte, roundUp(len(memory), align)-len(memory))...)
}
