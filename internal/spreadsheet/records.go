package spreadsheet

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
)

func newCSVReader(text string, delimiter rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = delimiter, -1
	reader.TrimLeadingSpace = delimiter != '\t' // It would swallow empty cells between tabs.
	return reader
}

// readRecords yields each nonempty record of text, or the error of a malformed one.
func readRecords(text string, delimiter rune) iter.Seq2[[]Cell, *Error] {
	return func(yield func([]Cell, *Error) bool) {
		reader := newCSVReader(text, delimiter)
		line, row := 1, 0
		for {
			start := reader.InputOffset()
			fields, err := reader.Read()
			if err == io.EOF {
				return
			}
			consumed := text[start:reader.InputOffset()]
			source := strings.TrimLeft(consumed, "\n")
			emptyLineCount := len(consumed) - len(source)
			position := Cell{Line: line + emptyLineCount, Row: row + emptyLineCount + 1, Column: len(fields) + 1}
			line, row = position.Line+strings.Count(source, "\n"), position.Row

			if errors.Is(err, csv.ErrBareQuote) {
				fields, err = readWithBareQuotes(source, delimiter)
			}
			if err != nil {
				if !yield(nil, newError(position.Line, position.Column, `%s: a quoted value does not end at a delimiter; close it with ", and write a quote inside it as ""`, position.Location())) {
					return
				}
				continue
			}
			record := make([]Cell, len(fields))
			for i, field := range fields {
				record[i] = Cell{Text: strings.TrimSpace(field), Line: position.Line, Row: position.Row, Column: i + 1}
			}
			if slices.ContainsFunc(record, hasText) && !yield(record, nil) {
				return
			}
		}
	}
}

// readWithBareQuotes reads one record that has a quote inside an unquoted
// value, such as 5" disk. Reading the whole file this leniently would let an
// unclosed quote swallow the rows below it.
func readWithBareQuotes(source string, delimiter rune) ([]string, error) {
	reader := newCSVReader(source, delimiter)
	reader.LazyQuotes = true
	fields, err := reader.Read()
	if err == nil && strings.HasSuffix(fields[len(fields)-1], "\n") {
		return nil, csv.ErrQuote
	}
	return fields, err
}
