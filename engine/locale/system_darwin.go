package locale

import (
	"os/exec"
	"strings"
	"unicode"
)

// queryPlatformLanguages runs defaults, since the system's API needs cgo. It prints
// a list such as ("de-DE", en).
func queryPlatformLanguages() []string {
	output, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output() // On failure the game uses its fallback.
	return strings.FieldsFunc(string(output), func(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
