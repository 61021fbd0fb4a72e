game: {name: Test, version: 1.0.0, uri: com.example.test}
engine:
  actros: 10
  tracks: 1
assets: ../art
input:
  players: 2
  dead_zone: 1
  actions:
    jump: [spcae, p2.entre, p9.enter, the_big_red_one]
    fire: [p3.space]
    many: [a, b, c, d, e, f, g, h, i]
  axes:
    move: {negativ: [a], positive: [[d]]}
