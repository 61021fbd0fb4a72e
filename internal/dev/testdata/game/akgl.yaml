game: {name: Dev Test, version: 1.0.0, uri: com.example.devtest}
engine: {}
assets: assets
strings: {file: data/strings.csv, fallback: en}
input:
  actions: {move: [right], save: [f5], quit: [escape]}
enums:
  Kind: [bat]
tables:
  Stats: {file: data/stats.csv, key: Kind, fields: {health: int32}}
types:
  Career: {capacity: 1, scope: profile, fields: {starts: int32}}
  Player:
    capacity: 1
    actor: true
    scope: level
    fields:
      lives: {type: int16, default: 3}
