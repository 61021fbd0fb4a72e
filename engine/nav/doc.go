// Package nav finds paths around a level's walls, and keeps crowds apart.
//
// A [Grid] is the level's map as agents of one size can walk it. A [FlowField] on
// it steers any number of agents toward goals, a [PathFinder] plans for one agent,
// and a [Crowd] separates agents that have no bodies.
//
//	grid, err := nav.NewGrid(g, nav.Config{Radius: 6})  // while loading
//	field := grid.NewFlowField()
//
//	flow := field.ComputeFlow(hero.Pos)                 // in a tick
//	direction, ok := flow.GetDirection(enemy.Pos)
//
// Every result is a function of the call's arguments and of the map as it is now.
// The types hold only caches, so they need no saving and are safe under rollback.
// Only the constructors allocate. They are sized by engine.nav_cells and
// engine.crowd_agents.
package nav
