game: {name: Localization tests, version: 1.0.0, uri: akgl.localization.tests}

engine: {actors: 4, quads: 1024}
strings: {file: data/strings.csv, fallback: en}

input:
  actions:
    jump: [space, pad_a]

types:
  Wallet:
    capacity: 1
    fields:
      coins: int32
