# The source's tint is the flame's color.
rate: 60
lifetime: [0.18, 0.36]
speed: [0, 22]
shape: {circle: 3}
size: [22, 4]
opacity: [0.55, 0]
blend: additive
