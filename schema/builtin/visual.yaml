# The limits of packages particles and light. A game that does not use them pays nothing.

limits:
  # The particles that can exist at once.
  particles: 8192
  # The lights that one frame can add.
  lights: {default: 256, min: 1, max: 16384}
