game: {name: Test, version: 1.0.0, uri: com.example.test}
types:
<<<<<<< HEAD
  Coin: {capacity: 1}
=======
  Coin: {capacity: 2}
>>>>>>> other
