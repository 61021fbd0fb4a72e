package opengl

import "testing"

// The logs are written in each vendor's format; only Mesa's driver runs here.
func TestDriverLogsNameFileAndLine(t *testing.T) {
	for log, expected := range map[string]string{
		"0:12(7): error: `x' undeclared\n":          "a.frag:12: error: `x' undeclared",
		"0(12) : error C1008: undefined x\r\n":      "a.frag:12: error C1008: undefined x",
		"ERROR: 0:12: unknown x\n\nERROR: 1 errors": "a.frag:12: error: unknown x\na.frag: ERROR: 1 errors",
	} {
		if actual := formatDriverLog("a.frag", log); actual != expected {
			t.Errorf("%q became %q, expected %q", log, actual, expected)
		}
	}
}
