package schema

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/akgl-go/akgl/internal/suggest"
	"go.yaml.in/yaml/v3"
)

var integerPattern = regexp.MustCompile(`^([-+]?)(?:(0[xXoObB][0-9a-fA-F]{1,64})|([0-9]{1,64}))$`)

// parseInteger reads 50_000, -3, 0xff, 0o17 or 0b101. A leading zero is decimal.
func parseInteger(s string) (*big.Int, bool) {
	m := integerPattern.FindStringSubmatch(strings.ReplaceAll(s, "_", ""))
	switch {
	case m == nil:
		return nil, false
	case m[2] != "":
		return new(big.Int).SetString(m[1]+m[2], 0)
	}
	return new(big.Int).SetString(m[1]+m[3], 10)
}

// readInteger reads an integer from minValue to maxValue. After an error it returns minValue.
func (d *document) readInteger(n *yaml.Node, subject string, minValue, maxValue *big.Int) *big.Int {
	v, ok := parseInteger(n.Value)
	if !ok || v.Cmp(minValue) < 0 || v.Cmp(maxValue) > 0 {
		d.reportError(n, "%s is %s; expected an integer from %v to %v", subject, describeNode(n), minValue, maxValue)
		return minValue
	}
	return v
}

// readCount reads an integer from minValue to maxValue, and returns fallback if n is nil.
func (d *document) readCount(n *yaml.Node, subject string, minValue, maxValue, fallback int) int {
	if n == nil {
		return fallback
	}
	return int(d.readInteger(n, subject, big.NewInt(int64(minValue)), big.NewInt(int64(maxValue))).Int64())
}

// readFloat reads a finite number that fits a float of that many bits.
func (d *document) readFloat(n *yaml.Node, subject string, bits int) float64 {
	v, err := strconv.ParseFloat(strings.ReplaceAll(n.Value, "_", ""), bits)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		d.reportError(n, "%s is %s; expected a finite number in the range of float%d", subject, describeNode(n), bits)
		return 0
	}
	if v == 0 {
		return 0 // never negative zero, which no Go constant can hold
	}
	return v
}

var (
	byteUnits = []string{"B", "KiB", "MiB", "GiB"}
	byteSize  = regexp.MustCompile(`^([0-9][0-9_]{0,20}(?:\.[0-9]{1,9})?) *([A-Za-z]*)$`)
)

// readByteSize reads a size such as 4096, 64KiB or 1.5 MiB, and returns 0 if n is nil.
func (d *document) readByteSize(n *yaml.Node, subject string) int {
	if n == nil {
		return 0
	}
	m := byteSize.FindStringSubmatch(n.Value)
	if m == nil {
		d.reportError(n, "%s is %s; expected a size such as 4096, 64KiB or 1.5MiB", subject, describeNode(n))
		return 1
	}
	size, _ := strconv.ParseFloat(strings.ReplaceAll(m[1], "_", ""), 64)
	for _, unit := range byteUnits {
		switch {
		case m[2] != "" && !strings.EqualFold(m[2], unit):
			size *= 1024
			continue
		case size < 1 || size > maxTotalBytes:
			d.reportError(n, "%s is %s; expected 1 B to %s", subject, describeNode(n), FormatBytes(maxTotalBytes))
			return 1
		}
		return int(math.Ceil(size))
	}
	suggestion := "use " + suggest.List(byteUnits)
	if i := strings.Index("KMG", strings.ToUpper(m[2][:1])); i >= 0 {
		suggestion = "did you mean " + quote(m[1]+byteUnits[i+1]) + "?"
	}
	d.reportError(n, "unknown unit %s in %s; %s", quote(m[2]), subject, suggestion)
	return 1
}

// FormatBytes returns a human-readable size, such as "1.5 MiB".
func FormatBytes(n int) string {
	size, unit := float64(n), 0
	for math.Abs(size) >= 1024 && unit < len(byteUnits)-1 {
		size, unit = size/1024, unit+1
	}
	return strings.TrimSuffix(strconv.FormatFloat(size, 'f', 1, 64), ".0") + " " + byteUnits[unit]
}
