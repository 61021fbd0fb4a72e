package engine

import (
	"io/fs"

	"github.com/akgl-go/akgl/arena"
	"github.com/akgl-go/akgl/engine/input"
	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/engine/rollback"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/generated"
)

// A World is what a game's generated NewWorld returns.
type World interface {
	Declaration() *Declaration
}

// A Declaration is how generated code hands a game's schema and memory to the
// engine. Games do not fill one in themselves.
type Declaration struct {
	Saves  *save.World      // it also knows the game's name, version and URI
	Limits generated.Limits // the schema's engine block
	Engine *generated.World // the engine's own pools
	Types  []DeclaredType   // the game's own, in the schema's order

	Arenas      []*arena.Arena // all of them, Step and Narrowphase included
	Step        *arena.Arena
	Narrowphase *arena.Arena
	// MaxIterations is the bound that Narrowphase was sized for.
	MaxIterations int

	// CollisionLayers names the schema's layers, from the lowest bit.
	CollisionLayers []string

	// SchemaDigest is a hash of the schema's declarations, and TablesDigest of the
	// data tables' values, or 0 if there are none. Two builds that differ in
	// either may not simulate alike.
	SchemaDigest, TablesDigest uint64
	// TableMemory aliases the bytes of the world's Tables field.
	TableMemory []byte

	// NewCatalog compiles the string table. It is nil without a strings: block.
	NewCatalog func(locale.Config) (*locale.Catalog, error)

	Netplay  NetplayLimits // zero if the schema has no netplay block
	Controls input.Map
	Assets   fs.FS // rooted at the assets directory; nil if the schema names none
}

// NetplayLimits are the schema's netplay block.
type NetplayLimits = rollback.Limits

// A DeclaredType is one of a game's types, with its Update function.
type DeclaredType = simulation.Type[*Game]
