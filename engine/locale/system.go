package locale

import (
	"cmp"
	"os"
	"strings"
)

// ListSystemLanguages returns the player's languages as BCP 47 tags, most preferred
// first. If environment is nil it asks Windows or macOS, and otherwise reads the
// process's variables. If not, it reads only the POSIX variables in environment.
func ListSystemLanguages(environment []string) (tags []string) {
	if environment == nil {
		if tags = queryPlatformLanguages(); len(tags) > 0 {
			return tags
		}
		environment = os.Environ()
	}
	variables := map[string]string{}
	for _, assignment := range environment {
		name, value, _ := strings.Cut(assignment, "=")
		variables[name] = value
	}
	messageLocale := cmp.Or(variables["LC_ALL"], variables["LC_MESSAGES"], variables["LANG"])
	for name := range strings.SplitSeq(variables["LANGUAGE"]+":"+messageLocale, ":") {
		// A POSIX locale is language_REGION.encoding@modifier.
		name, modifier, _ := strings.Cut(name, "@")
		name, _, _ = strings.Cut(name, ".")
		if name == "" || name == "C" || name == "POSIX" {
			continue
		}
		subtags := strings.Split(name, "_")
		subtags[0] += map[string]string{"latin": "-Latn", "cyrillic": "-Cyrl"}[modifier]
		tags = append(tags, strings.Join(subtags, "-"))
	}
	return tags
}
