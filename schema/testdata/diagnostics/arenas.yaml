game: {name: Test, version: 1.0.0, uri: com.example.test}
arenas:
  narrowphase: {size: 1KiB, max_iterations: 1}
  a: 64KiB
  b: {size: 64KB}
  c: {size: 1KiB, max: 2KiB}
  d: {min: 2KiB, max: 1KiB}
  e: {min: 1KiB}
  f: {max: 1KiB}
  step: {}
  h: {size: -1}
  i: {size: 17GiB}
