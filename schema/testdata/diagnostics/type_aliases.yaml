game: {name: Test, version: 1.0.0, uri: com.example.test}
types:
  Coin:
    capacity: 1
    fields:
      a: int32[4]
      b: "[]vec2"
      c: list<vec2>
      d: ref Coin
      e: ref<Coin>
      f: CoinHandle
      g: string[8]
      h: string 8
      i: geom.Vec2
      j: int32 = 5
      k: {type: float32, default: 1,5}
      café: bool
    health: int32
  Gem: {capacity: 1,000}
  Key: {capacity:5}
