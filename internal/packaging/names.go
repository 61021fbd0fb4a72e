package packaging

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	separatorPattern = regexp.MustCompile(`[^\pL\pM\pN]+`)
	// reservedNamePattern matches Windows device names, and the archive's own lib directory.
	reservedNamePattern = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d|lib)$`)
)

// maxFileNameRunes keeps a name, with its suffixes, within 255 bytes.
const maxFileNameRunes = 48

// makeFileName converts a game's name to one that is safe as a file name on
// every system, and as a word in a shell: "Bob's Cave 2" becomes "bobs-cave-2".
func makeFileName(gameName string) string {
	name := separatorPattern.ReplaceAllString(strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(gameName)), "-")
	name = cmp.Or(strings.Trim(truncateName(name), "-"), "game")
	if reservedNamePattern.MatchString(name) {
		name += "-game"
	}
	return name
}

func truncateName(name string) string {
	runes := []rune(name)
	return string(runes[:min(len(runes), maxFileNameRunes)])
}
