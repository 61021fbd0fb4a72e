package spreadsheet

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// ParseBool reads true or false in any letter case, as people type them and as
// localized spreadsheet applications export them.
func ParseBool(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "true", "t", "yes", "y", "on", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "prawda", "истина":
		return true, true
	case "false", "f", "no", "n", "off", "0", "falsch", "faux", "falso", "onwaar", "falskt", "fałsz", "ложь":
		return false, true
	}
	return false, false
}

// The errors of [ParseNumber].
var (
	ErrNotNumber = errors.New("not a number")
	ErrAmbiguous = errors.New("the separator could be decimal or group thousands")
)

// A Number is a decimal number with the locale's formatting removed.
type Number struct {
	Negative          bool
	Integer, Fraction string // the digits before and after the decimal separator
	Exponent          int    // a power of ten; -2 for a percentage
	// DecimalSeparator is the one that the text implies, '.' or ',', or 0 if it implies neither.
	DecimalSeparator byte
}

// String returns the number in the syntax of [strconv.ParseFloat].
func (n Number) String() string {
	text := cmp.Or(n.Integer, "0")
	if n.Fraction != "" {
		text += "." + n.Fraction
	}
	if n.Exponent != 0 {
		text += "e" + strconv.Itoa(n.Exponent)
	}
	if n.Negative {
		return "-" + text
	}
	return text
}

var (
	numberSyntax = regexp.MustCompile(`^([-+−]?)([0-9.,_'’ \x{a0}\x{202f}\x{2009}]*[0-9][.,]?)(?:[eE]([-+]?[0-9]{1,4}))?[ \x{a0}\x{202f}]?(%?)$`)
	// The groups are thousands, or the Indian system's pairs before the last three digits.
	groupedDigits = regexp.MustCompile(`^[1-9][0-9]{0,2}(?:(?:[^0-9][0-9]{3})*|(?:,[0-9]{2})*,[0-9]{3})$`)
)

// ParseNumber reads a number with a decimal point or comma, and optional digit
// groups, exponent or percent sign. It uses decimalSeparator only for a text
// such as "1,234" or "1.234", and returns [ErrAmbiguous] for those if it is 0.
func ParseNumber(text string, decimalSeparator byte) (Number, error) {
	if text != "" && isDigits(text) {
		return Number{Integer: text}, nil
	}
	match := numberSyntax.FindStringSubmatch(text)
	if match == nil {
		return Number{}, ErrNotNumber
	}
	number, mantissa := Number{Negative: match[1] == "-" || match[1] == "−"}, match[2]
	number.Exponent, _ = strconv.Atoi(match[3]) // With no exponent, it is 0.
	if match[4] != "" {
		number.Exponent -= 2
	}

	number.Integer = mantissa
	if index := strings.LastIndexAny(mantissa, ".,"); index >= 0 {
		last, before, after := mantissa[index], mantissa[:index], mantissa[index+1:]
		switch {
		case strings.IndexByte(before, last) >= 0: // Only a group separator can repeat.
			number.DecimalSeparator = '.' + ',' - last
		case !isDigits(before) || match[3] != "" || !groupedDigits.MatchString(mantissa):
			number.DecimalSeparator = last
		case decimalSeparator == 0:
			return Number{}, ErrAmbiguous
		default:
			number.DecimalSeparator = decimalSeparator
		}
		if number.DecimalSeparator == last {
			number.Integer, number.Fraction = before, after
		}
	}
	if !isDigits(number.Fraction) || !isDigits(number.Integer) && !groupedDigits.MatchString(number.Integer) ||
		number.DecimalSeparator != 0 && strings.IndexByte(number.Integer, number.DecimalSeparator) >= 0 {
		return Number{}, ErrNotNumber
	}
	number.Integer = strings.Join(strings.FieldsFunc(number.Integer, isNotDigit), "")
	return number, nil
}

func isNotDigit(r rune) bool { return r < '0' || r > '9' }

func isDigits(text string) bool { return !strings.ContainsFunc(text, isNotDigit) }
