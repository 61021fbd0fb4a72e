// Package golden compares a test's output with a file. Running the test with
// -update rewrites the file instead, for review as a diff.
package golden

import (
	"bytes"
	"flag"
	"os"
	"testing"
	"unicode/utf8"
)

var update = flag.Bool("update", false, "rewrite golden files")

// Updating reports whether the test was run with -update.
func Updating() bool { return *update }

// Check fails the test unless the file at path contains actual.
func Check(t testing.TB, path string, actual []byte) {
	t.Helper()
	if Updating() {
		if err := os.WriteFile(path, actual, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if expected, err := os.ReadFile(path); err != nil || !bytes.Equal(normalizeLineEndings(actual), normalizeLineEndings(expected)) {
		t.Errorf("%s is out of date or the code is wrong; -update rewrites it\nactual:\n%s\nexpected:\n%s", path, actual, expected)
	}
}

// normalizeLineEndings undoes the conversion that Git or an editor may apply on Windows.
func normalizeLineEndings(text []byte) []byte {
	if !utf8.Valid(text) {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}
