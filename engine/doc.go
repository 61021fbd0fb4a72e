// Package engine runs a game's frames out of the memory that its schema
// declares.
//
// A game is its generated World and a few functions in a [Config]:
//
//	func main() {
//		w := NewWorld()
//		err := desktop.Run(engine.Config{
//			World: w,
//			Load: func(g *engine.Game, l *engine.Loader) error {
//				l.Sheet("hero", AssetHeroPng, engine.Grid{Width: 16, Height: 16})
//				l.Sprite("hero", engine.SpriteSpec{Sheet: "hero"})
//				return nil
//			},
//			Start: func(g *engine.Game) error {
//				h, _, err := w.Player.Spawn()
//				if err == nil {
//					w.Player.Actor(h).Sprite = g.Sprite("hero")
//				}
//				return err
//			},
//		})
//		if err != nil {
//			log.Fatal(err)
//		}
//	}
//
//	func (p *Player) Update(g *engine.Game, w *World, self PlayerHandle) error {
//		w.Player.Actor(self).Vel = g.Input.Vector(AxisMoveX, AxisMoveY).Scale(90)
//		return nil
//	}
//
// [Game] composes the packages simulation, asset, level, scene, recorder and
// metrics. [Game.RunTick] runs the simulation alone, with no frame.
//
// Loading may allocate; a frame does not. This package needs neither cgo nor a
// display: package desktop adds the window and the sound device, and package
// enginetest plays the same Config in a test.
package engine
