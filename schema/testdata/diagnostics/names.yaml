game: {name: Test, version: 1.0.0, uri: com.example.test}
engine:
layers: [ground, ground, Ground]
enums:
  Team: [red, red, dark_blue, darkBlue]
  Game: [name]
  Empty: []
  int32: [a]
structs:
  Text8: {s: string(8)}
  Vec2List2: {v: {type: vec2, up_to: 2}}
types:
  World: {capacity: 1}
  Save: {capacity: 1}
  Actor: {capacity: 1}
  sprite: {capacity: 1}
  Team: {capacity: 1}
  EnemyPool: {capacity: 1}
  Enemy:
    capacity: 1
    update: true
    fields:
      max_speed: float32
      maxSpeed: float32
      update: bool
      max-health: int32
      2nd: bool
      名前: bool
      _: bool
