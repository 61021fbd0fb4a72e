package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/internal/layout"
)

func Example() {
	shipped, _ := layout.Parse("type Enemy 512\n  hp int16\n  speed float64\n")
	patched, _ := layout.Parse("type Enemy 512\n  hp int32\n")
	for _, b := range layout.MatchTypes(shipped, patched, nil).Compare() {
		fmt.Println(b.Message)
	}
	// Output:
	// the field Enemy.speed is gone; if it was renamed write `was: speed` on the new field, or else write `dropped: [speed]` on Enemy
}

func TestParseAndFormatAgree(t *testing.T) {
	const text = `asset Sprite
type Actor 8 named 31
enum Team 1
  red
struct Empty
struct Stats
  team enum Team
  nothing struct Empty
type Enemy 4 owns Actor recycle
  title string 3 up_to 2
  stats struct Stats count 5
  looks ref Sprite
`
	types, err := layout.Parse("# a comment\n\n" + strings.NewReplacer("\n", " \r\n", "  ", "\t").Replace(text))
	if err != nil {
		t.Fatal(err)
	}
	if actual := string(layout.Format(types)); actual != text {
		t.Errorf("actual\n%s", actual)
	}
	if actual, expected := types[2].Size, uintptr(8+4+5*2+8); actual != expected {
		t.Errorf("a row has %d bytes, expected %d", actual, expected)
	}
}

func TestFormatTellsApartDefinitionsOfOneName(t *testing.T) {
	field := func(name, value string) pool.Field {
		return pool.Field{Name: name, Kind: pool.KindEnum, Size: 1, Enum: &pool.Enum{Name: "Kind", Values: []pool.EnumValue{{Name: value}}}}
	}
	record := pool.Record{Name: "T", Fields: []pool.Field{field("a", "game"), field("b", "engine")}}
	types, err := layout.Parse(string(layout.Format([]layout.Type{{Type: &pool.Type{Record: record}}})))
	if err != nil || types[0].Fields[1].Enum.Values[0].Name != "engine" {
		t.Errorf("actual %v, %v", types, err)
	}
}

func TestParseReportsLineAndCause(t *testing.T) {
	deep := "struct S0\n"
	for i := range 40 {
		deep += fmt.Sprintf("struct S%d\n s struct S%d\n", i+1, i)
	}
	for text, expected := range map[string]string{
		"  a bool":                       `line 1: "a" is indented but follows no type, struct, enum or flags line`,
		"kind T":                         `line 1: unknown keyword "kind"`,
		"type T":                         "line 1: unexpected end of line",
		"type T 1 tall":                  `line 1: unexpected "tall"`,
		"type T -1":                      `line 1: "-1" is not a number from 0 to 2147483647`,
		"type T 1\nasset T":              "line 2: T is defined twice",
		"type T 1\n a bool\n a bool":     `line 3: "a" is listed twice`,
		"type T 1\n a int":               `line 2: unknown kind "int"`,
		"flags F 1\ntype T 1\n a enum F": "line 3: no enum F is defined before this",
		"enum E 3":                       "line 1: E takes 1, 2, 4 or 8 bytes, not 3",
		"type T 1 owns T\n\n":            "line 1: T cannot be owned",
		deep:                             "line 67: structs nest more than 32 deep",
		"flags F 1\n a\n b\n c\n d\n e\n f\n g\n h\n i": "line 10: F holds at most 8 values",
	} {
		if _, err := layout.Parse(text); err == nil || err.Error() != expected {
			t.Errorf("%.40q: actual error %v, expected %s", text, err, expected)
		}
	}
}
