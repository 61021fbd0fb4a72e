game: {name: Test, version: 1.0.0, uri: com.example.test}
types:
  Coin:
    capacty: 0
    named: yes
    scope: levle
    when_full: overwrite
    actor: true
  Gem:
    name_length: 300
  Coin: {capacity: 1}
  Key: 12
  Huge: {capacity: 16_777_217}
  Half: {capacity: 1.5, asset: true}
  Engine: {capacity: {limit: actors}}
  Low: {capacity: 4, min_capacity: 5}
