package engine

import (
	"github.com/akgl-go/akgl/engine/asset"
	"github.com/akgl-go/akgl/engine/level"
	"github.com/akgl-go/akgl/engine/simulation"
	"github.com/akgl-go/akgl/generated"
)

// The parts' types that appear in a game's code, so that it needs one import.
type (
	// An Actor is something in the world that is drawn, moved or collided with.
	Actor = generated.Actor
	// An ActorHandle refers to an Actor until it is released.
	ActorHandle = generated.ActorHandle
	// A SpriteHandle refers to a sprite while it is loaded.
	SpriteHandle = generated.SpriteHandle

	// An Asset is the path of a file inside the game's assets directory.
	Asset = asset.Path
	// A Loader loads images, sheets, sprites, characters, shaders, fonts and sounds.
	Loader = asset.Loader
	// A Grid describes the layout of a sheet's frames in its image.
	Grid = asset.Grid
	// A SpriteSpec describes a sprite.
	SpriteSpec = asset.SpriteSpec
	// A CharacterSpec describes a character.
	CharacterSpec = asset.CharacterSpec
	// A Pose is a character's sprite for actors that have all of some flags.
	Pose = asset.Pose

	// A Level is a part of a game with its own map, objects and assets.
	Level = level.Level
	// A Map is the static part of a level.
	Map = level.Map

	// Options choose what a frame does.
	Options = simulation.Options
	// A Phase is a part of a frame. Phases combine with |.
	Phase = simulation.Phase
	// Flags are 32 saved state flags whose meaning is the game's own.
	Flags = simulation.Flags
	// Random is the simulation's random generator.
	Random = simulation.Random
)

// The phases, in order. Config.Update belongs to none: it always runs.
const (
	PhaseUpdate  = simulation.PhaseUpdate  // objects' Update methods, and animation
	PhasePhysics = simulation.PhasePhysics // the physics step and its events
	PhaseDraw    = simulation.PhaseDraw
)

// Layers is the number of actor layers. A higher Layer counts as the last.
const Layers = simulation.Layers

// The flags of an actor's State, which [Game.Walk] and [Game.WalkX] set.
const (
	Moving      = generated.ActorStateMoving
	FacingLeft  = generated.ActorStateLeft
	FacingRight = generated.ActorStateRight
	FacingUp    = generated.ActorStateUp
	FacingDown  = generated.ActorStateDown
)
