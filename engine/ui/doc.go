// Package ui is an immediate-mode toolkit for menus and HUDs. It works with the
// mouse, the keyboard and gamepads, and does not allocate in a frame.
//
// A game passes [New] one function that declares the widgets to show:
//
//	config.UI = ui.New(func(g *engine.Game, u *ui.Context) {
//		if g.Paused {
//			u.Dialog("pause", "Paused", func() {
//				if u.Button("Resume") {
//					u.Send(input.Command{Kind: commandResume})
//				}
//			})
//		}
//	})
//
// The function is part of the view. It reads the world, and changes it only through
// [Context.Send], so menus work in replays and online. It runs at least once in each
// frame, and again for each input, so it must act only on what a widget returns.
package ui
