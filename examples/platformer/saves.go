package main

import "github.com/akgl-go/akgl/engine"

const autosaveSlot = "Autosave"

// slotNames ends with the autosave, which the player can load but not write.
var slotNames = [...]string{"Slot 1", "Slot 2", "Slot 3", autosaveSlot}

func (f *foxfire) saveSlot(g *engine.Game, name string) error {
	f.setSaveLabel(g)
	if err := f.Saves().SaveSlot(name); err != nil {
		f.reportError(g, "Could not save", err)
	} else {
		f.toast.show().Add("Saved to ").Add(name)
	}
	return nil
}

func (f *foxfire) loadSlot(g *engine.Game, name string) error {
	if err := f.Saves().LoadSlot(name); err != nil {
		f.reportError(g, "Could not load that save", err)
	} else {
		g.Paused = false
	}
	return nil
}

// setSaveLabel sets the text by which the menus will list the next save.
func (f *foxfire) setSaveLabel(g *engine.Game) {
	f.line.Reset().Add(levelTitle(g)).Add(", ").Int(int64(f.journey().Gems)).Add(" gems, ").Time(f.playTime(g), 0)
	f.Saves().SetLabelBytes(f.line.Bytes())
}

func (f *foxfire) takeAutosave(g *engine.Game) {
	f.setSaveLabel(g)
	f.autosave.Take()
	f.toast.show().Add("Autosaving")
}

// checkAutosave reports a failure to write, which happens after takeAutosave.
func (f *foxfire) checkAutosave(g *engine.Game) {
	if err := f.autosave.Err(); err != f.autosaveErr {
		if f.autosaveErr = err; err != nil {
			f.reportError(g, "Could not autosave", err)
		}
	}
}

// reportError shows message to the player and logs err. The game continues.
func (f *foxfire) reportError(g *engine.Game, message string, err error) {
	f.toast.show().Add(message)
	g.Warn(err)
}
