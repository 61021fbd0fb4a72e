package save

import (
	"bytes"
	"unsafe"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save/internal/rows"
)

// staleHandle replaces a reference whose slot and generation are invalid in another world.
// It is not the zero Handle, and with an even generation it never resolves.
var staleHandle = pool.Handle{Generation: 2}

// CopyFrom makes w hold what src, another world of the same schema, holds. It
// allocates nothing, and its time follows the live objects. It leaves the
// profile alone.
//
// A world with no [Host] takes src's assets too, so that it hashes and saves as
// src does. One with a host keeps its own assets. If the host refuses, an asset
// is missing ([ErrMissingAsset]) or src is busy ([ErrMidTick]), nothing changes.
func (w *World) CopyFrom(src *World) error {
	if w == src {
		return nil
	}
	if src.midTick {
		return ErrMidTick
	}
	if w.host != nil {
		return w.commitFrom(src)
	}
	w.copyPools(src)
	return nil
}

// NewSnapshot returns an empty world of w's schema, with a profile if w has one,
// to copy to and from.
func (w *World) NewSnapshot() *World {
	snapshot := w.newEmptyClone()
	if w.profile != nil {
		snapshot.profile = &profile{World: w.profile.newEmptyClone(), isDetached: true}
	}
	return snapshot
}

// CopyWithProfile is [World.CopyFrom] that copies the profile too, for a rollback
// that must undo an unlock.
func (w *World) CopyWithProfile(src *World) error {
	err := w.CopyFrom(src)
	if err == nil && w.profile != nil {
		w.profile.copyPools(src.profile.World)
	}
	return err
}

func (w *World) copyPools(src *World) {
	w.label = src.label
	for i, source := range src.sourcePools() {
		w.pools[i].CopyFrom(source)
	}
}

// commitFrom takes src's objects and keeps w's assets, all at once or not at all.
func (w *World) commitFrom(src *World) error {
	if w.host != nil {
		if err := w.host.Prepare(src.pools); err != nil {
			return err
		}
	}
	relink := !w.sameAssets(src)
	if relink {
		if err := w.findAssets(src); err != nil {
			if w.host != nil {
				w.host.Abort()
			}
			return err
		}
	}
	w.AbandonTick()
	w.label = src.label
	for i, source := range src.sourcePools() {
		if !source.Type().Asset {
			w.pools[i].CopyFrom(source)
		}
	}
	if relink {
		w.relink(src)
	}
	if w.host != nil {
		w.host.Commit()
	}
	return nil
}

// sameAssets reports whether every handle of an asset, live or stale, means in
// w what it means in src.
func (w *World) sameAssets(src *World) bool {
	for i, ours := range w.pools {
		theirs := src.pools[i]
		if !ours.Type().Asset {
			continue
		}
		if ours.Len() != theirs.Len() || ours.Epoch() < theirs.Epoch() {
			return false
		}
		for h := range theirs.Handles() {
			if ours.At(h.Slot) != h || !bytes.Equal(ours.Name(h), theirs.Name(h)) {
				return false
			}
		}
	}
	return true
}

// findAssets fills w.links with w's handle for each of src's assets, and fails
// if one that src refers to has none.
func (w *World) findAssets(src *World) error {
	all := true
	for i, links := range w.links {
		if links == nil {
			continue
		}
		for h := range src.pools[i].Handles() {
			name := src.pools[i].Name(h)
			links[h.Slot] = w.findAsset(w.pools[i], unsafe.String(unsafe.SliceData(name), len(name)))
			all = all && links[h.Slot] != pool.Handle{}
		}
	}
	if all {
		return nil
	}
	var err error
	src.eachRef(w.assetRefs, func(target int, h *pool.Handle) {
		assets := src.pools[target]
		if _, live := assets.Resolve(*h); live && err == nil && w.links[target][h.Slot] == (pool.Handle{}) {
			err = w.missing.describe(assets.Type().Name, assets.Name(*h))
		}
	})
	return err
}

// findAsset follows the game's renames. It returns a stale handle for an asset
// that was removed, and the zero handle for one that is missing.
func (w *World) findAsset(assets *pool.Pool, name string) (h pool.Handle) {
	_, resolution := w.game.Renames.Resolve(getAssetKind(assets.Type().Name), name, func(name string) (found bool) {
		h, found = assets.Find(name)
		return found
	})
	if resolution == Removed {
		return staleHandle
	}
	return h
}

// relink points the references that w copied from src at w's own assets.
func (w *World) relink(src *World) {
	w.eachRef(w.assetRefs, func(target int, h *pool.Handle) {
		if slot, live := src.pools[target].Resolve(*h); live {
			*h = w.links[target][slot]
		} else if *h != (pool.Handle{}) {
			*h = staleHandle
		}
	})
}

// eachRef visits the references that scans find in all objects but assets.
func (w *World) eachRef(scans []rows.Scan, visit func(target int, h *pool.Handle)) {
	for i, p := range w.pools {
		if len(scans[i]) == 0 || p.Type().Asset {
			continue
		}
		for lo, hi := range p.Runs() {
			scans[i].Visit(rows.Of(p.Objects(lo, hi), p.Type().Size, int(hi-lo)), func(step *rows.Step, refs rows.Column) *rows.ValueError {
				for k := range refs.Len() {
					visit(step.Target, refs.Handle(k))
				}
				return nil
			})
		}
	}
}
