game:
  name: Axle League
  version: 1.0.0
  uri: com.example.axleleague

engine:
  actors: 64
  contacts: 256
  events: 256
  joints: 32
  sprite_sheets: 8
  sprites: 8
  quads: 4096

netplay: {rollback_ticks: 8, mouse: false}

layers: [arena, blue, orange, ball, prop]

input:
  players: 2
  axes:
    drive:
      negative: [a, p2.left, dpad_left, left_stick_left]
      positive: [d, p2.right, dpad_right, left_stick_right]
  actions:
    jump: [w, p2.up, pad_a]
    boost: [s, p2.down, pad_x, right_trigger]
    start: [enter, pad_start]

enums:
  Phase: [title, kickoff, playing, goal, finished]
  Team: [blue, orange]

types:
  # Match is the score and the clock.
  Match:
    capacity: 1
    fields:
      phase: Phase
      # PhaseTicks is the ticks since the phase began.
      phase_ticks: int32
      # ClockTicks is the playing time that remains. At 0, the next goal wins.
      clock_ticks: int32
      scores: {type: int32, count: 2}
      last_scorer: Team
      # Human is set for each team that a player, not the bot, controls.
      human: {type: bool, count: 2}
      paused: bool
      # Shake is the amplitude of the camera's shake, in pixels.
      shake: float32

  # A Car's actor is its chassis.
  Car:
    capacity: 2
    actor: true
    update: true
    fields:
      team: Team
      wheels: {type: ref(Actor), count: 2}
      axles: {type: ref(PhysicsJoint), count: 2}
      # Facing is 1 if its nose points right, and -1 if left.
      facing: float32
      # Fuel is the boost that remains, from 0 to 1.
      fuel: {type: float32, default: 1}
      # FlipTicks is the ticks until a flip ends.
      flip_ticks: int32
      can_flip: bool
      boosting: bool

  Ball:
    capacity: 1
    actor: true

  # A Prop is scenery that hangs from joints until they break.
  Prop:
    capacity: 24
    actor: true
    update: true
    fields:
      # Ropes are the joints that are drawn.
      ropes: {type: ref(PhysicsJoint), count: 2}
      # JointCount is the number of its joints that have not broken.
      joint_count: int32
      # LooseTicks is the ticks since its last joint broke.
      loose_ticks: int32
      color: color
      glows: bool

  # A Spark is a particle with no collision.
  Spark:
    capacity: 512
    when_full: recycle
    update: true
    fields:
      pos: vec2
      vel: vec2
      color: color
      # Life is the seconds that remain.
      life: float32
