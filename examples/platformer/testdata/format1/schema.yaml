# What Foxfire is made of. The sizes come from playing it: see README.md.
game:
  name: Foxfire
  version: 1.0.0
  uri: io.github.akgl-go.foxfire

engine:
  sprite_sheets: 10
  sprites: 40
  characters: 2
  quads: 16384
  batches: 256
  tracks: 16
  events: 1024
  contacts: 256
  actors: 116

assets: assets

layers: [ground, hero, enemy, spikes, trigger]

input:
  axes:
    run: {negative: [left, a, dpad_left, left_stick_left], positive: [right, d, dpad_right, left_stick_right]}
  actions:
    jump: [space, z, pad_a]
    down: [down, s, dpad_down, left_stick_down]
    pause: [escape, pad_start]
    # The controls menu leaves these alone, so that no binding locks a player out.
    menu_up: [up, w, dpad_up, left_stick_up]
    menu_down: [down, s, dpad_down, left_stick_down]
    menu_choose: [enter, space, pad_a]
    menu_back: [escape, pad_b, pad_start]

enums:
  PickupKind: [gem, heart]

types:
  # Journey is what lasts from one level to the next.
  Journey:
    capacity: 1
    fields:
      # Began is the tick of "New game", and Arrived that of the latest level.
      began: uint64
      arrived: uint64
      gems: int32
      # GemsOffered is how many the levels so far have held.
      gems_offered: int32
      tumbles: int32

  # Hero is the fox. Its actor is at its feet, and its timers count ticks down.
  Hero:
    capacity: 1
    actor: true
    update: true
    scope: level
    fields:
      # Haven is where it wakes after a tumble.
      haven: vec2
      hearts: {type: uint8, default: 3}
      # Coyote lets it jump just after running off an edge.
      coyote: uint8
      # JumpWanted remembers a press made just before landing.
      jump_wanted: uint8
      # Safe is how long nothing can hurt it.
      safe: uint8
      # Fainted is how long until it wakes at its haven.
      fainted: uint8
      # Leaping is set while letting go of jump would cut the jump short.
      leaping: bool
      airborne: bool
      cheering: bool

  # A Pickup is collected by touching it.
  Pickup:
    capacity: 82
    actor: true
    scope: level
    fields:
      kind: PickupKind

  # A Walker paces about its home, and turns at walls, edges and spikes.
  Walker:
    capacity: 8
    actor: true
    update: true
    scope: level
    fields:
      home: float32
      # Reach is how far from home it goes.
      reach: {type: float32, default: 40}
      speed: {type: float32, default: 30}
      # Prickly ones hurt a hero who lands on them.
      prickly: bool

  # A Bat flies to and fro.
  Bat:
    capacity: 4
    actor: true
    update: true
    scope: level
    fields:
      travel: vec2
      seconds: {type: float32, default: 3}
      phase: float32

  # A Platform carries whoever stands on it to and fro.
  Platform:
    capacity: 6
    actor: true
    update: true
    scope: level
    fields:
      # Travel is the way to the far end, and Seconds the time there and back.
      travel: vec2
      seconds: {type: float32, default: 4}
      # Phase is the share of the round trip that it has made.
      phase: float32

  # A Mushroom throws the hero high.
  Mushroom:
    capacity: 2
    actor: true
    scope: level

  # A Sign shows its text to a hero nearby. {jump} and {down} name the buttons.
  Sign:
    capacity: 8
    actor: true
    scope: level
    fields:
      text: string(80)

  # A Lantern is a checkpoint.
  Lantern:
    capacity: 4
    actor: true
    scope: level
    fields:
      lit: bool

  # Beacon is the end of a level.
  Beacon:
    capacity: 1
    actor: true
    update: true
    scope: level
    fields:
      # Next is the level that it leads to.
      next: string(64)
      # Leaving counts the ticks down to that level.
      leaving: uint8
      lit: bool

  # A Particle is dust, a spark or a drop. It is too light to need an actor.
  Particle:
    capacity: 260
    when_full: recycle
    update: true
    scope: level
    fields:
      pos: vec2
      vel: vec2
      # Weight is its downward acceleration.
      weight: float32
      # Life is the seconds that it has left.
      life: float32
      color: color
