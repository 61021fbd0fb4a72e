# This schema uses every key.
game: {name: Cave Run, version: 1.2.0-rc.1+win, uri: com.example.caverun}
saves: exact
budget: 1.5 GiB
dropped: Ghost
shrunk: {Spark: 60_000}
engine:
  actors: 256
assets: ./assets/
layers: [ground, 2]
input:
  players: 2
  dead_zone: 0.25
  actions:
    jump: [space, p2.enter, 1]
    pause: escape
    spare:
  axes:
    move_x: {negative: [a], positive: d}
arenas:
  narrowphase: {max_iterations: 64}
  step: {size: 256KiB}
  paths: {min: 4096, max: 4MiB, adapt: true}
enums:
  Answer: [no, yes, null, true, 404]
  Team:
    values: [player, {name: enemy, was: [foe, baddie]}]
    dropped: [neutral]
flags:
  Status: [poisoned, shielded]
structs:
  Stats:
    strength: {type: uint8, default: 3}
    fields: float64
  Pack:
    dropped: [weight]
    fields:
      stats: {type: Stats, up_to: 2}
types:
  # Enemy patrols.
  #
  # It has a second paragraph.
  Enemy: &enemy
    capacity: 0x200
    was: Monster
    named: true
    name_length: 12
    actor: true
    update: true
    scope: level
    dropped: [armour]
    fields:
      type: Team # whose side it is on
      y: {type: int16, default: -010, was: old_y}
      no: {type: Answer, default: null}
      größe: {type: string( 8 ), default: 1.10, saved: false}
      target: ref(Actor)

  Boss:
    <<: *enemy
    was: []
    capacity: 1
  Spark:
    capacity: 50_000
    when_full: recycle
    fields:
      row: {type: int8, count: 3, default: 7}
