game: {name: Test, version: 1.0.0, uri: com.example.test}
types:
  A: {capacity: 1}
  B:
    capacity 1
    named: true
