game:
  name: Emberwatch
  version: 1.0.0
  uri: com.example.emberwatch

engine:
  batches: 256
  tracks: 46
  nav_cells: 24576
  widgets: 256
  lights: 78
  actors: 2
  quads: 35170
  crowd_agents: 40000
  particles: 64050

assets: assets
layers: [wall]
strings: {file: data/strings.csv, fallback: en}

input:
  axes:
    move_x: {negative: [left, a, dpad_left, left_stick_left], positive: [right, d, dpad_right, left_stick_right]}
    move_y: {negative: [up, w, dpad_up, left_stick_up], positive: [down, s, dpad_down, left_stick_down]}
  actions:
    pause: [escape, pad_start]

enums:
  Mode: [title, playing, choosing, paused, dawn, won, lost]
  EnemyKind: [ghoul, skeleton, bat, wraith, brute]
  Wave: [dusk, evening, moonrise, midnight, small_hours, last_hour, king]
  Upgrade: [fireball, wisps, nova, beam, storm, boots, lodestone, vigor, might, haste]
  PickupKind: [gem, large_gem, heart, magnet]
  PropKind: [grave, cross, column, maple, yew, brazier]
  BlastKind: [explosion, shockwave, lightning]

structs:
  # Stats describe a weapon. A passive upgrade has only power.
  Stats: {power: float32, cooldown: float32, count: float32, radius: float32}

tables:
  EnemyStats:
    file: data/enemies.csv
    key: EnemyKind
    fields: {health: float32, speed: float32, radius: float32, damage: float32, drop: PickupKind, drop_chance: float32, flies: bool, color: color}
  WaveStats:
    file: data/waves.csv
    key: Wave
    fields: {start_seconds: float32, population: float32, health_factor: float32, speed_factor: float32, weights: {type: int32, count: 5}}
  UpgradeStats:
    file: data/upgrades.csv
    key: Upgrade
    fields: {first_level: int32, max_level: int32, price: int32, base: Stats, per_level: Stats}

types:
  # Progress is what the player keeps between runs.
  Progress:
    capacity: 1
    scope: profile
    fields:
      embers: {type: int32, default: 50}
      best_kill_count: int32

  # An Unlock is an upgrade that the player has bought.
  Unlock:
    capacity: 10
    scope: profile
    fields: {upgrade: Upgrade}

  # Run is the state of one night.
  Run:
    capacity: 1
    scope: level
    fields:
      # Dawn rises from 0 to 1 after the king's defeat.
      dawn: tween
      shake: tween
      seconds: float32
      kill_count: int32
      level: {type: int32, default: 1}
      # Experience is what has been collected toward the next level.
      experience: int32
      offers: {type: Upgrade, up_to: 3}
      wave: Wave
      mode: Mode

  Hero:
    capacity: 1
    scope: level
    actor: true
    fields:
      invulnerability: timer
      health: float32

  # Equipment is an upgrade that the hero has.
  Equipment:
    capacity: 14
    scope: level
    fields:
      cooldown: timer
      level: int32
      upgrade: Upgrade

  # An Enemy has no actor and no Update method: one loop moves them all.
  Enemy:
    capacity: 40000
    scope: level
    fields:
      pos: vec2
      last_pos: vec2
      vel: vec2
      # DesiredVel is recomputed in every fourth tick.
      desired_vel: vec2
      health: float32
      # Scale rises to 1 as the enemy leaves the ground.
      scale: float32
      tint: {type: color, default: "#ffffff"}
      kind: EnemyKind
      faces_left: bool

  King:
    capacity: 1
    scope: level
    fields:
      volley: timer
      pos: vec2
      vel: vec2
      health: float32

  # A Projectile is a fireball, or one of the king's orbs.
  Projectile:
    capacity: 1024
    min_capacity: 256
    scope: level
    fields:
      lifetime: timer
      pos: vec2
      vel: vec2
      is_hostile: bool

  # A Blast is an explosion, a shockwave or a lightning strike.
  Blast:
    capacity: 256
    min_capacity: 64
    scope: level
    fields:
      progress: tween
      pos: vec2
      radius: float32
      kind: BlastKind

  Pickup:
    capacity: 2048
    scope: level
    when_full: recycle
    fields:
      pos: vec2
      vel: vec2
      kind: PickupKind
      is_attracted: bool

  # A Prop is scenery from the map. The tile under it collides.
  Prop:
    capacity: 512
    scope: level
    fields:
      pos: vec2
      kind: PropKind
