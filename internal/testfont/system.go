package testfont

import (
	"path/filepath"
	"testing"
)

// FindSystemFont returns the path of a font file that a Debian package installed.
// It skips the test if the font is absent.
func FindSystemFont(t testing.TB, fileName string) string {
	t.Helper()
	paths, err := filepath.Glob("/usr/share/fonts/*/*/" + fileName)
	if err != nil || len(paths) == 0 {
		t.Skipf("needs the font %s; run scripts/system-packages test", fileName)
	}
	return paths[0]
}
