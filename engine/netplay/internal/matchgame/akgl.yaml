game: {name: Netplay tests, version: 1.0.0, uri: akgl.netplay.tests}

engine: {actors: 32, contacts: 128, events: 128, tile_changes: 8, quads: 256}
netplay: {players: 4, spectators: 1, max_save_bytes: 1MiB}

input:
  players: 2
  actions:
    fire: [space]
    pause: [p]
  axes:
    move_x: {negative: [left], positive: [right]}

types:
  # A Fighter is the avatar of the player with its slot's index.
  Fighter:
    capacity: 4
    named: true
    actor: true
    fields:
      shot_count: int32
      join_count: int32
      # Bonus is the value of the player's latest join command.
      bonus: int32
  # Ballast makes a save as large as a test needs.
  Ballast:
    capacity: 200_000
    fields:
      noise: uint64
  Career:
    capacity: 1
    scope: profile
    fields:
      shot_count: int32
