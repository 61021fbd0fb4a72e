package save_test

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/akgl-go/akgl/engine/save"
)

// A slotFixture is a world of one number, with its slots in a temporary directory.
type slotFixture struct {
	*world
	directory string
	value     *int32
}

func newSlotFixture(t *testing.T) slotFixture {
	w := newWorld(t, "types: {T: {capacity: 1, fields: {n: int32}}}")
	f := slotFixture{w, t.TempDir(), field[int32](w.spawn("T"), "n")}
	w.SetDirectory(f.directory)
	return f
}

func (f slotFixture) saveValue(slot string, value int32) {
	f.t.Helper()
	*f.value = value
	requireNoError(f.t, f.SaveSlot(slot))
}

func (f slotFixture) assertLoads(slot string, expected int32) {
	f.t.Helper()
	*f.value = -1
	requireNoError(f.t, f.LoadSlot(slot))
	assertEqual(f.t, "the value in "+slot, *f.value, expected)
}

func (f slotFixture) editFile(name string, edit func([]byte) []byte) {
	f.t.Helper()
	path := filepath.Join(f.directory, name)
	data, err := os.ReadFile(path)
	requireNoError(f.t, errors.Join(err, os.WriteFile(path, edit(data), 0o666)))
}

func TestSlotNamesAreDistinctOnEveryFileSystem(t *testing.T) {
	f := newSlotFixture(t)
	names := []string{"Bob", "bob", "BOB", "Aux", "aux", "nul ", "COM1", "Émile", "émile", "maße", "masse", strings.Repeat("Ж", 32), strings.Repeat("ж", 32)}
	for round := range int32(2) {
		for i, name := range names {
			f.saveValue(name, 100*round+int32(i))
		}
	}
	for i, name := range names {
		f.assertLoads(name, 100+int32(i))
	}
	f.assertLoads("e\u0301mile", 108)
	slots, err := f.Slots()
	requireNoError(t, err)
	assertEqual(t, "the slot count", len(slots), len(names))
	for _, slot := range slots {
		assertEqual(t, slot.Name+" being a loadable slot that was saved", slices.Contains(names, slot.Name) && slot.Err == nil, true)
	}
	entries, _ := os.ReadDir(f.directory)
	folded := map[string]bool{"aux.save": true, "nul .save": true, "com1.save": true}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		assertEqual(t, entry.Name()+" being a device or another file's name", folded[name], false)
		folded[name] = true
	}
	assertEqual(t, "whether the first slot has its plain name", folded["bob.save"], true)

	requireNoError(t, f.DeleteSlot("Bob"))
	assertError(t, f.LoadSlot("Bob"), fs.ErrNotExist)
	f.assertLoads("bob", 101)
}

func TestExistingSlotFilesStillOpen(t *testing.T) {
	f := newSlotFixture(t)
	names := []string{"Slot 1"}
	requireNoError(t, f.SaveFile(filepath.Join(f.directory, "Slot 1.save")))
	if _, err := os.Stat(filepath.Join(f.directory, "slot 1.save")); err != nil { // The file system is case-sensitive.
		names = append(names, "slot 1", "Aux")
	}
	for i, name := range names {
		*f.value = int32(i)
		requireNoError(t, f.SaveFile(filepath.Join(f.directory, name+".save")))
	}
	for i, name := range names {
		f.assertLoads(name, int32(i))
		f.saveValue(name, 9)
	}
	slots, _ := f.Slots()
	assertEqual(t, "the slot count", len(slots), len(names))
}

func TestPreviousVersionReplacesACorruptSlot(t *testing.T) {
	for name, corrupt := range map[string]func([]byte) []byte{
		"empty":       func([]byte) []byte { return nil },
		"truncated":   func(data []byte) []byte { return data[:len(data)-5] },
		"zeros":       func(data []byte) []byte { return make([]byte, len(data)) },
		"flipped bit": func(data []byte) []byte { data[len(data)-20] ^= 1; return data },
	} {
		t.Run(name, func(t *testing.T) {
			f := newSlotFixture(t)
			f.SetLabel("first")
			f.saveValue("one", 1)
			assertError(t, f.LoadPreviousSlot("one"), fs.ErrNotExist)
			f.SetLabel("second")
			f.saveValue("one", 2)
			f.editFile("one.save", corrupt)
			slots, _ := f.Slots()
			if name != "flipped bit" && (len(slots) != 1 || slots[0].Header.Label != "first" || slots[0].Err != nil || slots[0].RecoveryCause == nil) {
				t.Errorf("the slots are %+v, expected the previous version", slots)
			}
			f.assertLoads("one", 1)
			assertError(t, f.GetRecoveryCause(), nil, "one.save")

			f.saveValue("one", 3) // The corrupt file must not become the previous version.
			f.assertLoads("one", 3)
			requireNoError(t, errors.Join(f.GetRecoveryCause(), f.LoadPreviousSlot("one")))
			assertEqual(t, "the previous value", *f.value, 1)

			f.editFile("one.save", corrupt)
			f.editFile("one.save.previous", corrupt)
			assertError(t, f.LoadSlot("one"), nil, "one.save: ")
			requireNoError(t, f.DeleteSlot("one"))
			entries, _ := os.ReadDir(f.directory)
			assertEqual(t, "the files left", len(entries), 0)
		})
	}
}

func TestInvalidWorldNeverReplacesASave(t *testing.T) {
	f := newSlotFixture(t)
	f.SetHooks(save.Hooks{Validate: func(message []byte) []byte {
		if *f.value < 0 {
			return append(message, "n is negative"...)
		}
		return message
	}})
	auto, err := f.NewAutosave("one")
	requireNoError(t, err)
	for _, value := range []int32{1, -5, 2, -5} {
		*f.value = value
		auto.Take()
	}
	for _, err := range []error{f.SaveSlot("one"), f.SaveFile(filepath.Join(f.directory, "one.save")), f.Save(io.Discard), auto.Close(), f.CloseAutosaves()} {
		assertError(t, err, save.ErrInvalidValue, "n is negative")
	}
	assertEqual(t, "the failure count", f.GetAutosaveFailureCount(), 2)
	requireNoError(t, f.SaveUnvalidated(new(bytes.Buffer)))
	f.assertLoads("one", 2)
}

func TestLaterWriteSupersedesAFailedAutosave(t *testing.T) {
	f := newSlotFixture(t)
	path := filepath.Join(f.directory, "one.save")
	auto, err := f.NewAutosave("one")
	requireNoError(t, errors.Join(err, os.Mkdir(path, 0o777)))
	auto.Take()
	assertError(t, auto.Close(), nil, path)
	requireNoError(t, os.Remove(path))
	f.saveValue("one", 1)
	requireNoError(t, f.CloseAutosaves())
}

func TestDeferredAutosaveIsWrittenUnlessItsTickFails(t *testing.T) {
	for name, c := range map[string]struct {
		end      func(slotFixture, *save.Autosave)
		expected int32
	}{
		"completed":    {func(f slotFixture, _ *save.Autosave) { f.EndTick(true) }, 3},
		"failed":       {func(f slotFixture, _ *save.Autosave) { f.EndTick(false) }, 1},
		"closed":       {func(f slotFixture, a *save.Autosave) { a.Close(); f.EndTick(true) }, 2},
		"loaded":       {func(f slotFixture, _ *save.Autosave) { f.assertLoads("one", 2); f.EndTick(true) }, 2},
		"level change": {func(f slotFixture, _ *save.Autosave) { f.BeginLevelChange(); f.EndLevelChange(false); f.EndTick(false) }, 2},
	} {
		t.Run(name, func(t *testing.T) {
			f := newSlotFixture(t)
			auto, err := f.NewAutosave("one")
			requireNoError(t, err)
			*f.value = 1
			auto.Take()
			f.BeginTick()
			*f.value = 2
			auto.Take()
			*f.value = 3
			c.end(f, auto)
			requireNoError(t, f.CloseAutosaves())
			f.assertLoads("one", c.expected)
		})
	}
}
