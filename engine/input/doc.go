// Package input turns keys, the mouse and gamepads into one [State] per tick.
//
// A game declares actions and axes, with their default bindings, in a [Map].
// A window or a test script feeds events to a [Collector], and once per
// simulation tick [Collector.Tick] resolves them into a State. That is all a
// game reads, so recording the States records the session, independent of the
// player's bindings. [Controls] rebinds while the game runs, and keeps the
// player's choices in their settings file.
//
// Only [New] and the functions that read and write files allocate. Nothing
// here has a lock: use a Collector from one goroutine.
package input
