game: {name: Test, version: 1.0.0, uri: com.example.test}
dropped: [Enemy, Ghost]
shrunk: {Enmey: 5}
enums:
  Team:
    values: [player, {name: enemy, was: player}, {was: x}]
    dropped: [neutral, neutral]
types:
  Enemy:
    capacity: 1
    was: Ghost
    dropped: [hp, speed]
    fields:
      health: {type: int32, was: hp}
      speed: float32
