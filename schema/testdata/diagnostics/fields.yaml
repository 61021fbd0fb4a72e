game: {name: Test, version: 1.0.0, uri: com.example.test}
enums:
  Team: [red, blue]
types:
  Enemy:
    capacity: 1
    fields:
      a: int
      b: Taem
      c: string
      d: string(0)
      e: ref(Enmey)
      f: ref(Team)
      g: Enemy
      h:
      i: [int32]
      j: {type: int32, count: 2, up_to: 3}
      k: {tpye: flaot32, default: 1}
      l: ref(Actor)
      m: Ref(Enemy)
      n: map[string]int
      a: bool
