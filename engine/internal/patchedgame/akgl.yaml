# The next version of package testgame, with a profile and with renamed assets.
game: {name: Engine tests, version: 1.1.0, uri: akgl.engine.tests}

engine: {actors: 32, tile_changes: 4}

dropped: [Unit, Particle]
renamed:
  levels: {one.tmx: first.tmx, first.tmx: meadow.tmx, intro: title}
  map_layers: {ground: floor}
  tilesets: {strip: terrain}
  sprites: {spin: twirl}
  characters: {walker: runner}
  shapes: {wedge: ramp}
removed:
  levels: [two.tmx]
  map_layers: [sky]
  sprites: [flash]

types:
  Hero:
    capacity: 1
    actor: true
    fields:
      score: int32
  Unlocks: {capacity: 1, scope: profile, fields: {gold: int32}}
