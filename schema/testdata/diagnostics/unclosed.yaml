game: {name: Test, version: 1.0.0, uri: com.example.test}
enums:
  A: [a,
    b]
  Team: [red, blue
  C: [c]

types: {}
