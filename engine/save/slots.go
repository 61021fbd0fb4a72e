package save

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/akgl-go/akgl/engine/save/internal/chunk"
	"github.com/akgl-go/akgl/internal/atomicfile"
)

// SaveSlot is [World.SaveFile] for a file in the game's [Game.Folder], which it
// creates. It keeps the slot's previous version. A slot's name is up to 64
// bytes of letters, digits, spaces, - and _, and is case-sensitive everywhere.
func (w *World) SaveSlot(name string) error {
	if err := cmp.Or(checkSlotName(name), w.checkSavable()); err != nil {
		return err
	}
	w.AutosaveProfile()
	w.waitForAutosaves()
	path, err := w.findSlotPath(name)
	if err == nil {
		err = w.writeVersioned(path)
	}
	if err == nil {
		w.failures.clear(name)
	}
	return err
}

// LoadSlot is [World.LoadFile] for a slot. An empty slot's error matches
// [fs.ErrNotExist]. If the slot is corrupt or truncated and its previous version
// loads, LoadSlot succeeds, and [World.GetRecoveryCause] says why.
func (w *World) LoadSlot(name string) error {
	w.recoveryCause = nil
	path, err := w.findSlotToLoad(name)
	if err == nil {
		w.recoveryCause, err = w.loadVersioned(LoadKeyPrefix+"slot "+name, path)
	}
	return err
}

// LoadPreviousSlot loads the version of a slot before its latest, so that a
// player can undo an overwrite. With none, the error matches [fs.ErrNotExist].
func (w *World) LoadPreviousSlot(name string) error {
	path, err := w.findSlotToLoad(name)
	if err != nil {
		return err
	}
	return w.loadPath(LoadKeyPrefix+"slot "+name+previousSuffix, path+previousSuffix)
}

func (w *World) findSlotToLoad(name string) (string, error) {
	for _, a := range w.autosaves {
		if a.slot == name {
			a.submit() // A Take earlier in this tick comes before the load.
		}
	}
	w.waitForAutosaves()
	return w.findSlotPath(name)
}

// RecoveryCause returns the error that made the latest [World.LoadSlot] load the
// slot's previous version, or nil if it did not.
func (w *World) GetRecoveryCause() error { return w.recoveryCause }

// DeleteSlot removes a slot and its previous version, which need not exist. No
// autosave taken before the call brings it back.
func (w *World) DeleteSlot(name string) error {
	if err := w.requireConfirmed(); err != nil {
		return err
	}
	w.waitForAutosaves()
	path, err := w.findSlotPath(name)
	if err != nil {
		return err
	}
	for _, a := range w.autosaves {
		if a.slot == name {
			a.discard()
		}
	}
	w.failures.clear(name)
	if err := atomicfile.Remove(path + previousSuffix); err != nil {
		return err
	}
	return atomicfile.Remove(path)
}

// A Slot is one save in the save directory.
type Slot struct {
	Name   string
	Header Header // zero if it cannot be read
	Err    error  // why this game cannot load it, as far as its header and its end show
	// RecoveryCause is set if the latest version is corrupt or truncated and the
	// previous one is not. Header and Err then describe the previous version,
	// which is the one that [World.LoadSlot] loads.
	RecoveryCause error
}

// Slots lists the slots that hold something, newest first. It reads only their
// headers and their last bytes. It fails if the directory exists but cannot be read.
func (w *World) Slots() ([]Slot, error) {
	directory, err := w.GetDirectory()
	if err != nil {
		return nil, err
	}
	w.waitForAutosaves()
	stems, err := w.readJournaled("slots", func() ([]byte, error) {
		files, err := listSlotFiles(directory)
		var stems []byte
		for _, file := range files {
			stems = append(append(stems, file.stem...), '\n')
		}
		return stems, err
	})
	if err != nil {
		return nil, err
	}
	var slots []Slot
	for stem := range strings.Lines(string(stems)) {
		stem = strings.TrimSuffix(stem, "\n")
		name, path := unescapeSlotName(stem), filepath.Join(directory, stem+slotExtension)
		slot := w.readSlot(name, "header "+name, path)
		if isCorrupt(slot.Err) {
			previous := w.readSlot(name, "header "+name+previousSuffix, path+previousSuffix)
			if !isCorrupt(previous.Err) && !errors.Is(previous.Err, fs.ErrNotExist) {
				previous.RecoveryCause = slot.Err
				slot = previous
			}
		}
		slots = append(slots, slot)
	}
	slices.SortStableFunc(slots, func(a, b Slot) int { return b.Header.Time.Compare(a.Header.Time) })
	return slots, nil
}

func (w *World) readSlot(name, key, path string) Slot {
	slot := Slot{Name: name}
	excerpt, err := w.readJournaled(key, func() ([]byte, error) { return readHeaderAndEnd(path) })
	if err == nil {
		in := bytes.NewReader(excerpt)
		if slot.Header, err = ReadHeader(in); err == nil {
			err = w.game.checkHeader(slot.Header)
		}
		if err == nil && !chunk.IsEnd(excerpt[len(excerpt)-in.Len():]) {
			err = newError(ErrTruncated, "the file does not end with an empty chunk")
		}
	}
	slot.Err = addPath(path, err)
	return slot
}

// readHeaderAndEnd returns a file's bytes up to the end of its header. If the
// header is valid, they are followed by those where the last chunk should be.
func readHeaderAndEnd(path string) ([]byte, error) {
	f, err := atomicfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var excerpt bytes.Buffer
	if _, _, err := readHeader(io.TeeReader(f, &excerpt)); err != nil {
		return excerpt.Bytes(), filterReadError(err)
	}
	size, err := f.Seek(0, io.SeekEnd)
	if start := size - (chunk.Head + chunk.Tail); err == nil && start >= int64(excerpt.Len()) {
		_, err = excerpt.ReadFrom(io.NewSectionReader(f, start, size-start))
	}
	return excerpt.Bytes(), err
}
