package asset

import (
	"errors"
	"slices"

	"github.com/akgl-go/akgl/arena/pool"
)

// A Transaction loads one level's assets while the previous level's are still
// in use. End it with [Transaction.Commit] or [Transaction.Rollback].
type Transaction struct {
	Loader *Loader
	// poolsBefore is the asset pools as they were before Prepare, or nil if it
	// released nothing.
	poolsBefore []*pool.Pool
}

// Begin starts a transaction.
func (m *Manager) Begin() *Transaction {
	return &Transaction{Loader: &Loader{manager: m, used: map[*entry]bool{}}}
}

// LoadPermanent loads assets that last until [Manager.Close]. If load or any
// asset fails, it returns every error and keeps nothing new.
func (m *Manager) LoadPermanent(load func(*Loader) error) error {
	t := m.Begin()
	defer t.Rollback()
	if err := t.JoinErrors(load(t.Loader)); err != nil {
		return err
	}
	for e := range t.Loader.used {
		e.permanent = true
	}
	t.keepAdded()
	return nil
}

// JoinErrors returns the Loader's errors joined with err, or nil if there are none.
func (t *Transaction) JoinErrors(err error) error { return errors.Join(append(t.Loader.errs, err)...) }

// Prepare releases the pool objects of the assets that Commit will free, so
// that no new reference can resolve to them.
func (t *Transaction) Prepare() {
	m := t.Loader.manager
	for _, e := range m.entries {
		if e.pool == nil || t.Loader.isAvailable(e) {
			continue
		}
		if t.poolsBefore == nil {
			t.poolsBefore = pool.NewEmptyClones(m.ListPools())
			for i, p := range m.ListPools() {
				t.poolsBefore[i].CopyFrom(p)
			}
		}
		e.releaseObject()
	}
}

// Commit follows Prepare. It keeps the assets that were requested, and frees
// all others that are not permanent.
func (t *Transaction) Commit() {
	t.keepAdded()
	t.Loader.manager.endLevelLoops(t.Loader)
	t.Loader.manager.freeEntries(func(e *entry) bool { return !t.Loader.isAvailable(e) })
}

func (t *Transaction) keepAdded() {
	l := t.Loader
	l.manager.entries = append(l.manager.entries, l.added...)
	l.added, t.poolsBefore = nil, nil
}

// Rollback undoes Prepare and frees the assets that the transaction added.
// After Commit it does nothing.
func (t *Transaction) Rollback() {
	for i, before := range t.poolsBefore {
		t.Loader.manager.ListPools()[i].CopyFrom(before)
	}
	for _, e := range slices.Backward(t.Loader.added) {
		if !e.permanent {
			e.free()
			e.releaseObject()
		}
	}
	t.Loader.added, t.poolsBefore = nil, nil
}
