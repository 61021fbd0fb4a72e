types:
  Coin: {capacity: 1}
saves: strict
