package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/internal/spreadsheet"
)

// maxSheetErrors is the number of diagnostics after which the rest of a sheet is skipped.
const maxSheetErrors = 50

// A tableReader converts one sheet into the rows of a [DataTable].
type tableReader struct {
	cellParser
	table *DataTable
	sheet *spreadsheet.Sheet

	columns  []fieldColumn
	keyIndex int // into the sheet's columns
}

// A fieldColumn is a column that fills a field, or a part of one such as pos.x.
type fieldColumn struct {
	index int    // into the sheet's columns
	name  string // as the schema spells it
	path  []int  // the field's index at each level of nesting
	field *Field // the last of path
}

func newTableReader(p *parser, source dataTableSource, sheet *spreadsheet.Sheet, file string) *tableReader {
	return &tableReader{table: source.table, sheet: sheet, cellParser: cellParser{
		d:                &document{file: file, diagnostics: &p.diagnostics, spellChecker: &p.spellChecker},
		layerNames:       p.schema.LayerNames(),
		enumIndexes:      map[*Enum]map[string]int{},
		decimalSeparator: source.decimalSeparator,
	}}
}

func (r *tableReader) reportError(cell spreadsheet.Cell, format string, args ...any) {
	r.d.diagnostics.Add(Pos{r.d.file, cell.Line, cell.Column}, "%s: %s", cell.Location(), fmt.Sprintf(format, args...))
}

// readRows returns the rows in the order of the key enum's values.
func (r *tableReader) readRows() [][]*Value {
	initialErrorCount := len(*r.d.diagnostics)
	if r.matchColumns(); len(*r.d.diagnostics) > initialErrorCount {
		return nil
	}
	if r.decimalSeparator == 0 {
		r.inferDecimalSeparator()
	}
	key := r.table.Key
	rows, rowNumbers := make([][]*Value, len(key.Values)), make([]int, len(key.Values))
	for _, cells := range r.sheet.Rows {
		keyCell := cells[r.keyIndex]
		switch index, found := r.findEnumValue(key, keyCell.Text); {
		case len(*r.d.diagnostics)-initialErrorCount >= maxSheetErrors:
			r.reportError(keyCell, "too many errors; the rows from here on were not checked")
			return nil
		case strings.HasPrefix(keyCell.Text, "#"): // The row is a comment.
		case keyCell.Text == "":
			r.reportError(keyCell, "the key is empty; write a value of %s, or # to make the row a comment", key.Name)
		case !found:
			r.reportError(keyCell, "the key %s is not a value of %s; add it to that enum, or %s", quote(keyCell.Text), key.Name, r.suggestKey(keyCell.Text))
		case rowNumbers[index] != 0:
			r.reportError(keyCell, "duplicate key %s; the first is in row %d, so remove or rename one", quote(keyCell.Text), rowNumbers[index])
		default:
			rows[index], rowNumbers[index] = r.readRow(cells), keyCell.Row
		}
	}
	r.reportMissingKeys(rowNumbers)
	return rows
}

func (r *tableReader) suggestKey(text string) string {
	if closest := r.d.spellChecker.Closest(text, r.table.Key.names); closest != "" {
		return "write " + quote(closest)
	}
	return "start it with # to make the row a comment"
}

func (r *tableReader) reportMissingKeys(rowNumbers []int) {
	const maxListed = 10
	var missing []string
	for i, number := range rowNumbers {
		if number == 0 {
			missing = append(missing, r.table.Key.names[i])
		}
	}
	if len(missing) == 0 {
		return
	}
	if len(missing) > maxListed {
		missing = append(missing[:maxListed], fmt.Sprintf("and %d more", len(missing)-maxListed))
	}
	r.reportError(r.sheet.Header[r.keyIndex], "no row has the key %s; add a row for each value of %s", strings.Join(missing, ", "), r.table.Key.Name)
}

func (r *tableReader) readRow(cells []spreadsheet.Cell) []*Value {
	row := make([]*Value, len(r.table.Fields))
	for _, column := range r.columns {
		if cell := cells[column.index]; cell.Text != "" {
			errorCount := len(*r.d.diagnostics)
			setNestedValue(row, &r.table.Record, column.path, r.parseCell(column.field, cell.Text, column.name))
			for i, diagnostic := range (*r.d.diagnostics)[errorCount:] {
				(*r.d.diagnostics)[errorCount+i] = Diagnostic{Pos{r.d.file, cell.Line, cell.Column}, cell.Location() + ": " + diagnostic.Message}
			}
		}
	}
	return row
}

// setNestedValue stores value at path in items, which are record's fields. The
// other parts of each enclosing field keep that field's default.
func setNestedValue(items []*Value, record *Record, path []int, value *Value) {
	index, field := path[0], record.Fields[path[0]]
	if len(path) == 1 {
		items[index] = value
		return
	}
	parts := make([]*Value, len(field.Record.Fields))
	switch {
	case items[index] != nil:
		copy(parts, items[index].Items)
	case field.Default != nil:
		copy(parts, field.Default.Items)
	case field.Kind == pool.KindColor:
		parts[alphaIndex] = &Value{Bits: 255}
	}
	items[index] = &Value{Items: parts}
	setNestedValue(parts, field.Record, path[1:], value)
}

// inferDecimalSeparator takes the decimal separator from the sheet's
// unambiguous numbers, if they all agree.
func (r *tableReader) inferDecimalSeparator() {
	isImplied := map[byte]bool{}
	for _, column := range r.columns {
		if !column.field.isNumeric() || column.field.isSequence() {
			continue
		}
		for _, cells := range r.sheet.Rows {
			if number, _ := spreadsheet.ParseNumber(cells[column.index].Text, 0); number.DecimalSeparator != 0 {
				isImplied[number.DecimalSeparator] = true
			}
		}
	}
	switch hasPoint, hasComma := isImplied['.'], isImplied[',']; {
	case hasPoint && !hasComma:
		r.decimalSeparator = '.'
	case hasComma && !hasPoint:
		r.decimalSeparator = ','
	case !hasComma:
		r.floatsUsePoint = r.sheet.Delimiter == ','
	}
}

// matchColumns assigns each column to a field or to the key. Any other column,
// such as a designer's notes, is ignored, but only if every field has a column:
// a misspelled name must not silently give a field its default.
func (r *tableReader) matchColumns() {
	var unmatched []int
	for index, cell := range r.sheet.Header {
		column, found := findColumnField(&r.table.Record, cell.Text)
		overlap := slices.IndexFunc(r.columns, func(other fieldColumn) bool {
			depth := min(len(other.path), len(column.path))
			return found && slices.Equal(other.path[:depth], column.path[:depth])
		})
		if column.index = index; !found {
			unmatched = append(unmatched, index)
		} else if overlap < 0 {
			r.columns = append(r.columns, column)
		} else if first := r.columns[overlap].index; first == 0 && r.countKeys(first) > r.countKeys(index) {
			unmatched, r.columns[overlap] = append(unmatched, first), column // The key column is named like a field.
		} else {
			r.reportError(cell, "%s is also filled by %s; remove or rename one", column.name, r.sheet.Header[first].Location())
		}
	}
	if len(unmatched) == 0 {
		r.reportError(r.sheet.Header[0], "every column is a field, so none is the key; add a first column of %s values", r.table.Key.Name)
		return
	}
	r.selectKeyColumn(unmatched)
	var unknownNames []string
	for _, index := range unmatched {
		if index != r.keyIndex {
			unknownNames = append(unknownNames, r.sheet.Header[index].Text)
		}
	}
	r.reportMissingColumns(&r.table.Record, "", false, unknownNames)
}

// selectKeyColumn chooses among the columns that fill no field: one that is named
// after the key enum, or else the one with the most keys. Another column with
// conflicting keys is an error if it is the first or has most of the keys, since the
// wrong choice would silently exchange rows.
func (r *tableReader) selectKeyColumn(candidates []int) {
	key, header := r.table.Key, r.sheet.Header
	r.keyIndex = candidates[0]
	maxKeyCount := 0
	for _, index := range candidates {
		if spreadsheet.NormalizeName(header[index].Text) == spreadsheet.NormalizeName(key.Name) {
			r.keyIndex = index
			return
		}
		if keyCount := r.countKeys(index); keyCount > maxKeyCount {
			r.keyIndex, maxKeyCount = index, keyCount
		}
	}
	for _, index := range candidates {
		if r.hasConflictingKeys(index) && (index == 0 || 2*r.countKeys(index) > len(key.Values)) {
			r.reportError(header[index], "this column and %s both hold values of %s, so either could be the key; name the key column %[2]s",
				header[r.keyIndex].Location(), key.Name)
			return
		}
	}
}

// hasConflictingKeys reports whether a row has one key at index and another in the key column.
func (r *tableReader) hasConflictingKeys(index int) bool {
	return slices.ContainsFunc(r.sheet.Rows, func(cells []spreadsheet.Cell) bool {
		value, found := r.findEnumValue(r.table.Key, cells[index].Text)
		keyValue, isKey := r.findEnumValue(r.table.Key, cells[r.keyIndex].Text)
		return found && isKey && value != keyValue
	})
}

// countKeys returns the number of distinct keys in the column at index.
func (r *tableReader) countKeys(index int) int {
	isPresent := map[int]bool{}
	for _, cells := range r.sheet.Rows {
		if value, found := r.findEnumValue(r.table.Key, cells[index].Text); found {
			isPresent[value] = true
		}
	}
	return len(isPresent)
}

// reportMissingColumns checks the fields of record, whose column names start with prefix.
func (r *tableReader) reportMissingColumns(record *Record, prefix string, parentHasDefault bool, unknownNames []string) {
	for i, field := range record.Fields {
		name := prefix + field.Name
		hasDefault := parentHasDefault || field.Default != nil
		switch header := r.sheet.Header[r.keyIndex]; {
		case field.Kind == pool.KindRef, slices.ContainsFunc(r.columns, func(c fieldColumn) bool { return c.name == name }):
		case slices.ContainsFunc(r.columns, func(c fieldColumn) bool { return strings.HasPrefix(c.name, name+".") }):
			r.reportMissingColumns(field.Record, name+".", hasDefault, unknownNames)
		case len(unknownNames) > 0:
			if closest := r.d.spellChecker.Closest(name, unknownNames); closest != "" {
				header = r.sheet.Header[slices.IndexFunc(r.sheet.Header, func(c spreadsheet.Cell) bool { return c.Text == closest })]
				r.reportError(header, "%s is not a field of %s; did you mean %s?", quote(closest), r.table.Name, quote(name))
			} else {
				r.reportError(header, "no column is named %s, and %s is not a field of %s; rename it, or add a column %[1]s, which may be empty",
					quote(name), quote(unknownNames[0]), r.table.Name)
			}
		case !hasDefault && !field.HasDefault() && (record != primitives["color"].record || i != alphaIndex):
			r.reportError(header, "no column is named %s; add one, or give the field a default", quote(name))
		}
	}
}

// findColumnField returns the field of record that a column's name refers to.
func findColumnField(record *Record, columnName string) (fieldColumn, bool) {
	normalized := spreadsheet.NormalizeName(strings.ReplaceAll(columnName, ".", " "))
	index := slices.IndexFunc(record.Fields, func(f *Field) bool { return f.Name == columnName })
	if index < 0 {
		index = slices.IndexFunc(record.Fields, func(f *Field) bool { return spreadsheet.NormalizeName(f.Name) == normalized })
	}
	if index >= 0 {
		return fieldColumn{name: record.Fields[index].Name, path: []int{index}, field: record.Fields[index]}, true
	}
	for index, field := range record.Fields {
		if rest, ok := strings.CutPrefix(normalized, spreadsheet.NormalizeName(field.Name)); ok && field.Record != nil && !field.isSequence() {
			if column, found := findColumnField(field.Record, rest); found {
				column.name, column.path = field.Name+"."+column.name, append([]int{index}, column.path...)
				return column, true
			}
		}
	}
	return fieldColumn{}, false
}

// listColumnNames returns the names by which the header row is recognized.
func listColumnNames(record *Record) []string {
	names := record.fieldNames()
	for _, field := range record.Fields {
		if field.Record != nil && !field.isSequence() {
			for _, part := range field.Record.Fields {
				names = append(names, field.Name+"_"+part.Name)
			}
		}
	}
	return names
}
