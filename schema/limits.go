package schema

// The limits on a schema. Exceeding any of them is reported immediately.
const (
	maxFileBytes = 4 << 20 // of YAML
	maxNodes     = 1 << 20 // keys and values, with every alias expanded
	maxYAMLDepth = 64      // nested lists and mappings, through aliases too

	maxNameBytes   = 64
	maxCapacity    = 1 << 24   // objects in a pool, and any engine limit
	maxTextBytes   = 1<<16 - 1 // N in string(N)
	maxItems       = 1<<16 - 1 // count and up_to
	maxEnumValues  = 1 << 16
	maxFields      = 1024
	maxDeclared    = 100_000 // types, structs, enums, fields and values; a save's layout has capacity for these and the engine's
	maxFlags       = 64
	maxLayers      = 32
	maxAssets      = 50_000
	maxStructDepth = 16
	maxObjectBytes = 1 << 20  // one object or struct
	maxLayoutBytes = 64 << 20 // one object of every type
	maxTableBytes  = 64 << 20 // the rows of every data table
	maxTotalBytes  = 16 << 30 // every pool and arena
)
