package docs_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fenced      = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	punctuation = regexp.MustCompile(`[^\pL\pN_ -]`)
)

func TestRelativeLinksResolve(t *testing.T) {
	links := 0
	err := filepath.WalkDir("..", func(page string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(page) != ".md" {
			return err
		}
		for _, m := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(readProse(t, page), ""), -1) {
			if strings.Contains(m[1], "://") {
				continue
			}
			links++
			file, anchor, _ := strings.Cut(m[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, m[1])
			} else if anchor != "" && !slices.Contains(listAnchors(readProse(t, target)), anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", page, m[1])
			}
		}
		return nil
	})
	if err != nil || links == 0 {
		t.Fatalf("found %d links: %v", links, err)
	}
}

// readProse returns a page without its fenced blocks.
func readProse(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return fenced.ReplaceAllString(strings.ReplaceAll(string(text), "\r\n", "\n"), "")
}

// listAnchors returns the names that GitHub gives to the headings in text.
func listAnchors(text string) (names []string) {
	for _, m := range heading.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return names
}
