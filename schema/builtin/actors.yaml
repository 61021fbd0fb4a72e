# The engine's own types, and the limits that are not pools. The files in this
# directory are read as one schema, from which akglgen writes package generated.

limits:
  # The sprites, tiles, glyphs and shape pieces that one frame can draw.
  quads: 65536
  # The changes of view, clipping or shader in one frame.
  batches: 1024
  # The glyphs that the text atlas holds at once.
  glyphs: 1024
  # The sounds that can play at once, the music among them.
  tracks: {default: 64, min: 2, max: 4096}
  # The typed characters and other input events that can be queued for a tick.
  input_events: 256

flags:
  # ActorState is which way an actor faces, and whether it moves.
  ActorState: [moving, left, right, up, down]

structs:
  # Animation is an actor's playback position in its sprite.
  Animation:
    fields:
      # Speed multiplies the sprite's frame rate. 0 holds the frame.
      speed: {type: float32, default: 1}
      # Playing is the sprite that Step and Time belong to. When it is not the
      # actor's sprite the animation starts over, so zero it to replay.
      playing: ref(Sprite)
      # Step is the index into the sprite's sequence of frames.
      step: uint32
      # Time is the seconds spent on this step.
      time: float32
      # Ended is set once a sprite that does not loop has shown its last frame.
      ended: bool

types:
  # An Actor is something in the world that is drawn, moved or collided with.
  Actor:
    capacity: {limit: actors, default: 1024}
    named: true
    fields:
      # Pos is where the actor is, in world pixels.
      pos: vec2
      # Vel is its velocity in pixels a second.
      vel: vec2
      # Angle rotates it clockwise, in radians.
      angle: float32
      # AngularVel is the rate of change of Angle, in radians per second.
      angular_vel: float32
      # Elevation is its height above the ground. It is drawn that much higher.
      elevation: float32
      # Parent is the actor that this one follows, at Offset.
      parent: ref(Actor)
      # Offset is the position relative to the parent. It rotates with the parent.
      offset: vec2
      # Body is how it collides. The zero Body does not.
      body: Body
      # Character, if set, chooses Sprite and FlipX from State and Custom.
      character: ref(Character)
      # Sprite is what is drawn. With none, the actor is not drawn.
      sprite: ref(Sprite)
      animation: Animation
      # Scale stretches the sprite.
      scale: {type: vec2, default: [1, 1]}
      # Tint multiplies the sprite's colors and alpha.
      tint: {type: color, default: "#ffffff"}
      # Custom holds the game's own state flags, for Character to choose by.
      custom: uint32
      state: ActorState
      # Layer orders updating and drawing, from 0 to 31.
      layer: uint8
      # FlipX mirrors the sprite left to right.
      flip_x: bool
      # FlipY mirrors it top to bottom.
      flip_y: bool
      # Additive draws the sprite with additive blending.
      additive: bool
      # Hidden stops it being drawn.
      hidden: bool
      # Persistent keeps an actor that no object owns across a change of level.
      persistent: bool
      # Teleported draws the actor at Pos at once, rather than interpolated from
      # LastPos. Set it when moving an actor far.
      teleported: {type: bool, default: true, saved: false}
      # LastPos is Pos as the tick began.
      last_pos: {type: vec2, saved: false}
      # LastAngle is Angle as the tick began.
      last_angle: {type: float32, saved: false}
      # LastElevation is Elevation as the tick began.
      last_elevation: {type: float32, saved: false}

  # A SpriteSheet is an image divided into numbered frames.
  SpriteSheet:
    capacity: {limit: sprite_sheets, default: 128}
    asset: true
    named: true
    name_length: 127
    fields:
      # Frames is how many frames it has.
      frames: uint32
      # Size is the size of its first frame, in pixels.
      size: vec2

  # A Sprite is a sequence of frames from one sheet.
  Sprite:
    capacity: {limit: sprites, default: 512}
    asset: true
    named: true
    name_length: 127
    fields:
      sheet: ref(SpriteSheet)
      # Origin is the point of a frame, in pixels from its center, that is
      # drawn at the actor's position.
      origin: vec2
      # Duration is the length of one cycle, in seconds.
      duration: float32
      # Loop repeats it indefinitely.
      loop: bool

  # A Character chooses an actor's sprite from its state, and holds its walking parameters.
  Character:
    capacity: {limit: characters, default: 64}
    asset: true
    named: true
    name_length: 63
    fields:
      # Speed is its top walking speed, in pixels a second.
      speed: float32
      # Acceleration is in pixels a second per second. 0 changes speed at once.
      acceleration: float32

  # Session is the engine's state that belongs to no object.
  Session:
    capacity: 1
    fields:
      # Tick is the number of ticks simulated.
      tick: uint64
      # Random is the state of the random generator.
      random: uint64
      # Flags are the game's 32 state flags.
      flags: uint32
      # Follow is the actor that the camera follows.
      follow: ref(Actor)
      # Level names the current level.
      level: string(256)

  # A TileChange is a cell of the current map that differs from the map's file.
  # Its name is made from its layer and cell coordinates.
  TileChange:
    capacity: {limit: tile_changes, default: 1024}
    named: true
    name_length: 35
    scope: level
    fields:
      # Layer and Tileset are hashes of names. With no tileset the cell is empty.
      layer: uint32
      tileset: uint32
      x: int32
      y: int32
      # Tile is the tile's number in its tileset, with its flip flags.
      tile: uint32
