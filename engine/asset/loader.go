package asset

import (
	"errors"
	"fmt"

	"github.com/akgl-go/akgl/arena/pool"
)

// A Loader loads assets, and may allocate. It collects errors instead of
// returning them: a method that fails returns a zero value, and the load as a
// whole then fails with every error and keeps nothing that it loaded.
//
// Requesting an asset that is already loaded returns the same one. What
// Config.LoadLevel loads is freed when a level that does not request it begins;
// the rest lasts until the game closes.
type Loader struct {
	manager *Manager
	used    map[*entry]bool // the requested assets and their dependencies
	added   []*entry        // those that were not loaded before
	errs    []error
}

// An entry describes one loaded asset, of any kind.
type entry struct {
	key
	source       string   // identifies its contents, to detect two assets with one name
	dependencies []*entry // are kept as long as it is
	permanent    bool     // it outlives levels
	free         func()   // frees everything but its pool object
	// A sheet, a sprite or a character is also an object in a pool.
	pool   *pool.Pool
	handle pool.Handle

	// [Manager.Reload] rebuilds the asset from these.
	isExposed  bool       // of an image: the game was given its draw.Image
	grid       Grid       // of a sheet
	export     Path       // of a sheet from Aseprite
	tagSprites []string   // the names of that export's sprites
	spec       SpriteSpec // of a sprite
}

type key struct{ kind, name string }

// claimObject gives e an object in p. If an earlier Manager left one of that
// name it is reused, so that references to it stay valid.
func (e *entry) claimObject(p *pool.Pool) (err error) {
	var found bool
	if e.handle, found = p.Find(e.name); !found {
		e.handle, err = p.TakeNamed(e.name)
	}
	e.pool = p
	return err
}

func (e *entry) releaseObject() {
	if e.pool != nil {
		e.pool.Release(e.handle)
	}
}

// A cache holds the loaded assets of one kind by name.
type cache[T comparable] map[string]cached[T]

type cached[T comparable] struct {
	value T
	*entry
}

// load returns the asset named by k, calling create if it is not in the cache.
// create sets the entry's free function and dependencies.
func (c *cache[T]) load(l *Loader, k key, source string, create func(*entry) (T, error)) cached[T] {
	item, ok := (*c)[k.name]
	if ok && item.source != source {
		l.addError(fmt.Errorf("the %s %q is already loaded with other contents; give each its own name, in every level", k.kind, k.name))
		return cached[T]{}
	}
	if !ok {
		item.entry = &entry{key: k, source: source, free: func() {}}
		var err error
		if item.value, err = create(item.entry); err != nil {
			l.addError(err)
			return cached[T]{}
		}
		if *c == nil {
			*c = cache[T]{}
		}
		(*c)[k.name] = item
		free := item.free
		item.free = func() {
			free()
			delete(*c, k.name)
		}
		l.added = append(l.added, item.entry)
	}
	l.markUsed(item.entry)
	return item
}

func (l *Loader) markUsed(e *entry) {
	l.used[e] = true
	for _, dependency := range e.dependencies {
		l.markUsed(dependency)
	}
}

// isAvailable reports whether e is permanent or was requested from l. An asset
// that only the previous level requested would be missing in another run.
func (l *Loader) isAvailable(e *entry) bool { return e.permanent || l.used[e] }

// errAlreadyReported marks a failure caused by one that is already collected.
var errAlreadyReported = errors.New("an earlier asset failed to load")

func (l *Loader) addError(err error) {
	if err != errAlreadyReported {
		l.errs = append(l.errs, err)
	}
}

// missingDependency returns the error for a dependency that is not loaded.
func (l *Loader) describeMissingDependency(dependent key, kind, name string) error {
	if len(l.errs) > 0 {
		return errAlreadyReported
	}
	return fmt.Errorf("the %s %q needs a %s called %q; load that first", dependent.kind, dependent.name, kind, name)
}
