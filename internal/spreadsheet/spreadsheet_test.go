package spreadsheet

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	textunicode "golang.org/x/text/encoding/unicode"
)

func formatSheet(sheet *Sheet) string {
	var text strings.Builder
	for _, row := range append([][]Cell{sheet.Header}, sheet.Rows...) {
		for _, cell := range row {
			fmt.Fprintf(&text, "<%s>", cell.Text)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestEveryExportFormatGivesTheSameCells(t *testing.T) {
	const plain = "kind,health,title\nbat,3,\"Größe, 5\"\" wide\"\nbrute,,\"two\nlines\"\n"
	const expected = "<kind><health><title>\n<bat><3><Größe, 5\" wide>\n<brute><><two\nlines>\n"
	utf16, _ := textunicode.UTF16(textunicode.LittleEndian, textunicode.UseBOM).NewEncoder().String(plain)
	for name, text := range map[string]string{
		"plain":                  plain,
		"BOM and CRLF":           "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":                     strings.ReplaceAll(plain, "\n", "\r"),
		"UTF-16":                 utf16,
		"no final line break":    strings.TrimSuffix(plain, "\n"),
		"title":                  "Health,,\n\"Draft\" of March\n\n" + plain,
		"semicolons":             "sep=;\nkind;health;title\nbat;3;Größe, 5\" wide\nbrute;;\"two\nlines\"",
		"tabs":                   "kind\thealth\ttitle\nbat\t3\tGröße, 5\" wide\nbrute\t\t\"two\nlines\"\n",
		"spaces":                 "kind , health , title\n bat , 3 , \"Größe, 5\"\" wide\"\nbrute, , \"two\nlines\"\n",
		"empty rows and columns": ",,,,\n,kind,health,,title,,\n,bat,3,,\"Größe, 5\"\" wide\",,\n,,,\n\n,brute,,,\"two\nlines\"\n,,\n",
	} {
		sheet, err := Parse("a.csv", []byte(text), []string{"Health", "title"})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if actual := formatSheet(sheet); actual != expected {
			t.Errorf("%s: actual\n%sexpected\n%s", name, actual, expected)
		}
	}
}

func TestCellPositions(t *testing.T) {
	sheet, err := Parse("a.csv", []byte("Title\n\n,en\na,\"two\nlines\"\n\nb\n"), []string{"en"})
	if err != nil {
		t.Fatal(err)
	}
	if actual, expected := sheet.Rows[1][1], (Cell{Line: 7, Row: 6, Column: 2}); actual != expected {
		t.Errorf("actual %+v, expected %+v", actual, expected)
	}
	if actual := (Cell{Row: 3, Column: 28}).Location(); actual != "row 3, column AB" {
		t.Errorf("actual %q, expected row 3, column AB", actual)
	}
}

func TestMalformedSheets(t *testing.T) {
	for text, expected := range map[string]string{
		"":                             "a.csv:1:1: no header row found",
		"kind|health\nbat|3":           "a.csv:1:1: no header row found",
		"kind,health\nb\xe4t,3":        "a.csv:2:1: this line is not UTF-8",
		"\ufeffkind,health\nb\xe4t,3":  "a.csv:2:1: this line is not UTF-8",
		"PK\x03\x04\x00":               "a.csv:1:1: this line is not UTF-8",
		"kind,health\nbat,1,5":         `a.csv:2:3: row 2, column C: "5" is in a column with no name`,
		"kind,health\nbat,\"3\nrat,4":  "a.csv:2:2: row 2, column B: a quoted value does not end",
		"kind,health\nb\"t,\"3\nrat,4": "a.csv:2:1: row 2, column A: a quoted value does not end",
	} {
		if _, err := Parse("a.csv", []byte(text), []string{"health"}); err == nil || !strings.HasPrefix(err.Error(), expected) {
			t.Errorf("%q: actual %v, expected %s", text, err, expected)
		}
	}
}

func TestParseNumber(t *testing.T) {
	for text, expected := range map[string]float64{
		"12": 12, "-1.5": -1.5, "−1,5": -1.5, "+.5": 0.5, "5.": 5, "0,125": 0.125, "1234,567": 1234.567, "1.2345": 1.2345,
		"1,234.5": 1234.5, "1.234,5": 1234.5, "1,234,567": 1234567, "1.234.567": 1234567, "1,23,456": 123456,
		"1\u202f234,567": 1234.567, "1'234.5": 1234.5, "50_000": 50000, "1,234E+03": 1234, "1e-2": 0.01, "12,5 %": 0.125,
	} {
		number, err := ParseNumber(text, 0)
		if actual, _ := strconv.ParseFloat(number.String(), 64); err != nil || actual != expected {
			t.Errorf("%q: actual %v, %v; expected %v", text, actual, err, expected)
		}
	}
	for _, text := range []string{"", "-", ".", "1 2", "1,2,3", "1.5.2", "12,34.5", "1,234.567,8", "NaN", "3 HP", "1/2", "#REF!"} {
		if number, err := ParseNumber(text, '.'); !errors.Is(err, ErrNotNumber) {
			t.Errorf("%q: actual %v, %v; expected ErrNotNumber", text, number, err)
		}
	}
	for _, text := range []string{"1,234", "1.234", "-999.000"} {
		if _, err := ParseNumber(text, 0); !errors.Is(err, ErrAmbiguous) {
			t.Errorf("%q: actual %v, expected ErrAmbiguous", text, err)
		}
	}
	for separator, expected := range map[byte]string{',': "1.234", '.': "1234"} {
		if actual, err := ParseNumber("1,234", separator); err != nil || actual.String() != expected {
			t.Errorf("separator %c: actual %v, %v; expected %s", separator, actual, err, expected)
		}
	}
}

func TestNormalizeName(t *testing.T) {
	for name, expected := range map[string]string{"Max Health": "maxhealth", "MAX_HEALTH": "maxhealth", "pt-BR": "ptbr", "gro\u0308ße": "größe", "Tile 1 12": "tile1_12"} {
		if actual := NormalizeName(name); actual != expected {
			t.Errorf("%q: actual %q, expected %q", name, actual, expected)
		}
	}
}
