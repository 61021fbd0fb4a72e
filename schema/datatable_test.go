package schema_test

import (
	"encoding/hex"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/schema"
)

const tablePrelude = gameBlock + `
layers: [ground, deep_water]
enums: {Kind: [bat, fire_brute], One: [a]}
flags: {Status: [hot, wet]}
structs: {Pair: {x: {type: uint8, default: 1}, y: {type: uint8, default: 2}}}
types: {Coin: {capacity: 1}}
`

func parseTable(table, sheet string) (*schema.Schema, error) {
	return schema.Parse("akgl.yaml", []byte(tablePrelude+"tables: {T: {file: t.csv, "+table+"}}"), fstest.MapFS{"t.csv": {Data: []byte(sheet)}})
}

func assertTableBytes(t *testing.T, table, sheet, expected string) {
	t.Helper()
	s, err := parseTable(table, sheet)
	if err != nil {
		t.Errorf("%s\n%s\n%v", table, sheet, err)
	} else if actual := hex.EncodeToString(s.EncodeDataTables()); actual != strings.ReplaceAll(expected, " ", "") {
		t.Errorf("%s\n%s\nactual %s, expected %s", table, sheet, actual, expected)
	}
}

const enemyTable = "key: Kind, fields: {max_health: int16, flies: bool, speed: {type: float32, default: 40}}"

func TestEveryExportOfASheetGivesTheSameRows(t *testing.T) {
	for _, sheet := range []string{
		"kind,max_health,flies,speed\nbat,3,true,1.5\nfire_brute,1200,false,\n",
		"\ufeffkind;max_health;flies;speed\r\nbat;3;WAHR;1,5\r\nfire_brute;1.200;FALSCH;\r\n",
		"Enemies\t\t\t\n\t\t\t\nKind\tMax Health\tFlies\tSpeed\t\t\n\nBat\t3\tYes\t1.50\t\t\nFire Brute\t1,200\tNo\t\t\t\n\t\t\t\n",
		"speed, notes, FLIES, MaxHealth, enemy\n,bat,0,1 200,FIRE-BRUTE\n\"1,5\",,1,3.0,bat\n",
		",id,flies,speed,max_health\n0,bat,TRUE,150%,0x3\n,# Bosses,,,\n1,fire_brute,,4E+01,1_200\n",
		"beats,Kind,max_health,flies,speed\nfire_brute,bat,3,true,1.5\nbat,fire_brute,1200,false,\n",
		"label,id,max_health,flies,speed\nBat,bat,3,true,1.5\nBig Brute,fire_brute,1200,false,\n",
		"speed,max_health,flies,speed\nbat,3,true,1.500\nfire_brute,1200,false\n",
	} {
		assertTableBytes(t, enemyTable, sheet, "0300 01 00 0000c03f  b004 00 00 00002042")
	}
}

func TestEveryFieldTypeHasACellSyntax(t *testing.T) {
	for _, c := range []struct{ field, header, cells, expected string }{
		{"int64", "f", "-9223372036854775808", "0000000000000080"},
		{"uint64", "f", "18 446 744 073 709 551 615", "ffffffffffffffff"},
		{"float64", "f", "-0,0", "0000000000000000"},
		{"string(4)", "f", "~", "7e000000"},
		{"string(4)", "f", "[ö]", "5bc3b65d"},
		{"Kind", "f", "Fire brute", "01"},
		{"Status", "f", "Wet, HOT", "03"},
		{"Status", "f", "[]", "00"},
		{"layers", "f", "Deep Water|ground", "03000000"},
		{"layers", "f", "0xffffffff", "ffffffff"},
		{"ref(Coin)", "f", "", "0000000000000000"},
		{"color", "f", "#FF8000", "ff8000ff"},
		{"color", "f", "1,2,3", "010203ff"},
		{"color", "f.r\tf.g\tf.b", "1\t2\t3", "010203ff"},
		{"vec2", "f", "1,5; 2", "0000c03f 00000040"},
		{"vec2", "f", "(1,2)", "0000803f 00000040"},
		{"{type: vec2, default: [1, 2]}", "F Y\tf_x", "\t1,5", "0000c03f 00000040"},
		{"Pair", "f", "{y: 7}", "0107"},
		{"Pair", "f.x", "9", "0902"},
		{"{type: uint8, count: 3}", "f", "7", "070707"},
		{"{type: uint8, count: 3}", "f", "1,2,3", "010203"},
		{"{type: Kind, up_to: 2}", "f", "fire brute, bat", "01000000 02000000"},
		{"{type: Pair, up_to: 2}", "f", "[{x: 3}]", "03020000 01000000"},
		{"{type: vec2, count: 2}", "f", "1 2; 2 1", "0000803f 00000040 00000040 0000803f"},
	} {
		assertTableBytes(t, "key: One, fields: {f: "+c.field+"}", "key\t"+c.header+"\na\t"+c.cells, c.expected)
	}
	assertTableBytes(t, "key: One, decimal_separator: comma, fields: {f: float32}", "key,f\na,1.024", "00008044")
	assertTableBytes(t, "key: One, fields: {f: uint8, g: {type: uint8, default: 5}}", "key,f\na,1", "0105")
}

func TestSheetDiagnostics(t *testing.T) {
	const header = "kind;max_health;flies;speed\n"
	for sheet, expected := range map[string]string{
		header + "bat;1":                                                  "t.csv:1:1: row 1, column A: no row has the key fire_brute; add a row for each value of Kind",
		header + "bat\nfire_brute\nBAT":                                   `t.csv:4:1: row 4, column A: duplicate key "BAT"; the first is in row 2, so remove or rename one`,
		header + "bat\nfire_brute\nbta":                                   `t.csv:4:1: row 4, column A: the key "bta" is not a value of Kind; add it to that enum, or write "bat"`,
		header + "bat\nfire_brute\n;5":                                    "t.csv:4:1: row 4, column A: the key is empty; write a value of Kind, or # to make the row a comment",
		header + "bat;40000\nfire_brute":                                  `t.csv:2:2: row 2, column B: max_health is "40000"; expected an integer from -32768 to 32767`,
		header + "bat;1,5\nfire_brute":                                    `t.csv:2:2: row 2, column B: max_health is "1,5"; expected an integer from -32768 to 32767`,
		header + "bat;1,2E+03\nfire_brute":                                `t.csv:2:2: row 2, column B: max_health is "1,2E+03"; expected an integer from -32768 to 32767`,
		header + "bat;;maybe\nfire_brute":                                 `t.csv:2:3: row 2, column C: flies is "maybe"; expected true or false`,
		header + "bat;;;#DIV/0!\nfire_brute":                              `t.csv:2:4: row 2, column D: speed is "#DIV/0!"; expected a finite number in the range of float32`,
		header + "bat;;;1,250\nfire_brute":                                `t.csv:2:4: row 2, column D: speed is "1,250", which could be 1.250 or 1250; set the table's decimal_separator to point or comma`,
		header + "bat;1.000;;0.5\nfire_brute;;;0,5":                       `t.csv:2:2: row 2, column B: max_health is "1.000", which could be 1.000 or 1000; set the table's decimal_separator to point or comma`,
		"kind,max_health,flies,sped\nbat\nfire_brute":                     `t.csv:1:4: row 1, column D: "sped" is not a field of T; did you mean "speed"?`,
		"kind,max_health,flies,pace\nbat\nfire_brute":                     `t.csv:1:1: row 1, column A: no column is named "speed", and "pace" is not a field of T; rename it, or add a column "speed", which may be empty`,
		"kind,flies\nbat\nfire_brute":                                     `t.csv:1:1: row 1, column A: no column is named "max_health"; add one, or give the field a default`,
		"kind,max_health,flies,Flies\nbat":                                "t.csv:1:4: row 1, column D: flies is also filled by row 1, column C; remove or rename one",
		"beats,id,max_health,flies,speed\nfire_brute,bat\nbat,fire_brute": "t.csv:1:2: row 1, column B: this column and row 1, column A both hold values of Kind, so either could be the key; name the key column Kind",
		"id,beats,max_health,flies,speed\nbta,fire_brute\nfire_brute,bat": "t.csv:1:1: row 1, column A: this column and row 1, column B both hold values of Kind, so either could be the key; name the key column Kind",
		"max_health,flies\n1,true":                                        "t.csv:1:1: row 1, column A: every column is a field, so none is the key; add a first column of Kind values",
	} {
		if _, err := parseTable(enemyTable, sheet); err == nil || err.Error() != expected {
			t.Errorf("%s\nactual   %v\nexpected %s", sheet, err, expected)
		}
	}
	for _, c := range []struct{ table, cell, expected string }{
		{"key: One, fields: {f: {type: float32, up_to: 2}}", "1,5", "could be one number or 2"},
		{"key: One, fields: {f: {type: uint8, up_to: 2}}", "1|2|3", "f has 3 values, but up_to is 2"},
		{"key: One, fields: {f: string(2)}", "abc", "use string(3)"},
		{"key: One, fields: {f: ref(Coin)}", "gold", "no object exists when a table is compiled"},
		{"key: One, fields: {f: color}", "red", "expected #rrggbb"},
		{"key: One, fields: {f: layers}", "grund", `did you mean "ground"?`},
		{"key: One, fields: {f: vec2}", "[1, 2", "t.csv:2:2: row 2, column B: not valid YAML"},
		{"key: One, fields: {f: Pair}", "1", "such as f.x"},
		{"key: One, fields: {f: bool}", strings.Repeat("\nb", 500), "row 53, column A: too many errors"},
		{"key: Status, fields: {f: bool}", "", "is not under enums:; use Kind or One"},
		{"key: One", "", "needs a file, a key and fields"},
		{"key: One, fields: {f: {type: bool, was: g}}", "", "tables are never saved"},
		{"key: One, fields: {f: bool}}, U: {file: T.csv, key: One, fields: {f: bool}", "", `"T.csv" does not exist; did you mean "t.csv"?`},
		{"key: One, fields: {f: bool}}, U: {file: ../t.csv, key: One, fields: {f: bool}", "", "inside the schema's directory"},
	} {
		if _, err := parseTable(c.table, "key;f\na;"+c.cell); err == nil || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("%s: actual %v, expected %s", c.table, err, c.expected)
		}
	}
}

func TestDigestsChangeOnlyWithTheirInputs(t *testing.T) {
	const table, sheet = "key: One, fields: {f: float32}", "key,f\na,1.5"
	base, _ := parseTable(table, sheet)
	for _, c := range []struct {
		table, sheet                string
		schemaDiffers, tablesDiffer bool
	}{
		{table + " # a comment\n", "Title\nF;Key\n1,50;A", false, false},
		{table, "key,f\na,1.25", false, true},
		{"key: One, fields: {g: float32}", "key,g\na,1.5", true, false},
		{"key: One, fields: {f: {type: float32, default: 2}}", sheet, true, false},
	} {
		s, err := parseTable(c.table, c.sheet)
		if err != nil {
			t.Fatal(err)
		}
		if (s.SchemaDigest() != base.SchemaDigest()) != c.schemaDiffers || (s.TablesDigest() != base.TablesDigest()) != c.tablesDiffer {
			t.Errorf("%+v: the digests are %x and %x; they were %x and %x", c, s.SchemaDigest(), s.TablesDigest(), base.SchemaDigest(), base.TablesDigest())
		}
	}
}
