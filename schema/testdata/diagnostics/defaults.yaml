game: {name: Test, version: 1.0.0, uri: com.example.test}
enums:
  Team: [player, enemy]
flags:
  Status: [poisoned, shielded]
structs:
  Stats: {strength: uint8}
types:
  Enemy:
    capacity: 1
    fields:
      a: {type: int8, default: 128}
      b: {type: uint64, default: -1}
      c: {type: int32, default: 1.5}
      d: {type: float32, default: 1e39}
      e: {type: float64, default: .nan}
      f: {type: bool, default: 1}
      g: {type: string(4), default: größe}
      h: {type: Team, default: enmey}
      i: {type: Status, default: [poisoned, asleep]}
      j: {type: vec2, default: [1, 2, 3]}
      k:
        type: color
        default: #ff0000
      l: {type: ref(Enemy), default: 0}
      m: {type: Stats, default: {strenght: 1}}
      n: {type: int8, count: 3, default: [1, 2]}
      o: {type: int8, up_to: 1, default: [1, 2]}
      p: {type: string(4), default: "a\0b"}
      q: {type: rect, default: {x: left}}
