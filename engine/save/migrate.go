package save

import (
	"fmt"
	"iter"
	"slices"

	"github.com/akgl-go/akgl/internal/layout"
	"github.com/akgl-go/akgl/internal/semver"
)

// OnMigrate sets the hook that computes new fields from old ones. Games call
// the generated World's method of this name, which supplies next.
//
// Saves are from then on put together in next, another world of the same
// schema. If a save is from an older version of the game, or has another
// layout, hook is called once next holds it, and may change anything there. An
// error from hook ends the load, and w is as it was.
//
// The profile migrates through the same hook, with [Migration.IsProfile] set and
// next's other pools empty. For any other save, next has a copy of the profile,
// and the hook's edits to it are kept.
func (w *World) OnMigrate(next *World, hook func(*Migration) error) {
	hadHook := w.migrate != nil
	if w.staging, w.migrate = next, hook; w.profile == nil {
		return
	}
	w.migrate = func(m *Migration) error {
		next.profile.copyPools(w.profile.World)
		w.profile.hashBeforeMigration = w.profile.Hash()
		return hook(m)
	}
	w.profile.staging, w.profile.migrate = next.profile.World, func(m *Migration) error {
		next.resetPools()
		m.IsProfile = true
		return hook(m)
	}
	// The engine loads the profile before Config.Load and Config.Start, which may
	// be the callers.
	if w.profile.isLoaded && !hadHook {
		w.migrateLoadedProfile()
	}
}

// migrateLoadedProfile runs the hook for a profile that was loaded without one.
// The edits made since that load are kept, and the hook sees them in next.
func (w *World) migrateLoadedProfile() {
	p := w.profile
	edited, migrate, savedHash, hasMigrated := p.newEmptyClone(), p.migrate, p.savedHash, false
	edited.copyPools(p.World)
	p.migrate = func(m *Migration) error {
		p.staging.copyPools(edited)
		hasMigrated = true
		return migrate(m)
	}
	if err := w.LoadProfile(); err != nil {
		w.warn([]byte(err.Error()))
	} else if !hasMigrated {
		p.copyPools(edited)
	}
	p.migrate, p.savedHash = migrate, savedHash
}

// A Migration is an older save on its way into the world. It, and everything
// read from it, is good only until the hook returns.
//
// Asking it for something that the save does not have gives a zero value, and
// fails the load with an error that says what was asked.
type Migration struct {
	Header Header
	// IsProfile is set if the file is the profile, which has only the types with
	// "scope: profile". Other saves have none of those.
	IsProfile bool

	*restorer
	err error
}

func (r *restorer) migrate(header Header, hook func(*Migration) error) error {
	m := &Migration{Header: header, restorer: r}
	if err := hook(m); m.err == nil {
		m.err = err
	}
	if m.err != nil {
		return fmt.Errorf("migrating a save from version %s: %w", header.Version, m.err)
	}
	return nil
}

func (m *Migration) fail(format string, args ...any) {
	if m.err == nil {
		m.err = fmt.Errorf(format, args...)
	}
}

// Before reports whether the save is from a version of the game before version.
func (m *Migration) Before(version string) bool {
	if !semver.Valid(version) {
		m.fail("%w: %q", ErrBadVersion, version)
	}
	return semver.IsOlder(m.Header.Version, version)
}

// A handle is any of the handle types that akglgen emits.
type handle interface {
	~struct{ Slot, Generation uint32 }
}

// Objects visits the objects of one type as the save holds them, each with its
// handle in the new world. typeName is the type's name in today's schema. It
// may also be a dropped type, whose handles then serve only to tell its objects
// apart: use pool.Handle for H.
func Objects[H handle](m *Migration, typeName string) iter.Seq2[H, Object] {
	return func(yield func(H, Object) bool) {
		t := m.target(typeName)
		if t == nil {
			return
		}
		names := cursor{data: t.names}
		for k, h := range t.handles() {
			name := names.name()
			if t.orphans[h.Slot] {
				continue
			}
			if !yield(H(t.remapHandle(h)), Object{m.object(t, k), name, t, k}) {
				return
			}
		}
	}
}

// target returns nil for a type that is newer than the save, or is in the other scope.
func (m *Migration) target(typeName string) *target {
	if i, ok := m.index[typeName]; ok && m.targets[i].pool == nil {
		return &m.targets[i]
	}
	if j, ok := m.world.index[typeName]; ok {
		if i := slices.Index(m.match.Types, j); i >= 0 {
			return &m.targets[i]
		}
	} else if _, inOtherScope := layout.Index(m.world.otherTypes)[typeName]; !inOtherScope && !slices.Contains(m.world.game.Dropped, typeName) {
		m.fail("the schema neither has nor drops a type %q", typeName)
	}
	return nil
}

func (m *Migration) object(t *target, k int) Value {
	return Value{m: m, stored: t.object(k)}
}

// An Object is one object as a save holds it: a [Value] with fields.
type Object struct {
	Value
	name   []byte
	target *target
	index  int
}

// Name returns the name that the object was saved with, or "".
func (o Object) Name() string { return string(o.name) }

// Actor returns the actor that the object was saved with.
func (o Object) Actor() Value {
	if o.target.Component != "" {
		actors := &o.m.targets[o.m.index[o.target.Component]]
		if k, ok := actors.find(o.target.components[o.index]); ok {
			return o.m.object(actors, k)
		}
	}
	o.m.fail("the save's %s objects have no actors", o.target.Name)
	return Value{m: o.m}
}
