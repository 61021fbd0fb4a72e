package engine

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/akgl-go/akgl/arena/pool"
	"github.com/akgl-go/akgl/engine/physics"
	"github.com/akgl-go/akgl/engine/save"
	"github.com/akgl-go/akgl/generated"
)

// minProfileInterval is the minimum play time between two writes of the profile
// that no save asked for.
const minProfileInterval = 2 * time.Second

// openSaves chooses the save directory, and loads the profile. A replay gets a
// temporary directory, with a copy of any slots in Properties.SaveFolder, and the
// profile that it recorded.
func (g *Game) openSaves() (err error) {
	saves, directory := g.declaration.Saves, g.Properties.SaveFolder
	if g.recorder.IsPlaying() {
		if directory, err = os.MkdirTemp("", "akgl-replay-"); err != nil {
			return err
		}
		g.closers = append(g.closers, func() error { return removeDirectory(directory) })
		// A replay in format 1 does not hold the slots that it loads.
		if source := g.Properties.SaveFolder; source != "" {
			if err := save.CopySlots(directory, source); err != nil {
				g.Warn(err)
			}
		}
	}
	saves.SetDirectory(directory)
	saves.DetachProfile(g.recorder.IsPlaying())

	hooks := save.Hooks{Validate: g.appendValidationError, Warn: g.log.writeMessage, Upgrade: g.renameShapes, Confirmer: saveGuard{g}}
	saves.SetHooks(hooks)
	g.addCloser(func() { saves.SetHooks(save.Hooks{Validate: hooks.Validate}) })
	g.closers = append(g.closers, saves.CloseAutosaves)
	if !g.recorder.IsPlaying() {
		if err := saves.LoadProfile(); err != nil {
			g.Warn(fmt.Errorf("the profile is neither loaded nor saved in this run: %w", err))
		}
	}
	if g.recorder.IsActive() {
		hooks.Journal, g.recorder.RepeatRead = saveGuard{g}, g.repeatRead
		saves.SetHooks(hooks)
	}
	return g.recorder.SyncProfile()
}

// updateSaves ends a frame or a RunTick: it logs failed autosaves, and writes a changed profile.
func (g *Game) updateSaves(elapsed time.Duration) {
	saves := g.declaration.Saves
	saves.TakePostponed()
	saves.LogAutosaveFailures()
	if g.profileCooldown = max(0, g.profileCooldown-elapsed); g.profileCooldown == 0 && saves.AutosaveProfile() {
		g.profileCooldown = minProfileInterval
	}
}

// renameShapes applies the schema's renamed and removed shapes to a save's actors.
func (g *Game) renameShapes(incoming []*pool.Pool) {
	renames, actorType := g.Identity().Renames, g.declaration.Engine.Actor.Core().Type()
	replacements := map[uint32]physics.Collider{}
	for _, rename := range renames {
		if rename.Kind != save.Shapes {
			continue
		}
		if name, removed := renames.Follow(save.Shapes, rename.Old); removed {
			replacements[physics.Defined(rename.Old).Id] = physics.Collider{}
		} else {
			replacements[physics.Defined(rename.Old).Id] = physics.Defined(name)
		}
	}
	for _, p := range incoming {
		if p.Type() != actorType || len(replacements) == 0 {
			continue
		}
		for _, a := range pool.All[pool.Handle](p, pool.Items[Actor](p)) {
			collider := &a.Body.Collider
			if replacement, ok := replacements[collider.Id]; ok && collider.Kind == generated.ColliderKindDefined {
				collider.Kind, collider.Id = replacement.Kind, replacement.Id
			}
		}
	}
}

// readReplayInput reads the replay's next input into g.replayInput. It returns
// io.EOF after the last.
func (g *Game) readReplayInput() (err error) {
	read := func() error { return g.recorder.ReadInput(&g.replayInput) }
	if g.recorder.HasPendingReads() {
		err = g.Loading(read)
	} else {
		err = read()
	}
	if err == io.EOF && g.recorder.IsTruncated() {
		g.log.writeLine(append(g.log.beginLine(), "the replay ends early: its recording was interrupted"...))
	}
	return err
}
