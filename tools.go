//go:build tools

package akgl

// go.mod's tool lines pin the generator and the linter. Only the generator is
// imported here: games import this package, and go mod tidy would add whatever
// it imports, under any build tag, to each game's go.mod.
import _ "github.com/akgl-go/akgl/cmd/akglgen"
