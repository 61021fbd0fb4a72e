package locale_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/text"
	"github.com/akgl-go/akgl/internal/alloctest"
)

// newTable returns a table with the keys "a", "b" and so on. Each column is a
// language tag and its sources, and the first is the fallback.
func newTable(columns ...[]string) *locale.Table {
	table := &locale.Table{Keys: strings.Split("abcdefgh", "")[:len(columns[0])-1]}
	for _, column := range columns {
		table.Languages = append(table.Languages, locale.Language{Tag: column[0], Name: column[0], RightToLeft: column[0] == "he"})
		table.Sources = append(table.Sources, column[1:])
	}
	return table
}

func newCatalog(t *testing.T, config locale.Config, columns ...[]string) *locale.Catalog {
	t.Helper()
	c, err := newTable(columns...).NewCatalog(config)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func setLanguage(t *testing.T, c *locale.Catalog, tags ...string) {
	t.Helper()
	if err := c.SetLanguage(tags...); err != nil {
		t.Fatal(err)
	}
}

func assertMarkup(t *testing.T, actual, expected text.Markup) {
	if actual != expected {
		t.Helper()
		t.Errorf("the markup is %+q, expected %+q", actual, expected)
	}
}

func TestPluralFormsFollowTheLanguage(t *testing.T) {
	const allForms = "{n, plural, other {other} =7 {seven} zero {zero} one {one} two {two} few {few} many {many}}"
	for tag, forms := range map[string]map[int]text.Markup{
		"en-GB":   {0: "other", 1: "one", -1: "one", 7: "seven", 21: "other", 10_000_001: "other", math.MinInt: "other"},
		"fr":      {0: "one", 1: "one", 2: "other"},
		"ru":      {1: "one", 2: "few", 5: "many", 11: "many", 21: "one", 1_000_000_022: "few"},
		"ar":      {0: "zero", 1: "one", 2: "two", 3: "few", 11: "many", 100: "other"},
		"zh-Hant": {1: "other"},
		"pt-BR":   {0: "one"},
		"pt-PT":   {0: "other"},
	} {
		c := newCatalog(t, locale.Config{}, []string{tag, allForms})
		alloctest.None(t, func() {
			for n, expected := range forms {
				assertMarkup(t, c.Format(locale.NewMessage(0, locale.IntArgument(n))), expected)
			}
		})
	}
}

func TestFormatFillsEveryKindOfPlaceholder(t *testing.T) {
	c := newCatalog(t, locale.Config{},
		[]string{"en", "{who} took {time, number, .00} s", "{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}",
			`{g, select, f {her} other {their}} {n, plural, one {[color=#ffcc00]#[/color] {item, key}} other {# \#s}}`, `it's \{a\}\n\x`},
		[]string{"de", "{time} s für {who}", "{n}.", "", "Schwert"})
	alloctest.None(t, func() {
		assertMarkup(t, c.Format(locale.NewMessage(0, locale.FloatArgument(1234.567), locale.StringArgument("Ann"))), "Ann took 1,234.57 s")
		assertMarkup(t, c.Format(locale.NewMessage(1, locale.IntArgument(23))), "23rd")
		assertMarkup(t, c.Format(locale.NewMessage(2, locale.StringArgument("x"), locale.KeyArgument(3), locale.IntArgument(2))), "their 2 #s")
		assertMarkup(t, c.Text(3), "it's {a}\n\\x")
	})
	setLanguage(t, c, "de-AT")
	assertMarkup(t, c.Format(locale.NewMessage(0, locale.FloatArgument(1234.567), locale.StringArgument("Ann"))), "1.234,57 s für Ann")
	assertMarkup(t, c.Format(locale.NewMessage(1, locale.IntArgument(1000))), "1.000.")
	assertMarkup(t, c.Format(locale.NewMessage(2, locale.StringArgument("f"), locale.KeyArgument(3), locale.IntArgument(1))), "her [color=#ffcc00]1[/color] Schwert")
}

func TestNumbersEqualThoseOfXText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for tag := range strings.FieldsSeq("en de de-CH fr es pt-BR ru sv pl hi bn mr ne my ar ar-MA fa ur he ja zh-Hant th tr en-IN en-US-u-va-posix") {
		c, printer := newCatalog(t, locale.Config{}, []string{tag}), message.NewPrinter(language.Make(tag))
		for range 100 {
			n := int(int64(random.Uint64()) >> random.IntN(64))
			assertMarkup(t, c.FormatInt(n), text.Markup(printer.Sprint(number.Decimal(n))))
			x := float64(n%1e12) + 0.25
			assertMarkup(t, c.FormatFloat(x, 2), text.Markup(printer.Sprint(number.Decimal(x, number.Scale(2)))))
		}
	}
	c := newCatalog(t, locale.Config{}, []string{"en"})
	assertMarkup(t, c.FormatFloat(-0.001, 1)+c.FormatFloat(math.NaN(), 1)+c.FormatFloat(math.Inf(-1), 1), "0.0NaN-∞")
}

func TestArgumentsAreNeverMarkupAndAreIsolated(t *testing.T) {
	c := newCatalog(t, locale.Config{}, []string{"en", "[{name}] [icon={name}] [icon=a]"}, []string{"he", "PC {name} שלום"})
	format := func(name string) text.Markup { return c.Format(locale.NewMessage(0, locale.StringArgument(name))) }
	assertMarkup(t, format("icon=a"), "[[icon=a] [[icon=icon=a] [icon=a]")
	assertMarkup(t, format("[/color]{x}\u202e"), "[[[[/color]{x}] [[icon=[[/color]{x}] [icon=a]")
	assertMarkup(t, format("א\u2069"), "[[\u2068א\u2069] [[icon=\u2068א\u2069] [icon=a]")
	setLanguage(t, c, "he")
	assertMarkup(t, format("Bob"), "\u200fPC \u2068Bob\u2069 שלום")
}

func TestMissingStringsComeFromTheParentLanguageWithItsPluralRules(t *testing.T) {
	c := newCatalog(t, locale.Config{}, []string{"en", "bus", "cat", "{n, plural, one {coin} other {coins}}"},
		[]string{"pt-PT", "autocarro", "", ""}, []string{"pt", "ônibus", "gato", ""})
	setLanguage(t, c, "ko", "pt-PT")
	assertMarkup(t, c.Text(0)+c.Text(1)+c.Text(99), "autocarrogato")
	setLanguage(t, c, "pt-BR")
	assertMarkup(t, c.Text(0)+c.Format(locale.NewMessage(2, locale.IntArgument(0))), "ônibuscoins")
	for _, tag := range []string{"ko", "", "not a tag"} {
		if err := c.SetLanguage(tag); err == nil || !strings.Contains(err.Error(), "expected one of en, pt-PT, pt") || c.Language().Tag != "pt" {
			t.Errorf("language %q gives %v and selects %s", tag, err, c.Language().Tag)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for source, expected := range map[string]string{
		"{a":                                 `a "{" has no "}"`,
		"a}":                                 `a "}" has no "{"`,
		"{}":                                 "expected ASCII letters",
		"{my name}":                          `name is "my name"`,
		"{a, date}":                          `format of {a} is "date"`,
		"{a, number, percent}":               "as in {a, number, .00}",
		"{a, plural, one {x}}":               `no case "other"`,
		"{a, plural, eins {x} other {y}}":    `a case of {a} is "eins"`,
		"{a, plural, other {x} other {y}}":   "twice",
		"{a, plural, other {x":               `has no "}"`,
		"{a, plural, other {x}":              "malformed",
		"{a, number} {a, select, other {x}}": "is used as string; expected int",
		"{a}{b}{c}{d}{e}{f}{g}{h}{i}":        "9 different placeholders; expected at most 8",
		strings.Repeat("{a, select, other {", 20): "nested 9 deep",
	} {
		if _, err := locale.ParseTemplate(source); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q gives %v, expected %q", source, err, expected)
		}
	}
}

func TestFullOutputIsCountedAndKeepsEarlierResults(t *testing.T) {
	c := newCatalog(t, locale.Config{OutputBytes: 16}, []string{"en", "Hello {name}"})
	greet := locale.NewMessage(0, locale.StringArgument("Ann"))
	alloctest.None(t, func() {
		for range 3 {
			c.BeginFrame()
			first := c.Format(greet)
			assertMarkup(t, c.Format(greet), "…")
			assertMarkup(t, c.FormatInt(5), "5")
			assertMarkup(t, first, "Hello Ann")
		}
	})
	if counter := c.Limits()[0]; counter.Key != "engine.formatted_text" || counter.Refusals != 3 || counter.HighWater != 16 {
		t.Errorf("the counter is %+v", *counter)
	}
}

func TestUseInATickIsAnError(t *testing.T) {
	isTickRunning := false
	c := newCatalog(t, locale.Config{IsTickRunning: func() bool { return isTickRunning }}, []string{"en", "x"})
	for _, isTickRunning = range []bool{false, true, false} {
		if c.Text(0); errors.Is(c.TakeUsageError(), locale.ErrUsedInTick) != isTickRunning {
			t.Errorf("the usage error is wrong when isTickRunning is %v", isTickRunning)
		}
	}
}

func TestReplaceMatchesKeysByName(t *testing.T) {
	c := newCatalog(t, locale.Config{}, []string{"en", "one", "{n, number}"}, []string{"de", "eins", ""})
	setLanguage(t, c, "de")
	edited := newTable([]string{"en", "new", "#{n, number}", "one"}, []string{"fr", "", "", ""}, []string{"de", "neu", "", "EINS"})
	edited.Keys = []string{"c", "b", "a"}
	if err := c.Replace(edited); err != nil {
		t.Fatal(err)
	}
	added, _ := c.Lookup("c")
	assertMarkup(t, c.Text(0)+c.Format(locale.NewMessage(1, locale.IntArgument(2)))+c.Text(added), "EINS#2neu")
	for expected, table := range map[string]*locale.Table{
		"string c was removed":     newTable([]string{"en", "x", "{n, number}"}),
		"placeholders of string b": newTable([]string{"en", "x", "{n}", "y"}),
		"malformed":                {},
	} {
		if err := c.Replace(table); err == nil || !strings.Contains(err.Error(), expected) || c.Text(0) != "EINS" {
			t.Errorf("the error is %v, expected %q and no change", err, expected)
		}
	}
}

func TestListSamplesCoversEveryBranch(t *testing.T) {
	c := newCatalog(t, locale.Config{}, []string{"en", "{g, select, f {F} other {O}}{n, plural, one {#x} other {{g}}}"})
	actual := slices.Collect(c.ListSamples())
	for _, expected := range []text.Markup{"F1x", "Fa", "O1x", "Oa", "O-1x"} {
		if !slices.Contains(actual, expected) {
			t.Errorf("the samples %q lack %q", actual, expected)
		}
	}
}

func TestSystemLanguagesFromPOSIXVariables(t *testing.T) {
	for environment, expected := range map[string]string{
		"LANG=de_AT.UTF-8": "de-AT",
		"LANG=C.UTF-8":     "",
		"LANG=en_US LC_MESSAGES=sr_RS.UTF-8@latin LC_ALL=": "sr-Latn-RS",
		"LANG=en_US LC_ALL=ja_JP LANGUAGE=pt_BR:fr":        "pt-BR fr ja-JP",
	} {
		if actual := strings.Join(locale.ListSystemLanguages(strings.Fields(environment)), " "); actual != expected {
			t.Errorf("%s gives %q, expected %q", environment, actual, expected)
		}
	}
}
