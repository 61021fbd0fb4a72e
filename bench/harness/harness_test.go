package harness

import (
	"errors"
	"strings"
	"testing"
)

func newConstantPeer(name string, nanoseconds float64) Peer {
	return Peer{name, func() float64 { return nanoseconds }}
}

func TestMeasureReportsAndVerifiesTheFastestPeer(t *testing.T) {
	errMismatch := errors.New("outputs differ")
	row := Row{Name: "a/b", Target: 3, Setup: func() Comparison {
		return Comparison{
			Ours:       func() float64 { return 1000 },
			Peers:      []Peer{newConstantPeer("slow", 9000), newConstantPeer("close", 2100), newConstantPeer("fast", 2000)},
			References: []Peer{newConstantPeer("reference", 12.34)},
			Verify:     func(peerIndex int) (string, error) { return "index " + formatNumber(float64(peerIndex)), errMismatch },
		}
	}}
	actual, err := row.measure(false)
	const expected = "| `a/b` | 1 µs | fast | 2 µs | **2** | 3 | reference: 12.3 ns; index 2 |"
	if actual.formatMarkdown() != expected || !errors.Is(err, errMismatch) {
		t.Errorf("actual %q, %v; expected %q, %v", actual.formatMarkdown(), err, expected, errMismatch)
	}
}

func TestReplaceTableRow(t *testing.T) {
	const document = "| `a/b-c` | old |\n| `a/b` | old |\n\ntext\n"
	for name, expected := range map[string]string{
		"a/b": "| `a/b-c` | old |\nROW\n\ntext\n",
		"a/d": "| `a/b-c` | old |\n| `a/b` | old |\nROW\n\ntext\n",
		"e/f": document + "\n## e\n\n| Row | akgl | Peer | Peer time | Ratio | Target | Notes |\n| --- | --- | --- | --- | --- | --- | --- |\nROW\n",
	} {
		r := result{name: name, ourTime: 1, peerTime: 2}
		if actual := strings.Replace(replaceTableRow(document, r), r.formatMarkdown(), "ROW", 1); actual != expected {
			t.Errorf("%s: actual %q, expected %q", name, actual, expected)
		}
	}
}
