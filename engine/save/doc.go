// Package save saves, loads, copies and hashes the pools of a world.
//
// akglgen gives every generated World the methods Save, Load, SaveFile,
// LoadFile, CopyFrom, Hash and OnMigrate, which call this package. Its Saves
// method returns the [World] behind them, for slots, labels and autosaves:
//
//	w.Saves().SetLabel("Level 3, 12 coins")
//	err := w.Saves().SaveSlot("quick")
//
// A save describes its own fields, so it still loads after a patch has changed
// the schema. What a patch would lose is refused by name, and a load that fails
// changes nothing. Everything works from the pools' field tables: state that a
// game keeps anywhere else is not saved.
package save
