game: {name: Violations, version: 1.0.0, uri: com.example.violations}
engine: {}
types:
  Enemy: {capacity: 8, update: true, fields: {speed: float32, pos: vec2, vel: vec2}}
