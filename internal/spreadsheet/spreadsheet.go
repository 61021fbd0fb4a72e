// Package spreadsheet reads a CSV or TSV file as a spreadsheet application saved it.
//
// [Parse] finds the delimiter and the header row, and drops what carries no
// data: a byte order mark, title rows, empty rows and empty columns. Data
// tables and the localization sheet share it. What the cells mean is left to
// the caller, with [NormalizeName], [ParseBool] and [ParseNumber] to help.
package spreadsheet

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/akgl-go/akgl/internal/suggest"
	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxFileBytes is the size limit of a sheet.
const MaxFileBytes = 64 << 20

// maxHeaderRecords is the number of nonempty rows that are searched for the header.
const maxHeaderRecords = 100

// A Sheet is a header row and the data rows below it.
type Sheet struct {
	Delimiter rune
	// Header has a cell for each column that has a name or any data. Only
	// columns before the first named one can have an empty name.
	Header []Cell
	// Rows holds the nonempty rows. Each has len(Header) cells.
	Rows [][]Cell
}

// A Cell is one value and its position. The positions count from 1.
type Cell struct {
	Text        string // without leading and trailing white space; line breaks are "\n"
	Line        int    // the line of the file on which its row starts
	Row, Column int    // as a spreadsheet application numbers them
}

// Location returns the cell's position in words, such as "row 4, column C".
func (c Cell) Location() string {
	var letters []byte
	for n := c.Column; n > 0; n = (n - 1) / 26 {
		letters = append(letters, byte('A'+(n-1)%26))
	}
	slices.Reverse(letters)
	return fmt.Sprintf("row %d, column %s", c.Row, letters)
}

// An Error is a file that cannot be read as a sheet.
type Error struct {
	File         string
	Line, Column int
	Message      string // the cause and the fix
}

// Error returns "file:line:column: message".
func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// Parse reads data, which error messages call file. The error is an [*Error].
//
// The header is the first row of two or more cells that has the most matches
// with expectedColumns, under a comma, a semicolon or a tab as the delimiter.
// One match is enough, so expectedColumns need not be complete. Names match by
// [NormalizeName], ignoring a suffix that starts with a dot, as in "pos.x".
func Parse(file string, data []byte, expectedColumns []string) (*Sheet, error) {
	sheet, err := parseSheet(data, expectedColumns)
	if err != nil {
		err.File = file
		return nil, err
	}
	return sheet, nil
}

func newError(line, column int, format string, args ...any) *Error {
	return &Error{Line: line, Column: column, Message: fmt.Sprintf(format, args...)}
}

func parseSheet(data []byte, expectedColumns []string) (*Sheet, *Error) {
	text, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	delimiter, headerLine := findHeader(text, expectedColumns)
	if headerLine == 0 {
		return nil, newError(1, 1, "no header row found; expected a row that names a key column and %s, separated by commas, semicolons or tabs",
			suggest.List(expectedColumns[:min(len(expectedColumns), 8)]))
	}
	var records [][]Cell
	for record, err := range readRecords(text, delimiter) {
		switch {
		case err != nil && err.Line >= headerLine:
			return nil, err
		case err == nil && record[0].Line >= headerLine:
			records = append(records, record)
		}
	}
	columns, err := selectColumns(records, delimiter)
	if err != nil {
		return nil, err
	}
	for i, record := range records {
		records[i] = make([]Cell, len(columns))
		for j, column := range columns {
			records[i][j] = Cell{Line: record[0].Line, Row: record[0].Row, Column: column + 1}
			if column < len(record) {
				records[i][j].Text = record[column].Text
			}
		}
	}
	return &Sheet{Delimiter: delimiter, Header: records[0], Rows: records[1:]}, nil
}

// decodeText returns data as UTF-8 in which every line ends with "\n".
func decodeText(data []byte) (string, *Error) {
	if len(data) > MaxFileBytes {
		return "", newError(1, 1, "the file is over the limit of %d MiB for a sheet", MaxFileBytes>>20)
	}
	decoded, _, err := transform.Bytes(transform.Chain(textunicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if valid, _, hasNUL := bytes.Cut(decoded, []byte{0}); err != nil || hasNUL {
		return "", newError(1+bytes.Count(valid, []byte("\n")), 1, `this line is not UTF-8 text; save the sheet as "CSV UTF-8"`)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded)) + "\n", nil
}

// findHeader returns the delimiter and the header's line number, or 0 if no row
// names any of expectedColumns.
func findHeader(text string, expectedColumns []string) (delimiter rune, line int) {
	isExpected := map[string]bool{}
	for _, name := range expectedColumns {
		isExpected[NormalizeName(name)] = true
	}
	maxMatchCount := 0
	for _, candidate := range ",;\t" {
		recordCount := 0
		for record := range readRecords(text, candidate) {
			if recordCount++; recordCount > maxHeaderRecords {
				break
			}
			matchCount, nameCount := 0, 0
			for _, cell := range record {
				name, _, _ := strings.Cut(cell.Text, ".")
				if isExpected[NormalizeName(name)] {
					matchCount++
				}
				if cell.Text != "" || cell.Column == 1 { // The key column may be unnamed.
					nameCount++
				}
			}
			if nameCount >= 2 && matchCount > maxMatchCount {
				maxMatchCount, delimiter, line = matchCount, candidate, record[0].Line
			}
		}
	}
	return delimiter, line
}

// selectColumns returns the indexes of the columns that have a name or data.
// records[0] is the header.
func selectColumns(records [][]Cell, delimiter rune) ([]int, *Error) {
	header := records[0]
	firstNamed := slices.IndexFunc(header, hasText)
	isUsed := make([]bool, len(header))
	for _, record := range records {
		for i, cell := range record {
			switch {
			case cell.Text == "":
			case i < firstNamed || i < len(header) && header[i].Text != "":
				isUsed[i] = true
			default:
				return nil, newError(cell.Line, cell.Column, "%s: %.40q is in a column with no name; name the column in row %d, or put quotes around a value that contains %q",
					cell.Location(), cell.Text, header[0].Row, delimiter)
			}
		}
	}
	var columns []int
	for i, used := range isUsed {
		if used {
			columns = append(columns, i)
		}
	}
	return columns, nil
}

func hasText(c Cell) bool { return c.Text != "" }

// NormalizeName returns the form in which column names and keys are compared.
// It ignores letter case, Unicode composition, white space, underscores and
// hyphens, except between two digits: "Max Health" matches "max_health", but
// "tile_1_12" does not match "tile_11_2".
func NormalizeName(name string) string {
	var normalized strings.Builder
	afterDigit, afterSeparator := false, false
	for _, r := range norm.NFC.String(name) {
		if r == '_' || r == '-' || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			afterSeparator = true
			continue
		}
		if afterDigit && afterSeparator && unicode.IsDigit(r) {
			normalized.WriteByte('_')
		}
		normalized.WriteRune(unicode.ToLower(r))
		afterDigit, afterSeparator = unicode.IsDigit(r), false
	}
	return normalized.String()
}
