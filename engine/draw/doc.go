// Package draw collects a frame's sprites and shapes, and hands them in order
// to a [Renderer].
//
// A [Store] owns images, render targets, tile grids and shaders; making them
// is loading, and allocates. A [List] takes the draws between [List.Begin] and
// [List.End], and never allocates. Draws appear from the lowest layer to the
// highest, and within a layer in the order they were made.
//
// Units are pixels of the game's logical screen, Y points down, and angles are
// radians clockwise. Nothing here has a lock: use a Store and its Lists on the
// goroutine that owns the Renderer.
package draw
