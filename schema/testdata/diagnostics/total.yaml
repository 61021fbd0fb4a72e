game: {name: Test, version: 1.0.0, uri: com.example.test}
types:
  Chunk:
    capacity: 1_000_000
    fields: {cells: {type: uint8, count: 65535}}
