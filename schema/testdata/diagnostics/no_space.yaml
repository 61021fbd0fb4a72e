game: {name: Test, version: 1.0.0, uri: com.example.test}
types:
  Coin:
    capacity:100

    # Found by name.
    named: true
