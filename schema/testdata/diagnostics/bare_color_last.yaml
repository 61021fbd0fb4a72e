game: {name: Test, version: 1.0.0, uri: com.example.test}
types:
  Coin:
    capacity: 1
    fields:
      tint: {type: color, default: #ff8000}

