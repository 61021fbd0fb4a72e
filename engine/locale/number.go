package locale

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// A numberFormat is how a language writes numbers. x/text allocates when it
// formats, so this is derived from its output for one sample while loading.
type numberFormat struct {
	digits                           [10]string
	negativePrefix, negativeSuffix   string
	groupSeparator, decimalSeparator string
	// primaryGroupSize is that of the lowest digits, or 0 without grouping.
	primaryGroupSize, secondaryGroupSize int
}

// formatNumberSample returns -1234567890.5 as the language tag writes it.
func formatNumberSample(tag string) string {
	return message.NewPrinter(language.Make(tag)).Sprint(number.Decimal(-1234567890.5, number.Scale(1)))
}

func newNumberFormat(tag string) (f numberFormat) {
	// Han numerals are letters.
	isDigit := func(r rune) bool { return unicode.IsNumber(r) || unicode.Is(unicode.Han, r) }
	sample := formatNumberSample(tag)
	f.negativePrefix = sample[:strings.IndexFunc(sample, isDigit)]
	f.negativeSuffix = sample[len(strings.TrimRightFunc(sample, func(r rune) bool { return !isDigit(r) })):]
	sample = sample[len(f.negativePrefix) : len(sample)-len(f.negativeSuffix)]
	groups, separators := strings.FieldsFunc(sample, func(r rune) bool { return !isDigit(r) }), strings.FieldsFunc(sample, isDigit)
	groups = groups[:len(groups)-1] // The last is the fraction.
	for i, digit := range []rune(strings.Join(groups, "")) {
		f.digits[(i+1)%10] = string(digit)
	}
	f.decimalSeparator = separators[len(separators)-1]
	if n := len(groups); n > 2 {
		f.groupSeparator, f.primaryGroupSize, f.secondaryGroupSize = separators[0], len([]rune(groups[n-1])), len([]rune(groups[n-2]))
	}
	return f
}

func (f *numberFormat) writeInt(w *writer, n int64) {
	var scratch [20]byte
	f.writeDecimal(w, strconv.AppendInt(scratch[:0], n, 10))
}

func (f *numberFormat) writeFloat(w *writer, x float64, decimalCount int) {
	switch {
	case math.IsNaN(x):
		w.writeString("NaN")
	case math.IsInf(x, 1):
		w.writeString("∞")
	case math.IsInf(x, -1):
		w.writeString(f.negativePrefix)
		w.writeString("∞")
		w.writeString(f.negativeSuffix)
	default:
		var scratch [320]byte // The largest float64 has 309 digits.
		f.writeDecimal(w, strconv.AppendFloat(scratch[:0], x, 'f', min(max(decimalCount, 0), maxDecimalCount), 64))
	}
}

// writeDecimal localizes a number that strconv formatted. One that rounded to zero has no sign.
func (f *numberFormat) writeDecimal(w *writer, decimal []byte) {
	isNegative := decimal[0] == '-'
	if isNegative {
		decimal = decimal[1:]
		isNegative = len(bytes.Trim(decimal, "0.")) > 0
	}
	if isNegative {
		w.writeString(f.negativePrefix)
	}
	integerLength := bytes.IndexByte(decimal, '.')
	if integerLength < 0 {
		integerLength = len(decimal)
	}
	for i, c := range decimal {
		if c == '.' {
			w.writeString(f.decimalSeparator)
			continue
		}
		w.writeString(f.digits[c-'0'])
		if above := integerLength - 1 - i - f.primaryGroupSize; f.primaryGroupSize > 0 && above >= 0 && above%f.secondaryGroupSize == 0 {
			w.writeString(f.groupSeparator)
		}
	}
	if isNegative {
		w.writeString(f.negativeSuffix)
	}
}

// getPluralTag returns the tag whose plural rules tag uses. x/text matches these without allocating.
func getPluralTag(tag string) language.Tag {
	base, _, region := language.Make(tag).Raw()
	if base.String() == "pt" && region.String() == "PT" { // the only regional rules
		return language.EuropeanPortuguese
	}
	return language.Make(base.String())
}

func (n *node) findPluralForm(rulesTag language.Tag, value int64) plural.Form {
	rules := plural.Cardinal
	if n.kind == nodeOrdinal {
		rules = plural.Ordinal
	}
	return rules.MatchPlural(rulesTag, int(max(value, -value, 0)), 0, 0, 0, 0)
}

// selectPluralBranch prefers an exact match to the language's plural form.
func (n *node) selectPluralBranch(rulesTag language.Tag, value int64) *branch {
	form, selected := n.findPluralForm(rulesTag, value), &n.branches[len(n.branches)-1]
	for i := range n.branches {
		if b := &n.branches[i]; b.isExact && b.exactValue == value {
			return b
		} else if !b.isExact && b.form == form {
			selected = b
		}
	}
	return selected
}
