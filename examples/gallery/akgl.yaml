game:
  name: Gallery
  version: 1.0.0
  uri: io.github.akgl-go.gallery

engine:
  actors: 1
  glyphs: 2048

strings: {file: strings.csv, fallback: en}

input:
  axes:
    move: {negative: [left, dpad_left], positive: [right, dpad_right]}
  actions:
    jump: [space, pad_a]
    attack: [mouse_left, pad_x]

types:
  # Hero is the simulation's state, which the menus change by commands.
  Hero:
    capacity: 1
    fields:
      name: string(64)
      coins: {type: int32, default: 1250}
