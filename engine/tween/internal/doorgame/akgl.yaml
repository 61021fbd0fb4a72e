game: {name: Tween tests, version: 1.0.0, uri: akgl.tween.tests}

structs:
  # A Timer has the Go name of the field type timer, and is distinct from it.
  Timer:
    fields:
      laps: int32

types:
  Door:
    capacity: 2
    fields:
      opening: tween
      alarm: {type: timer, default: {remaining: 2}}
      locks: {type: timer, up_to: 3}
      stopwatch: Timer
