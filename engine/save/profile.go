package save

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/akgl-go/akgl/internal/atomicfile"
)

const (
	// ProfileFileName is the file, beside the slots, of the types with "scope: profile".
	ProfileFileName = "player.profile"
	// corruptSuffix follows the name of a corrupt profile that was moved aside.
	corruptSuffix = ".corrupt"
)

// A profile is the pools that outlive a run. They form a world of their own,
// which saves, snapshots and hashes of the main world leave out.
type profile struct {
	*World
	autosave            *Autosave // nil unless the profile is loaded and may be written
	isLoaded            bool      // LoadProfile has succeeded, or SaveProfile created the file
	isDetached          bool      // it is never written
	isProtected         bool      // a test must not write its directory
	loadErr             error     // why the file must not be replaced
	savedHash           uint64    // of what was last loaded or submitted
	hashBeforeMigration uint64    // shows whether a slot's migration edited its copy of the profile
	needsWrite          bool      // even if its hash is savedHash
}

func (p *profile) isWritable() bool { return !p.isDetached && !p.isProtected }

// selectDirectory makes p's file the one beside owner's slots. Under go test, a
// file outside the temporary directories is taken to be the player's.
func (p *profile) selectDirectory(owner *World) {
	directory, _ := owner.GetDirectory() // The operation on the file reports the error.
	p.directory, p.isProtected = owner.directory, testing.Testing() && !isTemporary(directory)
}

// isTemporary reports whether directory is inside the system's or the go command's
// temporary directory.
func isTemporary(directory string) bool {
	absolute, _ := filepath.Abs(directory) // An empty result is inside neither root.
	return slices.ContainsFunc([]string{os.TempDir(), os.Getenv("GOTMPDIR")}, func(root string) bool {
		relative, err := filepath.Rel(root, absolute)
		return err == nil && filepath.IsLocal(relative)
	})
}

// HasProfile reports whether any type has "scope: profile". If none does, the
// other profile methods do nothing.
func (w *World) HasProfile() bool { return w.profile != nil }

// LoadProfile replaces the objects of the profile's types with those in its
// file, if there is one. The engine calls it before Config.Load. From then on,
// changes are written with each slot and by [World.CloseAutosaves].
//
// A corrupt file gives way to its previous version, or else is moved aside with
// a warning. After any other error, such as [ErrNewerVersion], the objects are
// unchanged and the file is not written until a later call succeeds.
func (w *World) LoadProfile() error {
	p := w.profile
	if p == nil {
		return nil
	}
	w.waitForAutosaves()
	p.selectDirectory(w)
	path, err := p.getProfilePath()
	if err == nil {
		_, err = p.loadVersioned("profile", path)
	}
	if isCorrupt(err) && p.isWritable() && atomicfile.Rename(path, path+corruptSuffix) == nil {
		w.warn(fmt.Appendf(nil, "%v; moved it to %s, and started a new profile", err, path+corruptSuffix))
		err = nil
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	p.isLoaded, p.loadErr, p.savedHash = err == nil, err, p.Hash()
	if err == nil && p.isWritable() && p.autosave == nil {
		p.autosave = w.newAutosave(p.World, "", (*World).writeProfileFile)
	}
	return err
}

func (w *World) getProfilePath() (string, error) {
	directory, err := w.GetDirectory()
	return filepath.Join(directory, ProfileFileName), err
}

func (w *World) writeProfileFile() error {
	path, err := w.getProfilePath()
	if err != nil {
		return err
	}
	return w.writeVersioned(path)
}

// SaveProfile writes the profile now, and returns once it is on the disk. It
// refuses to replace a file that [World.LoadProfile] has not loaded.
func (w *World) SaveProfile() error {
	p := w.profile
	if p == nil {
		return nil
	}
	switch p.selectDirectory(w); {
	case !p.isWritable():
		return nil
	case p.loadErr != nil:
		return fmt.Errorf("the profile is not saved, since it failed to load: %w", p.loadErr)
	}
	if err := w.requireConfirmed(); err != nil {
		return err
	}
	w.waitForAutosaves()
	if path, _ := p.getProfilePath(); !p.isLoaded {
		if _, err := os.Stat(path); err == nil {
			return fmt.Errorf("%s: saving would replace a profile that was not loaded; call LoadProfile first", path)
		}
	}
	err := p.writeProfileFile()
	if err == nil {
		p.isLoaded, p.savedHash = true, p.Hash()
		w.failures.clear("")
	}
	return err
}

// AutosaveProfile queues the profile for writing if it is loaded and has changed,
// and reports whether it did. The engine calls it. It does not allocate.
func (w *World) AutosaveProfile() bool {
	p := w.profile
	if p == nil || p.autosave == nil || p.loadErr != nil || !p.isWritable() {
		return false
	}
	hash := p.Hash()
	if hash == p.savedHash && !p.needsWrite {
		return false
	}
	if confirmed, _ := w.isConfirmed(); !confirmed {
		return false
	}
	p.savedHash, p.needsWrite = hash, false
	p.autosave.Take()
	return true
}

// DetachProfile sets whether the profile is a temporary copy that is never
// written to its file, as in a replay.
func (w *World) DetachProfile(detached bool) {
	if w.profile != nil {
		w.profile.isDetached = detached
	}
}

// ExportProfile is [World.Save] for the profile, as for a recording or a peer.
func (w *World) ExportProfile(out io.Writer) error {
	if w.profile == nil {
		return nil
	}
	return w.profile.Save(out)
}

// ImportProfile is [World.Load] for what [World.ExportProfile] wrote.
func (w *World) ImportProfile(in io.Reader) error {
	if w.profile == nil {
		return nil
	}
	p := w.profile
	err := p.load(in, false)
	if err == nil && p.isDetached { // It stands for the file.
		p.isLoaded, p.loadErr, p.savedHash = true, nil, p.Hash()
	}
	return err
}
