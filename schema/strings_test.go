package schema_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/akgl-go/akgl/internal/testfont"
	"github.com/akgl-go/akgl/schema"
)

// parseStrings parses a schema with the sheet, and a font among its assets that has only "遊".
func parseStrings(sheet string) (*schema.Schema, error) {
	font := testfont.Build([]testfont.Glyph{{Rune: '遊', Advance: testfont.Em, Bounds: image.Rect(0, 0, 9, 9)}})
	return schema.Parse("akgl.yaml", []byte(gameBlock+"engine: {}\nassets: assets\nstrings: {file: s.csv, fallback: en}\n"),
		fstest.MapFS{"s.csv": {Data: []byte(sheet)}, "assets/ja.TTF": {Data: font}})
}

func TestEveryExportOfAStringsSheetGivesTheSameTable(t *testing.T) {
	const expected = `{[{"en" "English" false} {"pt-BR" "Português" false} {"he" "עברית" true}] 0 ["menu.play"] [["a, b\nc"] ["é"] ["א"]]}`
	for _, sheet := range []string{
		"key,en,pt-BR,he\nmenu.play,\"a, b\nc\",é,א\n",
		"\ufeffKey;EN;pt_br;Hebrew (he)\r\nmenu.play;\"a, b\r\nc\";é;א\r\n;;;\r\n",
		"Strings\t\t\n\nNotes\tKEY\ten\t# length\tpt-BR\the\n\t# Menus\nx\t menu.play \t\"a, b\nc\"\t9\té\tא\n",
		"id,en,pt-BR,he,Context\nmenu.play,\"a, b\nc\",é,א,title\n",
	} {
		s, err := parseStrings(sheet)
		if err != nil {
			t.Errorf("%q: %v", sheet, err)
			continue
		}
		table := s.Strings.Table
		var languages []string
		for _, l := range table.Languages {
			languages = append(languages, fmt.Sprintf("{%q %q %v}", l.Tag, l.Name, l.RightToLeft))
		}
		if actual := fmt.Sprintf("{%v %d %q %q}", languages, table.Fallback, table.Keys, table.Sources); actual != expected || s.Strings.Keys[0].Go != "StringMenuPlay" {
			t.Errorf("%q:\nactual   %s\nexpected %s", sheet, actual, expected)
		}
	}
}

func TestErrorsInTheStringsSheetStopGeneration(t *testing.T) {
	for sheet, expected := range map[string]string{
		"key,de\na,b\n":            "fallback is en, but s.csv has no column with that header",
		"key,en,German\na,b,c\n":   `s.csv:1:3: row 1, column C: the header is "German"; expected a language tag`,
		"key,en,de,de_\na,b,c,d\n": `the header is "de_"`,
		"key,en,de\n,b,c\n":        `s.csv:2:1: row 2, column A: the key is ""`,
		"key,en,de\na\"),b,c\n":    "row 2",
		"key,en,de\na,,c\n":        "s.csv:2:2: row 2, column B: string a in en is empty",
		"key,en\na,{b\n":           `s.csv:2:2: row 2, column B: string a in en: a "{" has no "}"`,
		"key,en\na_b,x\na.b,y\n":   "s.csv:3:1: string a.b and string a_b on line 2 would both be StringAB",
	} {
		if _, err := parseStrings(sheet); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q gives %v, expected %q", sheet, err, expected)
		}
	}
}

func TestCheckStringsReportsTranslations(t *testing.T) {
	s, err := parseStrings(`key;en;en-GB;ru;ja
play;Play;;;遊ぶ
hello;Hello {name};;Привет {имя};遊
coins;{n, plural, one {# coin} other {# coins}};{n, select, other {x}};{n, plural, one {#} few {#} other {#}};{n}枚
her;{g, select, f {her} other {their}} cafe` + "\u0301" + `;;их;遊
`)
	if err != nil {
		t.Fatal(err)
	}
	const expected = `s.csv:2:4: row 2, column D: string play in ru has no translation
s.csv:2:5: language ja uses characters that no font has: U+3076 'ぶ', U+679A '枚'; add a font that has them to the assets, and pass it to SetFallbacks
s.csv:3:4: row 3, column D: string hello in ru: the placeholder name is "имя"; expected ASCII letters, digits and underscores
s.csv:3:5: row 3, column E: string hello in ja: the placeholder {name} of the fallback language is missing
s.csv:4:3: row 4, column C: string coins in en-GB: the placeholder {n} is used as string; expected int, its type in the fallback language
s.csv:4:4: row 4, column D: string coins in ru: {n} lacks the plural form "many", which the language uses for 0`
	if actual := fmt.Sprint(s.CheckStrings()); actual != expected {
		t.Errorf("actual\n%s\nexpected\n%s", actual, expected)
	}
	if invalid := s.Strings.Table.Sources[2][1]; invalid != "" {
		t.Errorf("the table has the invalid translation %q, expected the fallback", invalid)
	}
}
