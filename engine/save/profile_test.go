package save_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/internal/alloctest"
)

const profileSchema = `
types:
  Run: {capacity: 1, fields: {depth: int32}}
  Unlocks: {capacity: 1, scope: profile, named: true, fields: {gold: int32}}`

func openProfile(t *testing.T, yaml, directory string) *world {
	w := newWorld(t, yaml)
	w.SetDirectory(directory)
	t.Cleanup(func() { requireNoError(t, w.CloseAutosaves()) })
	requireNoError(t, w.LoadProfile())
	return w
}

func (w *world) getGold() *int32 { return field[int32](w.find("Unlocks", "mine"), "gold") }

func writeProfile(t *testing.T, yaml string, versions ...int32) (directory string) {
	w := openProfile(t, yaml, t.TempDir())
	directory = t.TempDir()
	w.SetDirectory(directory)
	w.spawn("Unlocks", "mine")
	for _, gold := range versions {
		*w.getGold() = gold
		requireNoError(t, w.SaveProfile())
	}
	return directory
}

func TestProfileStaysOutOfSavesSnapshotsAndHashes(t *testing.T) {
	w, other := newWorld(t, profileSchema), newWorld(t, profileSchema)
	hash, data := w.Hash(), w.saveToBytes()
	w.spawn("Unlocks", "mine")
	assertEqual(t, "the hash", w.Hash(), hash)
	assertEqual(t, "the save", stripHeader(t, w.saveToBytes()), stripHeader(t, data))
	requireNoError(t, errors.Join(other.CopyFrom(w.World), w.CopyFrom(other.World), w.Load(bytes.NewReader(data))))
	assertEqual(t, "the object counts", [2]int{w.pool("Unlocks").Len(), other.pool("Unlocks").Len()}, [2]int{1, 0})

	snapshot, gold := w.NewSnapshot(), w.getGold()
	alloctest.None(t, func() {
		requireNoError(t, snapshot.CopyWithProfile(w.World))
		*gold = 9
		requireNoError(t, w.CopyWithProfile(snapshot))
	})
	assertEqual(t, "the gold after a rollback", *gold, 0)
}

func TestProfileMigratesEvenWithExactSaves(t *testing.T) {
	directory := writeProfile(t, "saves: exact"+profileSchema, 12)
	patched := "game: {name: Test, version: 2.0.0, uri: com.example.test}\nsaves: exact" +
		strings.Replace(profileSchema, "fields: {gold: int32}", "dropped: [gold], fields: {cents: int64}", 1)
	w, next := openProfile(t, patched, directory), newWorld(t, patched)
	w.OnMigrate(next.World, func(m *save.Migration) error { // It is set after the load, as from Config.Start.
		assertEqual(t, "IsProfile", m.IsProfile, true)
		for range save.Objects[pool.Handle](m, "Run") {
			t.Error("the profile has a Run")
		}
		for h, old := range save.Objects[pool.Handle](m, "Unlocks") {
			*field[int64](next.at("Unlocks", h), "cents") = 100 * old.Field("gold").Int()
		}
		return nil
	})
	assertEqual(t, "the cents", *field[int64](w.find("Unlocks", "mine"), "cents"), 1200)
}

func TestTypeMovesIntoTheProfileOnlyThroughTheHook(t *testing.T) {
	old := newWorld(t, "types: {Unlocks: {capacity: 1, named: true, fields: {gold: int32}}}")
	*field[int32](old.spawn("Unlocks"), "gold") = 7
	newWorld(t, profileSchema).assertLoadFails(old.saveToBytes(), save.ErrIncompatible, "`scope: profile`", "`dropped: [Unlocks]`")

	const patched = "dropped: [Unlocks]\ntypes: {Wallet: {capacity: 2, scope: profile, fields: {gold: int64}}}"
	w, next := newWorld(t, patched), newWorld(t, patched)
	wallet := w.spawn("Wallet")
	*field[int64](wallet, "gold") = 100
	w.OnMigrate(next.World, func(m *save.Migration) error {
		for _, unlocks := range save.Objects[pool.Handle](m, "Unlocks") {
			*field[int64](next.at("Wallet", wallet.Handle), "gold") += unlocks.Field("gold").Int()
		}
		return nil
	})
	w.load(old.saveToBytes())
	assertEqual(t, "the gold", *field[int64](wallet, "gold"), 107)
}

func TestCorruptProfileIsRecoveredOrMovedAside(t *testing.T) {
	directory := writeProfile(t, profileSchema, 1, 2)
	path := filepath.Join(directory, save.ProfileFileName)
	requireNoError(t, os.WriteFile(path, []byte("corrupt"), 0o666))
	assertEqual(t, "the previous version's gold", *openProfile(t, profileSchema, directory).getGold(), 1)

	requireNoError(t, os.Remove(path+".previous"))
	assertEqual(t, "the object count", openProfile(t, profileSchema, directory).pool("Unlocks").Len(), 0)
	kept, _ := os.ReadFile(path + ".corrupt")
	assertEqual(t, "the file that was moved aside", string(kept), "corrupt")
}

func TestSaveProfileRefusesAFileThatWasNotLoaded(t *testing.T) {
	w := newWorld(t, profileSchema)
	w.SetDirectory(writeProfile(t, profileSchema, 1))
	assertError(t, w.SaveProfile(), nil, "call LoadProfile first")
}

func TestProfileThatWasEditedBeforeOnMigrateStillMigrates(t *testing.T) {
	const patched = `types: {Unlocks: {capacity: 1, scope: profile, named: true, dropped: [gold], fields: {cents: int64, launch_count: int32}}}`
	directory := writeProfile(t, profileSchema, 12)
	for launchCount := int32(1); launchCount <= 3; launchCount++ { // Only the first run migrates.
		w, next := openProfile(t, patched, directory), newWorld(t, patched)
		*field[int32](w.find("Unlocks", "mine"), "launch_count")++
		w.OnMigrate(next.World, func(m *save.Migration) error {
			for h, old := range save.Objects[pool.Handle](m, "Unlocks") {
				*field[int64](next.at("Unlocks", h), "cents") += 100 * old.Field("gold").Int()
			}
			return nil
		})
		assertEqual(t, "the cents", *field[int64](w.find("Unlocks", "mine"), "cents"), 1200)
		assertEqual(t, "the launch count", *field[int32](w.find("Unlocks", "mine"), "launch_count"), launchCount)
		requireNoError(t, w.CloseAutosaves())
	}
}
