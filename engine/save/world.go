package save

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/rows"
	"github.com/akgl-go/akgl/internal/layout"
)

// A Game is what the schema says about a game's saves.
type Game struct {
	Name, Version, URI string
	Exact              bool       // load only saves of this same game version and akgl version
	Dropped            []string   // types that saves may hold and that are ignored on purpose
	Layers             *pool.Enum // the collision layers, if it has any
	Renames            Renames    // of levels, sprites and other things that saves refer to by name
}

// A World saves, loads, copies and hashes one world's pools. Like them it has
// no lock, and even its methods that only read must not run at the same time.
type World struct {
	game      Game
	pools     []*pool.Pool // all but the profile's
	sources   []*pool.Pool // the result of sourcePools
	profile   *profile     // nil if no type has that scope
	host      Host
	hooks     Hooks
	directory string // of the slots, if not the game's own
	label     [MaxLabel]byte

	midTick       bool
	deferralDepth int         // how many ticks and level changes are under way
	autosaves     []*Autosave // that are open
	slotMutex     sync.Mutex  // held by an autosave while it writes a slot
	failures      failureLog
	recoveryCause error

	*tables
	encoder encoder
	message [maxMessageSize]byte // for Hooks.Validate
	links   [][]pool.Handle      // for each asset pool, our handle for each slot of an incoming world
	missing missingAsset

	migrate   func(*Migration) error
	staging   *World // where a load is assembled; allocated by the first load
	file      []byte // kept from one load for the next
	hasLoaded bool
}

// tables holds all that follows from the schema alone. It is never changed.
type tables struct {
	types      []layout.Type // as they are in memory
	stored     []layout.Type // as they are in a save
	otherTypes []layout.Type // the profile's, or in a profile the rest
	text       string        // the layout
	index      map[string]int
	packers    []packer
	assetRefs  []rows.Scan // of each type in memory
}

func (t *tables) isAssetRef(f *pool.Field) bool {
	return f.Kind == pool.KindRef && t.types[t.index[f.Ref]].Asset
}

// A Host keeps state outside a world's pools in step with them. The engine is
// one; a program with no engine needs none.
type Host interface {
	// Source returns the pool to read for p when the world is saved, hashed or
	// copied from: p itself, or a clone that also holds the host's own state. It
	// must not allocate or write to p.
	Source(p *pool.Pool) *pool.Pool
	// Prepare is called once a load or a copy has passed its checks, with the
	// pools that are about to replace the world's, in the same order. It may
	// read them and add to the world's asset pools, where references are then
	// looked up by name. An error ends the load, with no call to Abort.
	Prepare(incoming []*pool.Pool) error
	// Commit follows Prepare once the world holds the incoming objects.
	Commit()
	// Abort follows Prepare instead if an asset is missing. The world's objects
	// have not changed, and the host undoes what it prepared.
	Abort()
	// Autosave is called as an autosave is taken, before its writing begins.
	Autosave()
}

// New returns the World for pools, which must have had their Init and Own
// calls. It panics if their tables are not those of one valid schema, as when
// one refers to a type that is not among them.
func New(game Game, pools []*pool.Pool) *World {
	var runPools, profilePools []*pool.Pool
	for _, p := range pools {
		if p.Type().Profile {
			profilePools = append(profilePools, p)
		} else {
			runPools = append(runPools, p)
		}
	}
	w := newWorld(game, runPools, newTables(game, runPools, profilePools))
	if len(profilePools) > 0 {
		game.Exact = false // A profile must survive every patch.
		w.profile = &profile{World: newWorld(game, profilePools, newTables(game, profilePools, runPools))}
	}
	return w
}

func newTables(game Game, pools, otherPools []*pool.Pool) *tables {
	t := &tables{types: layout.Of(pools), otherTypes: layout.Of(otherPools)}
	layout.NameLayers(t.types, game.Layers)
	t.text, t.index = string(layout.Format(t.types)), layout.Index(t.types)
	var err error
	if t.stored, err = layout.Parse(t.text); err != nil {
		panic(fmt.Sprintf("save: the pools make no layout; run go generate: %v", err))
	}
	t.packers = newPackers(t)
	assetRefs := rows.Scanner{Types: t.index, Select: t.isAssetRef}
	for _, typ := range t.types {
		t.assetRefs = append(t.assetRefs, assetRefs.Scan(&typ.Record))
	}
	return t
}

func newWorld(game Game, pools []*pool.Pool, t *tables) *World {
	w := &World{game: game, pools: pools, sources: make([]*pool.Pool, len(pools)), tables: t, links: make([][]pool.Handle, len(pools))}
	w.encoder.init(w)
	for i, p := range pools {
		if p.Type().Asset {
			w.links[i] = make([]pool.Handle, p.Cap())
		}
	}
	return w
}

// newEmptyClone returns an empty world of the same schema.
func (w *World) newEmptyClone() *World {
	return newWorld(w.game, pool.NewEmptyClones(w.pools), w.tables)
}

// Game returns the description given to [New].
func (w *World) Game() Game { return w.game }

// SetHost attaches h, or with nil detaches the host.
func (w *World) SetHost(h Host) { w.host = h }

// sourcePools returns the pools that a save, a hash or a copy of w reads. The
// result is valid until the next call.
func (w *World) sourcePools() []*pool.Pool {
	if w.host == nil {
		return w.pools
	}
	for i, p := range w.pools {
		w.sources[i] = w.host.Source(p)
	}
	return w.sources
}

// MaxLabel is the maximum size of a label, in bytes.
const MaxLabel = 128

// SetLabel sets the text that later saves carry in their header, for a slot
// menu. It reports false if it had to cut the label, and does not allocate.
// A load or a copy brings its own label, and the hash leaves it out.
func (w *World) SetLabel(label string) (complete bool) { return pool.SetText(w.label[:], label) }

// SetLabelBytes is [World.SetLabel] for text built in a frame.
func (w *World) SetLabelBytes(label []byte) (complete bool) {
	return w.SetLabel(unsafe.String(unsafe.SliceData(label), len(label)))
}
