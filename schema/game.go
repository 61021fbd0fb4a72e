package schema

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/akgl-go/akgl/internal/semver"
	"go.yaml.in/yaml/v3"
)

var gameKeys = []string{"name", "version", "uri"}

// maxIdentityBytes bounds each part of a game's identity, which every save holds.
const maxIdentityBytes = 255

func (d *document) readGame(n *yaml.Node) Game {
	if n == nil {
		d.reportError(d.root, "the schema has no game: block; add game: {name: My Game, version: 0.1.0, uri: com.example.mygame}")
		return Game{}
	}
	b := d.readBlock(n, "game", gameKeys)
	if n.Kind != yaml.MappingNode && !isEmpty(n) {
		return Game{}
	}
	read := func(key, example string) string {
		switch v := b[key]; {
		case v == nil:
			d.reportError(n, "game has no %s; add a line such as %s: %s", key, key, example)
		case v.Kind != yaml.ScalarNode || isNull(v) || strings.TrimSpace(v.Value) == "":
			d.reportError(v, "game.%s must be text such as %s, not %s", key, example, describeNode(v))
		case len(v.Value) > maxIdentityBytes || strings.ContainsFunc(v.Value, unicode.IsControl):
			d.reportError(v, "game.%s is %s; expected one line of at most %d bytes", key, quote(v.Value), maxIdentityBytes)
		default:
			return v.Value
		}
		return ""
	}
	g := Game{read("name", "My Game"), read("version", "0.1.0"), read("uri", "com.example.mygame")}
	if g.Version != "" && !semver.Valid(g.Version) {
		d.reportError(b["version"], "game.version %s is not semver, which is MAJOR.MINOR.PATCH; %s", quote(g.Version), suggestSemver(g.Version))
	}
	if strings.ContainsFunc(g.URI, unicode.IsSpace) {
		d.reportError(b["uri"], "game.uri %s has a space in it; write it like com.example.mygame", quote(g.URI))
	}
	return g
}

var versionNumber = regexp.MustCompile(`0*([0-9]+)`)

func suggestSemver(version string) string {
	numbers := []string{"0", "0", "0"}
	found := versionNumber.FindAllStringSubmatch(version, len(numbers))
	if len(found) == 0 {
		return "write it like 1.2.0"
	}
	for i, m := range found {
		numbers[i] = m[1]
	}
	return "did you mean " + quote(strings.Join(numbers, ".")) + "?"
}
