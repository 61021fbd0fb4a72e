// Package physics moves actors, resolves their collisions and reports their contacts.
//
// Give an actor a body, and set its velocity:
//
//	hero.Body = physics.Dynamic(physics.Box(geom.V(6, 12)))
//	hero.Vel.X = 120
//	crate.Body = physics.Rigid(physics.Box(geom.V(16, 16)))
//
// A [Dynamic] body is a character: it walks on slopes and never rotates. A
// [Rigid] body rotates, stacks and sleeps. Either can have a [Joint].
//
// The engine steps the world's [Space] once a tick and passes the game its
// [Event] values. Objects too numerous to own an actor, such as bullets, test
// for hits with [Space.Circle], [Space.Ray] and the other queries.
//
// All state is in the world's pools, so a save or a snapshot may replace them
// between any two steps. Nothing allocates after loading, and the same world
// steps to the same bits on every 64-bit processor, with any number of workers.
package physics
